package datax.connectors.testing.hana;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.text.SimpleDateFormat;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Reads a result as exact text through SAP's driver, the same in every time zone: decimals plain, binary in upper-case
 * hex, booleans as true and false, a fraction of a second without trailing zeros, and NULL as null.
 */
public final class TextRows {
    /** Shown for the empty value of every datetime type, if the connection has emptyTimestampIsNull=false. */
    public static final String EMPTY_DATE = "0000-00-00";

    private TextRows() {}

    public static List<List<String>> read(ResultSet result) throws SQLException {
        ResultSetMetaData columns = result.getMetaData();
        List<List<String>> rows = new ArrayList<>();
        while (result.next()) {
            String[] row = new String[columns.getColumnCount()];
            for (int i = 0; i < row.length; i++) {
                if (result.getObject(i + 1) != null) {
                    row[i] = text(result, i + 1, columns.getColumnType(i + 1));
                }
            }
            rows.add(Arrays.asList(row));
        }
        return rows;
    }

    private static String text(ResultSet result, int column, int type) throws SQLException {
        return switch (type) {
            case Types.BOOLEAN -> Boolean.toString(result.getBoolean(column));
            case Types.DECIMAL -> result.getBigDecimal(column).toPlainString();
            case Types.BINARY, Types.VARBINARY, Types.BLOB, Types.OTHER ->
                HexFormat.of().withUpperCase().formatHex(result.getBytes(column));
            case Types.DATE, Types.TIME, Types.TIMESTAMP ->
                result.getString(column).isEmpty() ? EMPTY_DATE : datetime(result, column, type);
            default -> result.getString(column);
        };
    }

    @SuppressWarnings("JavaUtilDate") // Only the accessors that take a Calendar are exact.
    private static String datetime(ResultSet result, int column, int type) throws SQLException {
        Calendar utc = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
        if (type == Types.TIME) {
            long seconds = result.getTime(column, utc).getTime() / 1000;
            return String.format(Locale.ROOT, "%02d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
        }
        SimpleDateFormat format =
                new SimpleDateFormat(type == Types.DATE ? "yyyy-MM-dd" : "yyyy-MM-dd HH:mm:ss", Locale.ROOT);
        format.setTimeZone(utc.getTimeZone());
        if (type == Types.DATE) {
            return format.format(result.getDate(column, utc));
        }
        Timestamp stamp = result.getTimestamp(column, utc);
        String fraction = String.format(Locale.ROOT, ".%09d", stamp.getNanos());
        return format.format(stamp) + fraction.replaceFirst("\\.?0*$", "");
    }
}
