package datax.connectors.testing.hana;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;

/** A connection through SAP's driver, with short ways to run SQL. */
final class Client implements AutoCloseable {
    /** For all tests, each of which works in tables of its own. It ends with the JVM. */
    static final HanaStandIn SERVER = start();

    private static final AtomicInteger LAST_NAME = new AtomicInteger();

    final Connection connection;

    Client() {
        this("");
    }

    Client(String options) {
        try {
            connection = DriverManager.getConnection(
                    SERVER.url() + "/?reconnect=false&emptyTimestampIsNull=false" + options, "DEMO", "Demo1234");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static Client inTransaction() throws SQLException {
        Client client = new Client();
        client.connection.setAutoCommit(false);
        return client;
    }

    static String name() {
        return "N" + LAST_NAME.incrementAndGet() + "X";
    }

    /** The error code with which the work fails, or 0. */
    static int codeOf(Callable<?> work) throws Exception {
        try {
            work.call();
            return 0;
        } catch (SQLException e) {
            return e.getErrorCode();
        }
    }

    String table(String definition, String... rows) throws SQLException {
        String name = name();
        run("CREATE COLUMN TABLE " + name + " " + definition);
        for (String row : rows) {
            run("INSERT INTO " + name + " VALUES (" + row + ")");
        }
        return name;
    }

    int run(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values)) {
            statement.execute();
            return statement.getUpdateCount();
        }
    }

    int code(String sql, Object... values) throws Exception {
        return codeOf(() -> run(sql, values));
    }

    int[] batch(String sql, List<? extends List<?>> rows) throws SQLException {
        try (PreparedStatement statement = prepare(sql)) {
            for (List<?> row : rows) {
                bind(statement, row.toArray());
                statement.addBatch();
            }
            return statement.executeBatch();
        }
    }

    /** Values are separated by commas, and rows by semicolons. */
    String query(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values)) {
            return TextRows.read(statement.executeQuery()).stream()
                    .map(row -> String.join(",", row))
                    .collect(joining(";"));
        }
    }

    PreparedStatement prepare(String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        bind(statement, values);
        return statement;
    }

    int commit() throws Exception {
        return codeOf(() -> {
            connection.commit();
            return null;
        });
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }

    private static void bind(PreparedStatement statement, Object[] values) throws SQLException {
        for (int i = 0; i < values.length; i++) {
            statement.setObject(i + 1, values[i]);
        }
    }

    private static HanaStandIn start() {
        try {
            return HanaStandIn.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
