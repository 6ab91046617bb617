package datax.connectors.row.value;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The text representation of {@link NoValue#EMPTY_DATE}, which is also MySQL's. */
public final class EmptyDates {
    public static final String TEXT = "0000-00-00";

    private static final Pattern PATTERN = Pattern.compile(TEXT + "([ T]00:00:00(\\.0+)?)?");

    private EmptyDates() {}

    /** Whether {@code value} is {@link #TEXT}, with or without a zero time. ABAP's initial date 00000000 does not match. */
    public static boolean isEmptyDateText(@Nullable Object value) {
        return value instanceof String
                && ((String) value).startsWith(TEXT)
                && PATTERN.matcher((String) value).matches();
    }

    /** The error for a target without a representation. {@code target} is its name, such as "format avro". */
    public static BadValue createError(String target) {
        return new BadValue(
                        TEXT,
                        "is an empty date, which " + target
                                + " cannot store. To write NULL instead, set \"emptyAsNull\": true in the writer")
                .needingOption();
    }
}
