package datax.connectors.hana;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.JdbcUrl;
import datax.connectors.options.OptionType;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A {@code jdbc:sap://} URL. */
public final class HanaUrl extends JdbcUrl {
    private static final Pattern FORM = Pattern.compile("(?i:jdbc:sap)://([^/?@=\\s]+)(/[^?]*)?(?:\\?(.*))?");

    private final String hosts;

    private HanaUrl(String hosts, @Nullable String query) {
        super(query, UnaryOperator.identity());
        this.hosts = hosts;
        refuse("reconnect", "the driver would replace a lost connection without reporting it");
        refuse("emptyTimestampIsNull", "the empty date would be read as NULL");
    }

    /** Refuses other text as {@link OptionType#map} expects. */
    public static JdbcUrl parse(String text) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("is not of the form jdbc:sap://host:port/?name=value&name=value");
        }
        if (parts.group(2) != null && parts.group(2).length() > 1) {
            throw new IllegalArgumentException(
                    "has a path, which the driver ignores. Name a tenant with /?databaseName=NAME");
        }
        return new HanaUrl(parts.group(1), parts.group(3));
    }

    private void refuse(String name, String consequence) {
        if (!"false".equalsIgnoreCase(property(name).orElse("false"))) {
            throw new IllegalArgumentException("sets " + name + ". With this setting, " + consequence + ". Remove it");
        }
    }

    @Override
    public Dialect dialect() {
        return HanaDialect.INSTANCE;
    }

    @Override
    protected boolean needsPassword() {
        return true;
    }

    /**
     * What the URL sets wins over the settings. The driver's {@code nonBlockingIO} stays on, although its threads delay Java's exit
     * by 0.3 seconds. Without it, nothing ends a write to a server that has stopped listening.
     */
    @Override
    protected Connection open(Properties settings, Duration timeout) throws SQLException {
        settings.setProperty("reconnect", "false");
        settings.setProperty("emptyTimestampIsNull", "false");
        settings.setProperty(
                "connectTimeout", Long.toString(connectTimeout(timeout).toMillis()));
        settings.setProperty("communicationTimeout", Long.toString(timeout.toMillis()));
        settings.setProperty("sessionVariable:APPLICATION", "DataX");
        Map<String, String> properties = properties();
        settings.keySet().removeIf(properties::containsKey);
        StringJoiner query = new StringJoiner("&", "?", "").setEmptyValue("");
        properties.forEach((name, value) -> {
            if (isSecret(name)) {
                settings.setProperty(name, value);
            } else {
                query.add(name + "=" + value);
            }
        });
        return dialect().driver().load().connect("jdbc:sap://" + hosts + "/" + query, settings);
    }

    @Override
    protected ConnectorException refusal(SQLException error) {
        Optional<String> schema = property("currentschema");
        if (error.getErrorCode() != HanaErrors.INVALID_SCHEMA || !schema.isPresent()) {
            return super.refusal(error);
        }
        String upper = schema.get().toUpperCase(Locale.ROOT);
        return ErrorCode.MISSING.error(
                "jdbcUrl: there is no schema " + schema.get() + ". The value of currentschema is case-sensitive"
                        + (upper.equals(schema.get()) ? "." : ", so you may mean currentschema=" + upper + "."),
                error);
    }

    @Override
    public String toString() {
        return hosts + property("databaseName").map(tenant -> "/" + tenant).orElse("");
    }
}
