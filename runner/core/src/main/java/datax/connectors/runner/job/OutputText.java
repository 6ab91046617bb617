package datax.connectors.runner.job;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Escapes the runner's output as the plugins escape theirs. The runner shares no library with them. */
public final class OutputText {
    private static final Pattern CONTROL_CHARACTER = Pattern.compile("[\\p{Cc}\\x{2028}-\\x{202E}\\x{2066}-\\x{2069}]");

    private OutputText() {}

    /** Returns one line without control characters. */
    public static String escape(String text) {
        return CONTROL_CHARACTER
                .matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(
                        switch (match.group()) {
                            case "\n" -> "\\n";
                            case "\r" -> "\\r";
                            case "\t" -> "\\t";
                            default ->
                                String.format(Locale.ROOT, "\\u%04X", (int)
                                        match.group().charAt(0));
                        }));
    }
}
