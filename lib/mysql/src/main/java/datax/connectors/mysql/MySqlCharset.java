package datax.connectors.mysql;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What is known of MySQL's character sets. */
final class MySqlCharset {
    /** That of new tables. */
    static final String DEFAULT = "utf8mb4";

    /** Starts the text that is selected in place of a value with undefined bytes. Their hexadecimal digits follow. */
    static final String UNDEFINED_BYTES_MARKER = "DataxUndefinedBytes5f1c9e7a";

    /** The server converts all bytes of these to Unicode, or else sends invalid UTF-8 that the reader detects. */
    private static final Pattern FULLY_DEFINED = Pattern.compile("utf.*|ucs2|latin1|binary");

    private static final Pattern FOUR_BYTES = Pattern.compile("utf8mb4|utf16.*|utf32|gb18030");
    private static final Pattern THREE_BYTES = Pattern.compile("utf8|utf8mb3|ujis|eucjpms");
    private static final Pattern TWO_BYTES = Pattern.compile("ucs2|big5|cp932|euckr|gb2312|gbk|sjis");

    private MySqlCharset() {}

    static String getName(@Nullable String collation) {
        return collation == null ? DEFAULT : collation.split("_", 2)[0];
    }

    static int getMaxCharacterBytes(String charset) {
        if (FOUR_BYTES.matcher(charset).matches()) {
            return 4;
        }
        return THREE_BYTES.matcher(charset).matches()
                ? 3
                : TWO_BYTES.matcher(charset).matches() ? 2 : 1;
    }

    /** Whether a column may hold bytes that the server would send as a question mark, such as 0x81 in cp1250. */
    static boolean hasUndefinedBytes(String charset) {
        return !FULLY_DEFINED.matcher(charset).matches();
    }

    /** The column's value, or the marker if its conversion to Unicode gives a question mark that it does not hold. */
    static String markUndefinedBytes(String column) {
        // REPLACE is costly, so it runs only for the values that pass the first test.
        return "IF(" + convertsToQuestionMark(column) + " AND "
                + convertsToQuestionMark("REPLACE(" + column + ", '?', '')") + ", CONCAT('" + UNDEFINED_BYTES_MARKER
                + "', CONVERT(HEX(LEFT(" + column + ", 40)) USING ascii)), " + column + ")";
    }

    private static String convertsToQuestionMark(String expression) {
        return "LOCATE(x'3F', CAST(CONVERT(" + expression + " USING utf8mb4) AS BINARY))";
    }
}
