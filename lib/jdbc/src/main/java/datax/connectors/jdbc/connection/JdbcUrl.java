package datax.connectors.jdbc.connection;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.Dialect;
import java.io.Serializable;
import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One address of a database. Passwords are kept out of the URL that a driver gets, because drivers quote it in their messages. */
public abstract class JdbcUrl implements Serializable {
    private static final Duration MAX_CONNECT_TIME = Duration.ofSeconds(15);

    /** As in the URLs of other databases. A driver would take it for part of a value, and might print it. */
    private static final Pattern STRAY_PROPERTY = Pattern.compile("[?;][\\w:]+=");

    private final TreeMap<String, String> properties = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** {@code query} is what follows the question mark, and {@code decoder} undoes the escapes in its values. */
    protected JdbcUrl(@Nullable String query, UnaryOperator<String> decoder) {
        for (String property : Objects.toString(query, "").split("&", -1)) {
            int equals = property.indexOf('=');
            if (equals <= 0) {
                continue;
            }
            String name = property.substring(0, equals);
            String value = property.substring(equals + 1);

            if (!isSecret(name) && STRAY_PROPERTY.matcher(value).find()) {
                throw new IllegalArgumentException("has a ? or a ; after " + name + ". Join properties with &");
            }
            properties.put(name, decoder.apply(value));
        }
    }

    public abstract Dialect dialect();

    /** Connects with these properties, which hold the login. {@code timeout} limits the wait for any one answer. */
    protected abstract Connection open(Properties settings, Duration timeout) throws SQLException;

    protected boolean needsPassword() {
        return false;
    }

    /** The failure for a server that has answered, and gives no session. */
    protected ConnectorException refusal(SQLException error) {
        ServerErrors errors = dialect().errors();
        String action = "log in to " + dialect().title() + " at " + this;
        if (errors.kindOf(error) != SqlError.OTHER
                || errors.findSpecificAdvice(error).isPresent()) {
            return errors.explain(action, error);
        }
        return ErrorCode.REFUSED.error(
                "Cannot " + action + ": " + errors.textOf(error) + ". "
                        + dialect().driver().describeVersion(),
                error);
    }

    public final Optional<String> property(String name) {
        return Optional.ofNullable(properties.get(name));
    }

    /** A copy of the URL's properties, whose names match in any letter case. */
    protected final Map<String, String> properties() {
        return new TreeMap<>(properties);
    }

    /** The name of a property whose value is a secret. */
    final Optional<String> findSecretProperty() {
        return properties.entrySet().stream()
                .filter(property -> isSecretValue(property.getKey(), property.getValue()))
                .map(Map.Entry::getKey)
                .findFirst();
    }

    /** Stricter than {@link #isSecret}, which also matches names such as passwordCharacterEncoding. */
    private static boolean isSecretValue(String name, String value) {
        return (!value.isEmpty() && name.matches("(?i).*(password\\d?|secret|secretKey|token)"))
                || value.contains("PRIVATE KEY");
    }

    /** Whether the URL has a password, a token or a certificate to log in with. */
    final boolean hasCredentials() {
        return properties.keySet().stream().anyMatch(JdbcUrl::isSecret);
    }

    protected static boolean isSecret(String name) {
        return name.toLowerCase(Locale.ROOT).matches(".*(password|secret|token|x509).*");
    }

    protected static Duration connectTimeout(Duration timeout) {
        return timeout.compareTo(MAX_CONNECT_TIME) < 0 ? timeout : MAX_CONNECT_TIME;
    }

    protected static String percentDecoded(String value) {
        try {
            return URLDecoder.decode(value, "UTF-8");
        } catch (UnsupportedEncodingException | IllegalArgumentException e) {
            // The decoder's own message would quote the value.
            throw new IllegalArgumentException(
                    "has a % that is not followed by two hexadecimal digits. Write it as %25");
        }
    }

    /** The hosts and the database. It holds no secret, and saved progress goes by it. */
    @Override
    public abstract String toString();
}
