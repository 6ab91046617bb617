package datax.connectors.testing.benchmark;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;

/** {@code URL USER PASSWORD}: the least that a program can do to get every value of {@link PostgresBench}'s source exactly. */
public final class BarePostgresLoop {
    /** What jdbcreader chooses at most. */
    private static final int FETCH_SIZE = 16_384;

    private BarePostgresLoop() {}

    public static void main(String[] arguments) throws SQLException {
        Object[] values = new Object[10];
        long count = 0;
        try (Connection connection = DriverManager.getConnection(arguments[0], arguments[1], arguments[2]);
                PreparedStatement statement = connection.prepareStatement("SELECT * FROM source")) {
            connection.setAutoCommit(false);
            statement.setFetchSize(FETCH_SIZE);
            for (ResultSet row = statement.executeQuery(); row.next(); count++) {
                values[0] = row.getLong(1);
                values[1] = row.getString(2);
                values[2] = row.getString(3);
                values[3] = row.getString(4);
                values[4] = row.getLong(5);
                values[5] = row.getBigDecimal(6);
                values[6] = row.getBoolean(7);
                values[7] = row.getObject(8, LocalDate.class);
                values[8] = row.getObject(9, LocalDateTime.class);
                values[9] = row.getString(10);
            }
        }
        System.out.println("Read " + count + " rows, the last being " + Arrays.toString(values));
    }
}
