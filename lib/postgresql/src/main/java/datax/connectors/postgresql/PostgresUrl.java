package datax.connectors.postgresql;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.JdbcUrl;
import datax.connectors.jdbc.connection.SqlError;
import datax.connectors.options.Durations;
import datax.connectors.options.Json;
import datax.connectors.options.OptionType;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;

/** A {@code jdbc:postgresql:} URL. */
public final class PostgresUrl extends JdbcUrl {
    private static final Pattern FORM =
            Pattern.compile("(?i:jdbc:postgresql):(?://([^/?@=\\s]*)/?)?([^/?@;&]*)(?:\\?(.*))?");

    /** What exact values and bounded memory depend on, whatever the URL says. */
    private static final Map<String, Object> FIXED = Json.object(
            "binaryTransfer",
            false,
            "binaryTransferEnable",
            "",
            "stringtype",
            "unspecified",
            "preferQueryMode",
            "extended",
            "reWriteBatchedInserts",
            false,
            "autosave",
            "never",
            "adaptiveFetch",
            false,
            "unknownLength",
            0,
            // The detail quotes whole rows, and DataX prints an exception's causes.
            "logServerErrorDetail",
            false);

    private static final List<String> TLS_PROPERTIES = Arrays.asList("ssl", "sslmode", "sslrootcert");

    private final String hosts;
    private final String database;

    /** The host that answered last. Snapshots and watermarks are valid on only one host, so all sessions try it first. */
    private volatile @Nullable String currentHost;

    /** Whether that host is a pooler in transaction mode. */
    private volatile boolean isTransactionPooled;

    private PostgresUrl(String hosts, String database, @Nullable String query) {
        // To the driver, a bare ssl means ssl=true.
        super(query == null ? null : query.replaceAll("(^|&)ssl(?=&|$)", "$1ssl=true"), JdbcUrl::percentDecoded);
        this.hosts = hosts;
        this.database = database;
    }

    /** Refuses other text as {@link OptionType#map} expects. */
    public static JdbcUrl parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "is not of the form jdbc:postgresql://host:port/database?name=value&name=value");
        }
        return new PostgresUrl(Objects.toString(parts.group(1), "localhost"), parts.group(2), parts.group(3));
    }

    @Override
    public Dialect dialect() {
        return PostgresDialect.INSTANCE;
    }

    @Override
    protected Connection open(Properties settings, Duration timeout) throws SQLException {
        settings.setProperty("ApplicationName", "DataX");
        settings.setProperty("tcpKeepAlive", "true");
        settings.setProperty("connectTimeout", seconds(connectTimeout(timeout)));
        settings.setProperty("loginTimeout", seconds(connectTimeout(timeout).multipliedBy(2)));
        settings.setProperty("socketTimeout", seconds(timeout));
        settings.putAll(properties());
        FIXED.forEach((name, value) -> settings.setProperty(name, value.toString()));
        // The driver would ignore these in any other letter case, and connect without the TLS that they require.
        TLS_PROPERTIES.forEach(name -> property(name).ifPresent(value -> settings.setProperty(name, value)));

        Connection connection = connectToCurrentHost(settings);
        if (connection == null) {
            connection = selectHost(settings);
        }
        return isTransactionPooled ? TransactionPooledConnection.wrap(connection) : connection;
    }

    /** Null if no host has answered yet, or if that host is lost and the URL has others. */
    private @Nullable Connection connectToCurrentHost(Properties settings) throws SQLException {
        String host = currentHost;
        try {
            return host == null ? null : connect(host, settings);
        } catch (SQLException e) {
            if (!hosts.contains(",") || dialect().errors().kindOf(e) != SqlError.CONNECTION) {
                throw e;
            }
            return null;
        }
    }

    private Connection selectHost(Properties settings) throws SQLException {
        Connection connection = connect(hosts, settings);
        try {
            String host = hosts.contains(",")
                    ? connection
                            .unwrap(BaseConnection.class)
                            .getQueryExecutor()
                            .getHostSpec()
                            .toString()
                    : hosts;
            isTransactionPooled = PoolerDetector.isTransactionPooled(connection, () -> connect(host, settings));
            currentHost = host;
            return connection;
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
    }

    private Connection connect(String hostList, Properties settings) throws SQLException {
        return dialect().driver().load().connect("jdbc:postgresql://" + hostList + "/" + database, settings);
    }

    private static String seconds(Duration duration) {
        return Long.toString(Durations.secondsRoundedUp(duration));
    }

    @Override
    public String toString() {
        return hosts + "/" + database;
    }
}
