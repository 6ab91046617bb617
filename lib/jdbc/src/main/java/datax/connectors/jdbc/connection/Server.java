package datax.connectors.jdbc.connection;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.Dialect;
import datax.connectors.options.Option;
import datax.connectors.options.OptionTable;
import datax.connectors.options.OptionTypes;
import datax.connectors.options.Options;
import datax.connectors.options.Secret;
import java.io.Serializable;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** How to reach and log in to one database. */
public final class Server implements Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    private static final Option<String> USERNAME =
            Option.of("username", OptionTypes.NAME).template("").means("The database user.");
    private static final Option<List<String>> SESSION = Option.of(
                    "session", OptionTypes.NAME.labelled("SQL").list())
            .means("SQL statements to run on each new connection, such as `SET` statements.");
    private static final Option<Duration> TIMEOUT = Option.of(
                    "timeout",
                    OptionTypes.DURATION.check(
                            timeout -> timeout.toMillis() >= 100 && timeout.toMillis() <= Integer.MAX_VALUE,
                            "is not between 100ms and 24d"))
            .orElse("30m")
            .means(
                    "How long to wait for each response from the server. After this time, the connection is treated as lost.");

    public static final OptionTable LOGIN_OPTIONS =
            OptionTable.of(USERNAME).and(Secret.OPTIONS).and(DriverSecrets.PROPERTIES_FILE);
    public static final OptionTable SESSION_OPTIONS = OptionTable.of(SESSION, TIMEOUT);

    private final List<JdbcUrl> alternatives;
    private final @Nullable Secret password;
    private final @Nullable String propertiesFile;
    private final List<UserStatement> sessionSql;
    private final Duration timeout;
    private final Properties settings = new Properties();

    /** The position of the address that answered last. Copies share it. */
    private final AtomicInteger lastReached;

    private boolean announced;
    private boolean allowsRowSecurity;

    public Server(List<JdbcUrl> alternatives, Options options) {
        this.alternatives = alternatives;
        lastReached = new AtomicInteger();
        if (alternatives.stream().anyMatch(url -> !url.dialect().equals(dialect()))) {
            throw ErrorCode.OPTION.error("jdbcUrl: the list has addresses of different kinds of database."
                    + " All addresses must belong to the same database.");
        }
        password = Secret.from(options).orElse(null);
        propertiesFile = options.find(DriverSecrets.PROPERTIES_FILE).orElse(null);
        sessionSql = options.all(SESSION).stream()
                .map(sql -> new UserStatement(dialect(), SESSION.name(), sql))
                .collect(toList());
        timeout = options.get(TIMEOUT);
        options.find(USERNAME).ifPresent(user -> settings.setProperty("user", user));
        JdbcUrl first = alternatives.get(0);
        alternatives.forEach(url -> DriverSecrets.rejectIfPrinted(url, options));
        boolean hasOtherCredentials =
                propertiesFile != null || alternatives.stream().anyMatch(JdbcUrl::hasCredentials);
        if (!hasOtherCredentials
                && ((password == null && first.needsPassword())
                        || !findUsername().isPresent())) {
            throw ErrorCode.OPTION.error(
                    first.needsPassword()
                            ? "username is required, and so is one of password, passwordEnv and passwordFile."
                            : "username is required.");
        }
    }

    private Server(Server other, Map<String, String> moreSettings) {
        alternatives = other.alternatives;
        password = other.password;
        propertiesFile = other.propertiesFile;
        sessionSql = other.sessionSql;
        timeout = other.timeout;
        lastReached = other.lastReached;
        announced = other.announced;
        allowsRowSecurity = other.allowsRowSecurity;
        settings.putAll(other.settings);
        settings.putAll(moreSettings);
    }

    /** This server, with more properties for the driver. */
    public Server with(Map<String, String> moreSettings) {
        return new Server(this, moreSettings);
    }

    /** A copy whose sessions let row-level security filter rows. That is safe only for statements that read none, such as INSERT. */
    public Server allowingRowSecurity() {
        Server copy = with(Collections.emptyMap());
        copy.allowsRowSecurity = true;
        return copy;
    }

    Optional<String> findUsername() {
        Optional<String> inUrl = alternatives.get(0).property("user");
        return inUrl.isPresent() ? inUrl : Optional.ofNullable(settings.getProperty("user"));
    }

    boolean allowsRowSecurity() {
        return allowsRowSecurity;
    }

    /** Whether a session statement or a URL property assigns this server setting, so that the job has chosen its value. */
    boolean isConfigured(String setting) {
        AssignedSettings assigned = new AssignedSettings();
        sessionSql.forEach(statement -> assigned.addStatements(statement.tokens()));
        alternatives.forEach(assigned::addUrl);
        return assigned.contains(setting);
    }

    public Dialect dialect() {
        return alternatives.get(0).dialect();
    }

    public List<JdbcUrl> addresses() {
        return alternatives;
    }

    public List<UserStatement> sessionStatements() {
        return sessionSql;
    }

    /** How long a session waits for any one answer. */
    public Duration timeout() {
        return timeout;
    }

    /** A session with autocommit off. A refused login is not tried again, since the server may lock the account. */
    public Session connect() {
        Dialect dialect = dialect();
        if (!announced) {
            announced = true;
            LOG.info(
                    "Connecting to {} at {}. {}",
                    dialect.title(),
                    this,
                    dialect.driver().describeVersion());
        }
        List<String> unreachable = new ArrayList<>();
        String advice = "Check jdbcUrl" + dialect.errors().adviceOnAddress();
        int first = lastReached.get();
        for (int i = 0; i < alternatives.size(); i++) {
            int index = (first + i) % alternatives.size();
            JdbcUrl url = alternatives.get(index);
            try {
                Session session = Session.start(this, open(url));
                lastReached.set(index);
                return session;
            } catch (SQLException e) {
                if (dialect.errors().kindOf(e) != SqlError.CONNECTION) {
                    throw url.refusal(e);
                }
                unreachable.add(url + " (" + dialect.errors().textOf(e) + ")");
                advice = dialect.errors().findSpecificAdvice(e).orElse(advice);
            }
        }
        throw ErrorCode.CONNECTION.error(
                "Cannot connect to " + dialect.title() + " at " + String.join(", ", unreachable) + ". " + advice + " "
                        + dialect.driver().describeVersion());
    }

    private Connection open(JdbcUrl url) throws SQLException {
        Properties properties = new Properties();
        properties.putAll(settings);
        if (propertiesFile != null) {
            properties.putAll(DriverSecrets.load(propertiesFile));
        }
        if (password != null) {
            properties.setProperty("password", password.reveal());
        }
        return url.open(properties, timeout);
    }

    /** Names the database, by the first of its addresses. */
    @Override
    public String toString() {
        return alternatives.get(0).toString();
    }
}
