package datax.connectors.error;

import com.fasterxml.jackson.core.io.JsonStringEncoder;

/** Shows a value in a message: on one line, and short however large the value is. */
public final class Excerpt {
    private static final int MAX_LENGTH = 80;

    private Excerpt() {}

    public static String of(String value) {
        if (value.length() <= MAX_LENGTH) {
            return quoted(value);
        }
        int end = Character.isHighSurrogate(value.charAt(MAX_LENGTH - 1)) ? MAX_LENGTH - 1 : MAX_LENGTH;
        return quoted(value.substring(0, end) + "...") + " (" + value.length() + " characters)";
    }

    private static String quoted(String text) {
        return '"'
                + ControlCharacters.escape(
                        new String(JsonStringEncoder.getInstance().quoteAsString(text)))
                + '"';
    }
}
