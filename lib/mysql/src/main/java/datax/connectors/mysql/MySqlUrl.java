package datax.connectors.mysql;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.JdbcUrl;
import datax.connectors.options.Json;
import datax.connectors.options.OptionType;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code jdbc:mysql:} or {@code jdbc:mariadb:} URL. One driver serves both, so the parameters of MySQL's own are translated. */
public final class MySqlUrl extends JdbcUrl {
    private static final Pattern FORM =
            Pattern.compile("(?i:jdbc:(?:(mysql)|mariadb))://([^/?@=\\s]+)/?([^/?@;&]*)(?:\\?(.*))?");

    /** What exact values and row counts depend on, whatever the URL says. Nor may the server ask for a file of this machine. */
    private static final Map<String, Object> FIXED = Json.object(
            "tinyInt1isBit",
            false,
            "yearIsDateType",
            false,
            "useServerPrepStmts",
            false,
            "useAffectedRows",
            false,
            "useBulkStmts",
            false,
            "useBulkStmtsForInserts",
            false,
            "rewriteBatchedStatements",
            false,
            "transactionReplay",
            false,
            "connectionTimeZone",
            "UTC",
            "preserveInstants",
            true,
            "forceConnectionTimeZoneToSession",
            false,
            "dumpQueriesOnException",
            false,
            "allowLocalInfile",
            false);

    /** The driver would take these for the zone, or for other names of what is set here. */
    private static final List<String> DROPPED = Arrays.asList("timezone", "serverTimezone", "useSSL", "sslMode");

    private static final String PREFERRED = "PREFERRED";
    private static final String TRUE = "(?i)true|yes|1";
    private static final String FALSE = "(?i)false|no|0";

    private final boolean forMySql;
    private final String hosts;
    private final String database;

    /** Whether the only host has declined TLS, so that later sessions save the failed attempt. */
    private volatile boolean lacksTls;

    private MySqlUrl(boolean forMySql, String hosts, String database, @Nullable String query) {
        super(
                query == null ? null : query.replaceAll("(?i)(^|&)(useSSL|requireSSL)(?=&|$)", "$1$2=true"),
                forMySql ? JdbcUrl::percentDecoded : UnaryOperator.identity());
        this.forMySql = forMySql;
        this.hosts = hosts;
        this.database = database;
    }

    /** Refuses other text as {@link OptionType#map} expects. */
    public static JdbcUrl parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    "is not of the form jdbc:mysql://host:port/database?name=value&name=value");
        }
        return new MySqlUrl(parts.group(1) != null, parts.group(2), parts.group(3), parts.group(4));
    }

    @Override
    public Dialect dialect() {
        return MySqlDialect.INSTANCE;
    }

    @Override
    protected Connection open(Properties settings, Duration timeout) throws SQLException {
        Map<String, String> properties = properties();
        DROPPED.forEach(properties::remove);
        properties.putIfAbsent(
                "connectTimeout", Long.toString(connectTimeout(timeout).toMillis()));
        properties.putIfAbsent("socketTimeout", Long.toString(timeout.toMillis()));
        FIXED.forEach((name, value) -> properties.put(name, value.toString()));
        settings.putAll(properties);
        if (!sslMode().equalsIgnoreCase(PREFERRED)) {
            return connect(settings, sslMode());
        }
        try {
            return connect(settings, lacksTls ? "disable" : "trust");
        } catch (SQLException e) {
            if (!String.valueOf(e.getMessage()).contains("ssl not enabled in the server")) {
                throw e;
            }
            lacksTls = !hosts.contains(",");
            return connect(settings, "disable");
        }
    }

    /** What the URL asks for. By default, the connection is encrypted where the server supports it. */
    String sslMode() {
        if (property("sslMode").isPresent()) {
            return property("sslMode").get();
        }
        if (matches("useSSL", FALSE)) {
            return "disable";
        }
        boolean usesSsl = matches("useSSL", TRUE);
        if (!forMySql && usesSsl) {
            return matches("trustServerCertificate", TRUE) ? "trust" : "verify-full";
        }
        // As in the driver of DataX's own plugins, a URL that asks for TLS also has the certificate checked.
        if (matches("verifyServerCertificate", TRUE) || (usesSsl && !matches("verifyServerCertificate", FALSE))) {
            return "verify-ca";
        }
        return usesSsl || matches("requireSSL", TRUE) ? "trust" : PREFERRED;
    }

    private boolean matches(String name, String pattern) {
        return property(name).filter(value -> value.matches(pattern)).isPresent();
    }

    private Connection connect(Properties settings, String sslMode) throws SQLException {
        settings.setProperty("sslMode", sslMode);
        // The driver would log each error of the server, with the values or the password that it quotes.
        System.setProperty("mariadb.logging.disable", "true");
        return dialect().driver().load().connect("jdbc:mariadb://" + this, settings);
    }

    @Override
    public String toString() {
        return hosts + "/" + database;
    }
}
