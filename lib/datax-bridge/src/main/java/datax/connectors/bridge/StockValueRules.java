package datax.connectors.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.options.Json;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.EmptyDates;
import datax.connectors.row.value.Values;
import datax.connectors.row.value.WallClock;
import datax.connectors.spi.SinkInfo;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values that a built-in writer would corrupt without an error, inferred from its parameters. */
final class StockValueRules implements Serializable {
    static final StockValueRules NONE = new StockValueRules(Collections.emptyMap());

    private static final List<String> LINE_BREAKS = Arrays.asList("\n", "\r");

    private final boolean emptyAsNull;
    private final boolean storesAnyText;
    private final boolean isHdfs;

    /** Both are empty if the writer escapes its delimiters, or has none. */
    private final String fieldDelimiter;

    private final List<String> lineDelimiters;
    private final boolean checksBytes;
    private final boolean checksNumbers;
    private final boolean checksTimes;

    StockValueRules(Map<?, ?> parameters) {
        // DataX's database writers have this parameter, and its other writers ignore it.
        emptyAsNull = getText(parameters, "emptyAsNull", "").equalsIgnoreCase("true");
        isHdfs = parameters.containsKey("defaultFS");
        String format =
                getText(parameters, isHdfs ? "fileType" : "fileFormat", "").trim();
        boolean writesTextFiles = isTextFileWriter(parameters) && format.matches("(?i)|text|csv|jsonl");
        storesAnyText = writesTextFiles || StockWriter.of(parameters).target().equals(SinkInfo.NO_TARGET);
        boolean isUnescaped = isHdfs ? format.equalsIgnoreCase("text") : writesTextFiles && format.matches("(?i)|text");
        fieldDelimiter = isUnescaped ? getText(parameters, "fieldDelimiter", ",") : "";
        String lineDelimiter = isHdfs ? "\n" : getText(parameters, "lineDelimiter", "\n");
        if (!isUnescaped || lineDelimiter.isEmpty()) {
            lineDelimiters = Collections.emptyList();
        } else {
            lineDelimiters = lineDelimiter.matches("[\r\n]+") ? LINE_BREAKS : Collections.singletonList(lineDelimiter);
        }
        checksBytes = !isHdfs && !getText(parameters, "byteEncoding", "").equalsIgnoreCase("base64");
        checksNumbers = fieldDelimiter.matches("[-.: \\d]+");
        checksTimes = checksNumbers && !parameters.containsKey("dateFormat") && !parameters.containsKey("format");
    }

    /** Whether the parameters are those of txtfilewriter, ftpwriter or osswriter. */
    private static boolean isTextFileWriter(Map<?, ?> parameters) {
        return parameters.containsKey("writeMode")
                && !parameters.containsKey("defaultFS")
                && (parameters.containsKey("object")
                        || (parameters.containsKey("path") && parameters.containsKey("fileName")));
    }

    private static String getText(Map<?, ?> parameters, String name, String defaultValue) {
        return Objects.toString(parameters.get(name), defaultValue);
    }

    /** Returns the value that the writer gets for an empty date. */
    @Nullable
    String encodeEmptyDate() throws BadValue {
        if (!emptyAsNull && !storesAnyText) {
            throw EmptyDates.createError("this built-in writer");
        }
        return emptyAsNull ? null : EmptyDates.TEXT;
    }

    boolean hasUnescapedDelimiters() {
        return !fieldDelimiter.isEmpty() || !lineDelimiters.isEmpty();
    }

    /** Fails if {@code value}, in a row of {@code columnCount} columns, would split its field or its line. */
    void checkDelimiters(@Nullable Object value, int columnCount) throws BadValue {
        String text = formatValue(value);
        // A file with one value per line, such as a JSON message, has no field boundaries. A Hive table always has.
        if ((columnCount > 1 || isHdfs) && containsDelimiter(text, fieldDelimiter)) {
            throw createError(text, "the fieldDelimiter " + Json.write(fieldDelimiter));
        }
        for (String delimiter : lineDelimiters) {
            if (containsDelimiter(text, delimiter)) {
                throw createError(text, "the line break " + Json.write(delimiter));
            }
        }
    }

    /** Returns empty text for a value that cannot contain a delimiter. */
    private String formatValue(@Nullable Object value) {
        if (value instanceof byte[]) {
            return checksBytes ? new String((byte[]) value, UTF_8) : "";
        }
        boolean isChecked = value instanceof String
                || (checksNumbers && value instanceof Number)
                || (checksTimes && value instanceof WallClock);
        return value != null && isChecked ? Values.text(value) : "";
    }

    /** Includes a match that overlaps the next delimiter, such as {@code a|} before {@code ||}. */
    private static boolean containsDelimiter(String text, String delimiter) {
        return delimiter.length() > 1
                ? (text + delimiter).indexOf(delimiter) < text.length()
                : !delimiter.isEmpty() && text.contains(delimiter);
    }

    private BadValue createError(String text, String delimiterName) {
        return new BadValue(
                text,
                "contains " + delimiterName + ", which the writer does not escape in a text file. Set the writer's "
                        + (isHdfs ? "fileType to orc" : "fileFormat to csv"));
    }
}
