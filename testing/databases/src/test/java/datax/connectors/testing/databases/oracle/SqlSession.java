package datax.connectors.testing.databases.oracle;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The test's own connection. It appends each committed statement to a transcript. */
final class SqlSession implements AutoCloseable {
    /** PostgreSQL: an update of an ALWAYS identity. InnoDB: cascades nested too deeply. */
    private static final Pattern REJECTED_CHANGE =
            Pattern.compile("can only be updated to DEFAULT|[Cc]ascade|cascading");

    private final Connection connection;
    private final boolean postgres;
    private final List<String> transcript;

    SqlSession(Connection connection, boolean postgres, List<String> transcript) {
        this.connection = connection;
        this.postgres = postgres;
        this.transcript = transcript;
    }

    boolean isPostgres() {
        return postgres;
    }

    /** The table without its INHERITS children. */
    String excludeSubtables(String table) {
        return postgres
                        && !queryRows("SELECT 1 FROM pg_class WHERE relkind = 'r' AND relhassubclass AND oid = '"
                                        + table + "'::regclass")
                                .isEmpty()
                ? "ONLY " + table
                : table;
    }

    void execute(String... statements) {
        execute(List.of(statements));
    }

    void execute(List<String> statements) {
        for (String sql : statements) {
            transcript.add(sql + ";");
            try (Statement statement = connection.createStatement()) {
                statement.execute(sql);
            } catch (SQLException e) {
                throw new IllegalStateException("The test's own statement failed: " + sql, e);
            }
        }
    }

    /** Runs the statements in one transaction, which is rolled back if it violates a constraint. */
    void executeIfValid(List<String> statements) {
        try (Statement statement = connection.createStatement()) {
            try {
                statement.execute("BEGIN");
                for (String sql : statements) {
                    statement.execute(sql);
                }
                statement.execute("COMMIT");
                statements.forEach(sql -> transcript.add(sql + ";"));
            } catch (SQLException e) {
                statement.execute("ROLLBACK");
                if (!String.valueOf(e.getSQLState()).startsWith("23")
                        && !REJECTED_CHANGE
                                .matcher(String.valueOf(e.getMessage()))
                                .find()) {
                    throw e;
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException("The test's own transaction failed: " + statements, e);
        }
    }

    /** Each row maps its column names to SQL literals. The order of the rows does not depend on the server. */
    List<Map<String, String>> queryRows(String sql) {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<Map<String, String>> rows = new ArrayList<>();
            while (result.next()) {
                Map<String, String> row = new LinkedHashMap<>();
                for (int index = 1; index <= result.getMetaData().getColumnCount(); index++) {
                    String value = result.getString(index);
                    row.put(result.getMetaData().getColumnLabel(index), value == null ? "NULL" : "'" + value + "'");
                }
                rows.add(row);
            }
            rows.sort(Comparator.comparing(Map::toString));
            return rows;
        } catch (SQLException e) {
            throw new IllegalStateException("The test's own query failed: " + sql, e);
        }
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
