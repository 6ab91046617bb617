package datax.connectors.postgresql;

import datax.connectors.jdbc.connection.ErrorAdvice;
import datax.connectors.jdbc.connection.JdbcDriver;
import datax.connectors.jdbc.connection.ServerErrors;
import datax.connectors.jdbc.connection.SqlError;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** The errors of PostgreSQL and its driver, by their SQLSTATE or its class. */
final class PostgresErrors extends ServerErrors {
    private static final Pattern UNAVAILABLE = Pattern.compile("57P0[1235]|53300|25P03");

    /** "Failing row contains (...)." In other languages, it differs from a key's detail by the lack of "(names)=". */
    private static final Pattern ROW_DETAIL =
            Pattern.compile("(?s)Failing row .*|[^(\"]*\\((?![^()]*\\) ?= ?\\().*\\)[^\\s()]*");

    private static final Pattern DENIED_OBJECT =
            Pattern.compile("permission denied for (schema|sequence|function|database) .*");

    private static final Map<SqlError, Pattern> STATES = new EnumMap<>(SqlError.class);

    private static final ErrorAdvice ADVICE = new ErrorAdvice()
            .add(
                    "^42501 (check_enable_rls|.*would be affected by row-level security)",
                    "The policy may hide rows from the job. Set username to a role with BYPASSRLS."
                            + " To work with only the visible rows, add \"SET row_security = on\" to the option session.")
            .add(
                    "^42501 ExecWithCheckOptions",
                    "The table's row-level security policy rejects a row. Change the policy, or set username to a role with BYPASSRLS.")
            .add(
                    "^\\w+ ImportSnapshot",
                    "The job's connections have reached different servers. Set jdbcUrl to the address of one server, and run the job again.")
            .add(
                    "^(25001|2D000) ",
                    "Through a pooler in transaction mode, each statement runs in a transaction. In that case, set jdbcUrl to the server itself.")
            .add(
                    "^25006 ",
                    "The server or the user is read-only. Set jdbcUrl to the primary server, or add targetServerType=primary to a URL with several hosts.")
            .add("^(3D000 |08P01 .*no such database)", "Check the database name in jdbcUrl, which is case-sensitive.")
            .add(
                    "^08P01 .*query_wait_timeout",
                    "The pooler has no free server connection. Raise its pool size above twice the job's channel count, or lower channel.")
            .add(
                    "^53300 ",
                    "The server has no free connection. Lower the job's channel count, or run the job again later.")
            .add("^57014  .*statement timeout", "Add \"SET statement_timeout = 0\" to the option session.")
            .add(
                    "^40001 .*conflict with recovery",
                    "The standby server cancelled the query. Enable hot_standby_feedback there, or set jdbcUrl to the primary server.")
            .add(
                    "^22023 .*parameter \"TimeZone\"",
                    "The driver sends the job's time zone. Set common.column.timeZone to a zone that the server knows.")
            .add(
                    "^28000 .*pg_hba",
                    "Allow this host and username in the server's pg_hba.conf, or correct sslmode in jdbcUrl.")
            .add(
                    "^08... (?!.*while setting up).*(SSL|certificate)",
                    "Check sslmode and sslrootcert in jdbcUrl against the server's TLS settings.");

    static {
        // Besides bad values and constraints: a view's check, a key too large for its index, and a trigger's RAISE.
        STATES.put(SqlError.DATA, Pattern.compile("2[123]...|44000|54000|P0001"));
        STATES.put(SqlError.CONTENTION, Pattern.compile("40...|55P03"));
        STATES.put(SqlError.CONNECTION, Pattern.compile("08...|" + UNAVAILABLE));
        STATES.put(SqlError.LOGIN, Pattern.compile("28..."));
        STATES.put(SqlError.PRIVILEGE, Pattern.compile("42501"));
        STATES.put(SqlError.MISSING, Pattern.compile("42P01|42703|3F000|3D000"));
    }

    PostgresErrors(JdbcDriver driver) {
        super(driver);
    }

    @Override
    public SqlError kindOf(SQLException error) {
        // The driver's own refusal to log in without a password.
        if (stateOf(error).equals("08004") && messageOf(error).contains("password")) {
            return SqlError.LOGIN;
        }
        // PgBouncer reports all of its errors as protocol violations.
        if (stateOf(error).equals("08P01") && messageOf(error).contains("authentication failed")) {
            return SqlError.LOGIN;
        }
        return STATES.entrySet().stream()
                .filter(kind -> kind.getValue().matcher(stateOf(error)).matches())
                .map(Map.Entry::getKey)
                .findFirst()
                .orElse(SqlError.OTHER);
    }

    @Override
    protected boolean isUnavailable(SQLException error) {
        return UNAVAILABLE.matcher(stateOf(error)).matches();
    }

    @Override
    public boolean leavesCommitInDoubt(SQLException error) {
        return super.leavesCommitInDoubt(error) || stateOf(error).equals("40003");
    }

    @Override
    protected boolean abortsTransaction() {
        return true;
    }

    /** A batch's own message quotes the whole row, and the driver's lines on where an error arose help nobody. */
    @Override
    protected String messageOf(SQLException error) {
        return findServerMessage(error)
                .map(server -> withDetail(String.valueOf(server.getMessage()), server.getDetail()))
                .orElseGet(() -> String.valueOf(unwrapBatch(error).getMessage()));
    }

    private static SQLException unwrapBatch(SQLException error) {
        return error instanceof BatchUpdateException && error.getNextException() != null
                ? error.getNextException()
                : error;
    }

    private static Optional<ServerErrorMessage> findServerMessage(SQLException error) {
        SQLException cause = unwrapBatch(error);
        return cause instanceof PSQLException
                ? Optional.ofNullable(((PSQLException) cause).getServerErrorMessage())
                : Optional.empty();
    }

    @Override
    protected Optional<String> findSpecificAdvice(SQLException error) {
        // The name of the server's routine identifies an error in any language.
        String routine =
                findServerMessage(error).map(ServerErrorMessage::getRoutine).orElse("");
        return ADVICE.find(stateOf(error) + " " + routine + " " + messageOf(error));
    }

    /** Omits a detail that quotes a whole row, whose other columns may be confidential. */
    static String withDetail(String message, @Nullable String detail) {
        return detail == null || detail.isEmpty() || ROW_DETAIL.matcher(detail).matches()
                ? message
                : message + ": " + detail.replace('\n', ' ');
    }

    @Override
    protected String getMissingPrivilege(String action, SQLException error) {
        Matcher object = DENIED_OBJECT.matcher(messageOf(error));
        if (!object.matches()) {
            return messageOf(error).startsWith("must be owner")
                    ? "ownership of that object"
                    : super.getMissingPrivilege(action, error);
        }
        switch (object.group(1)) {
            case "schema":
                return "USAGE on that schema, and CREATE if the job creates a table there";
            case "sequence":
                return "USAGE on that sequence, and UPDATE to advance it";
            case "function":
                return "EXECUTE on that function";
            default:
                return "CONNECT on that database";
        }
    }

    @Override
    protected String adviceOn(SqlError kind) {
        return kind == SqlError.MISSING
                ? " Check the name. PostgreSQL converts a name to lower case unless it is in double quotes."
                : "";
    }

    private static String stateOf(SQLException error) {
        return Objects.toString(error.getSQLState(), "");
    }
}
