package datax.connectors.runner.job;

import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The values behind {@code $name} and {@code ${name}} in a job file. */
public final class Variables {
    public static final Variables NONE = new Variables(name -> null);

    static final Pattern REFERENCE = Pattern.compile("\\$(?:\\{(?<braced>\\w+)}|(?<bare>\\w+))");

    private final Function<String, @Nullable String> values;

    public Variables(Function<String, @Nullable String> values) {
        this.values = values;
    }

    /** As in DataX, a reference with no value, or with a blank one, stays as it is. */
    String replaceIn(String text) {
        Matcher reference = REFERENCE.matcher(text);
        StringBuilder replaced = new StringBuilder();
        while (reference.find()) {
            String braced = reference.group("braced");
            String value = values.apply(braced == null ? reference.group("bare") : braced);
            reference.appendReplacement(
                    replaced, Matcher.quoteReplacement(value == null || value.isBlank() ? reference.group() : value));
        }
        return reference.appendTail(replaced).toString();
    }
}
