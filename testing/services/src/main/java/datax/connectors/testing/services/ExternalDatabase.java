package datax.connectors.testing.services;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.Closeable;
import java.security.SecureRandom;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/**
 * A temporary database on an existing PostgreSQL or MySQL server. Closing it drops every database and user whose name starts with
 * {@link #NAME_PREFIX}.
 */
public final class ExternalDatabase implements TestingDatabase, Closeable {
    /** Unique to this JVM. It has only consonants, so that it matches no word or number that a test searches for in a message. */
    public static final String NAME_PREFIX = new SecureRandom()
            .ints(8, 0, 16)
            .mapToObj(index -> "bcdfghjkmnpqvwxz".substring(index, index + 1))
            .collect(joining("", "dx", ""));

    private final Login administration;
    private final Login database;

    private ExternalDatabase(Login administration) {
        this.administration = administration;
        String url = administration.url().replaceFirst("(//[^/?]*)[^?]*", "$1/" + NAME_PREFIX);
        database = new Login(url, administration.user(), administration.password());
    }

    /** Creates the database on the server in the variables {@code prefix}_URL, _USER and _PASSWORD. Empty if the URL is not set. */
    public static Optional<TestingDatabase> create(String prefix) {
        String url = System.getenv(prefix + "_URL");
        if (url == null || url.isEmpty()) {
            return Optional.empty();
        }
        Login login = new Login(url, getVariable(prefix, "_USER"), getVariable(prefix, "_PASSWORD"));
        login.execute("CREATE DATABASE " + NAME_PREFIX
                + (login.isPostgres() ? " TEMPLATE template0 ENCODING 'UTF8'" : " CHARACTER SET utf8mb4"));
        return Optional.of(new ExternalDatabase(login));
    }

    @Override
    public String url() {
        return database.url();
    }

    @Override
    public String user() {
        return database.user();
    }

    @Override
    public String password() {
        return database.password();
    }

    @Override
    public Connection connect() throws SQLException {
        return database.connect();
    }

    @Override
    public void close() {
        String hasPrefix = " LIKE '" + NAME_PREFIX + "%'";
        if (administration.isPostgres()) {
            administration.lines("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname" + hasPrefix);
            executeGenerated("SELECT format('DROP DATABASE %I', datname) FROM pg_database WHERE datname" + hasPrefix);
            executeGenerated("SELECT format('DROP ROLE %I', rolname) FROM pg_roles WHERE rolname" + hasPrefix);
        } else {
            executeGenerated(
                    "SELECT CONCAT('DROP DATABASE `', schema_name, '`') FROM information_schema.schemata WHERE schema_name"
                            + hasPrefix,
                    "SET foreign_key_checks = 0, lock_wait_timeout = 60");
            executeGenerated(
                    "SELECT DISTINCT CONCAT('DROP USER ', grantee) FROM information_schema.user_privileges WHERE SUBSTRING(grantee, 2)"
                            + hasPrefix);
        }
    }

    /** Runs the statements that {@code query} returns, after the {@code settings} of the session. */
    private void executeGenerated(String query, String... settings) {
        administration.execute(Stream.concat(Stream.of(settings), administration.lines(query).stream())
                .toArray(String[]::new));
    }

    private static String getVariable(String prefix, String suffix) {
        return requireNonNull(
                System.getenv(prefix + suffix), prefix + "_URL is set, so set " + prefix + suffix + " too");
    }

    private record Login(String url, String user, String password) implements TestingDatabase {
        boolean isPostgres() {
            return url.startsWith("jdbc:postgresql:");
        }

        @Override
        public Connection connect() throws SQLException {
            Properties properties = new Properties();
            properties.setProperty("user", user);
            properties.setProperty("password", password);
            if (!isPostgres()) {
                properties.setProperty("allowPublicKeyRetrieval", "true");
                // As on TestingMariaDb, a test may store values that a strict sql_mode rejects, such as zero dates.
                properties.setProperty("initSql", "SET sql_mode = ''");
            }
            return DriverManager.getConnection(url.replace("jdbc:mysql:", "jdbc:mariadb:"), properties);
        }
    }
}
