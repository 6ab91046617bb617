package datax.connectors.testing.benchmark;

import datax.connectors.testing.hana.HanaStandIn;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/** {@code URL TABLE}: the least that a program can do to get every value of the generated table exactly. */
public final class BareJdbcLoop {
    /** What hanareader chooses for this table. */
    private static final int FETCH_SIZE = 16_384;

    private BareJdbcLoop() {}

    public static void main(String[] arguments) throws SQLException {
        Calendar utc = new GregorianCalendar(TimeZone.getTimeZone("UTC"), Locale.ROOT);
        Object[] values = new Object[10];
        long count = 0;
        try (Connection connection = DriverManager.getConnection(arguments[0], HanaStandIn.USER, HanaStandIn.PASSWORD);
                PreparedStatement statement = connection.prepareStatement("SELECT * FROM " + arguments[1])) {
            statement.setFetchSize(FETCH_SIZE);
            for (ResultSet row = statement.executeQuery(); row.next(); count++) {
                values[0] = row.getLong(1);
                values[1] = row.getString(2);
                values[2] = row.getString(3);
                values[3] = row.getString(4);
                values[4] = row.getLong(5);
                values[5] = row.getBigDecimal(6);
                values[6] = row.getDouble(7);
                values[7] = row.getBoolean(8);
                values[8] = row.getDate(9, utc);
                values[9] = row.getTimestamp(10, utc);
            }
        }
        System.out.println("Read " + count + " rows, the last being " + Arrays.toString(values));
    }
}
