package datax.connectors.testing.services;

import static java.util.Objects.requireNonNull;

import datax.connectors.testing.hana.HanaServer;
import datax.connectors.testing.hana.HanaStandIn;
import datax.connectors.testing.hana.TextRows;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Queue;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The server that the HANA tests run against: the one in HANA_URL, HANA_USER and HANA_PASSWORD if set, else HANA Express
 * under the Maven profile hana-express, else the stand-in.
 */
public final class TestingHana implements TestingDatabase, AutoCloseable {
    private static final Set<Integer> NO_SUCH_OBJECT = Set.of(259, 321, 362, 397);

    private final HanaServer server;
    private final Queue<String> drops = new ConcurrentLinkedQueue<>();

    TestingHana(HanaServer server) {
        this.server = server;
    }

    public static TestingHana start() throws IOException {
        String url = System.getenv("HANA_URL");
        if (url != null && !url.isEmpty()) {
            return new TestingHana(new Existing(url, variable("HANA_USER"), variable("HANA_PASSWORD")));
        }
        Optional<HanaServer> container = ServiceLoader.load(HanaServer.class).findFirst();
        return new TestingHana(container.isPresent() ? container.get() : HanaStandIn.start());
    }

    /** The stand-in, whatever the environment names. */
    public static TestingHana startStandIn() throws IOException {
        return new TestingHana(HanaStandIn.start());
    }

    @Override
    public String url() {
        return server.url();
    }

    @Override
    public String user() {
        return server.user();
    }

    @Override
    public String password() {
        return server.password();
    }

    /** The schema of names that have none. */
    public String schema() {
        return query("SELECT CURRENT_SCHEMA FROM SYS.DUMMY").get(0).get(0);
    }

    /** For tests that need faults or the statement log, and are skipped on a real server. */
    public Optional<HanaStandIn> standIn() {
        return server instanceof HanaStandIn standIn ? Optional.of(standIn) : Optional.empty();
    }

    /** A new connection under autocommit, on which the empty date is not NULL. */
    @Override
    public Connection connect() throws SQLException {
        Properties properties = new Properties();
        properties.setProperty("user", user());
        properties.setProperty("password", password());
        properties.setProperty("emptyTimestampIsNull", "false");
        properties.setProperty("reconnect", "false");
        properties.setProperty("communicationTimeout", "300000");
        return DriverManager.getConnection(url(), properties);
    }

    /** The rows as {@link TextRows} shows them. */
    public List<List<String>> query(String sql) {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            return TextRows.read(statement.executeQuery(sql));
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Creates a table from all that follows its name, such as {@code (ID INT PRIMARY KEY)}, and gives the name. */
    public String table(String definition) {
        String name = name("TABLE");
        execute("CREATE COLUMN TABLE " + name + " " + definition);
        return name;
    }

    /**
     * An unused name that needs no quotes. Whatever has taken it is dropped on close.
     *
     * @param kind TABLE, VIEW, SYNONYM, PUBLIC SYNONYM or SCHEMA
     */
    public String name(String kind) {
        String name = "DX_"
                + HexFormat.of()
                        .withUpperCase()
                        .toHexDigits(ThreadLocalRandom.current().nextLong());
        drops.add("DROP " + kind + " " + name + " CASCADE");
        return name;
    }

    @Override
    public void close() {
        try (server) {
            // A server that was started here takes its data with it.
            if (server instanceof Existing) {
                dropAll();
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private void dropAll() throws SQLException {
        try (Connection connection = connect();
                Statement statement = connection.createStatement()) {
            statement.execute("SET TRANSACTION LOCK WAIT TIMEOUT 30000");
            for (String drop : drops) {
                try {
                    statement.execute(drop);
                } catch (SQLException e) {
                    if (!NO_SUCH_OBJECT.contains(e.getErrorCode())) {
                        throw e;
                    }
                }
            }
        }
    }

    private static String variable(String name) {
        return requireNonNull(System.getenv(name), "HANA_URL is set, so set " + name + " too");
    }

    private record Existing(String url, String user, String password) implements HanaServer {
        @Override
        public void close() {}
    }
}
