package datax.connectors.mysql;

import datax.connectors.jdbc.connection.ErrorAdvice;
import datax.connectors.jdbc.connection.JdbcDriver;
import datax.connectors.jdbc.connection.ServerErrors;
import datax.connectors.jdbc.connection.SqlError;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The errors of MySQL, MariaDB and the driver: by code, or else by the class of their SQLSTATE. */
final class MySqlErrors extends ServerErrors {
    private static final List<Integer> UNAVAILABLE = Arrays.asList(1040, 1047, 1053, 1927, 4031);
    private static final int AMBIGUOUS_COLUMN = 1052;
    private static final int ERROR_DURING_COMMIT = 1180;
    private static final int INCORRECT_VALUE = 1292;

    /** What INSERT IGNORE reports for an incorrect date, without the value. */
    private static final List<Integer> VALUE_ADJUSTED = Arrays.asList(1264, 1265);

    private static final Pattern ZERO_IN_DATE = Pattern.compile("'\\d{4}-(00-\\d\\d|\\d\\d-00)");
    private static final Map<Integer, SqlError> KINDS = new HashMap<>();
    private static final String NO_PUBLIC_KEY = "RSA public key is not available";
    private static final Pattern DENIED_COMMAND = Pattern.compile("([A-Z][A-Z ,]*) command denied");

    private static final ErrorAdvice ADVICE = new ErrorAdvice()
            .add(
                    NO_PUBLIC_KEY,
                    "Without TLS, this login needs the server's public key. Remove useSSL=false or sslMode=DISABLED"
                            + " from jdbcUrl to use TLS, or add allowPublicKeyRetrieval=true on a trusted network.")
            .add("^(1046|1049) ", "Check the database name in jdbcUrl or table. On most servers, it is case-sensitive.")
            .add(
                    "^1044 ",
                    "Check the database name in jdbcUrl or table, and grant the user privileges on that database.")
            .add("^1130 ", "Create an account for username and this host on the server.")
            .add(
                    "^(1290 .*read.only|1792 |1836 )",
                    "The server or the session is read-only. Set jdbcUrl to the primary server.")
            .add("^1227 ", "Grant the user that privilege.")
            .add("^1969 ", "Add \"SET max_statement_time = 0\" to the option session.")
            .add("^3024 ", "Add \"SET max_execution_time = 0\" to the option session.")
            .add("^3159 ", "The server requires TLS. Remove useSSL=false or sslMode=DISABLED from jdbcUrl.")
            .add(
                    "^-?[01] .*(SSL|TLS|ssl not enabled|certificate|PKIX)",
                    "Check the TLS parameters in jdbcUrl: serverSslCert names the certificate to trust,"
                            + " sslMode=trust encrypts without checking it, and sslMode=disable turns TLS off.");

    static {
        add(SqlError.DATA, 1118, 1265, 1300, 1364, 1366, 1369, 1526, 1644, 3819);
        // A value has a character that the column's character set lacks, and is compared with the column.
        add(SqlError.DATA, 1267, 1270, 1271, 1977, 3854, 3988);
        add(SqlError.CONTENTION, 1020, 1205, 1213, 1412, 3058);
        // TiDB's write conflicts and schema changes.
        add(SqlError.CONTENTION, 8002, 8005, 8022, 8028, 9007);
        add(SqlError.LOGIN, 1045, 1130, 3159, 1698, 1820, 1862, 3118, 4151);
        add(SqlError.PRIVILEGE, 1044, 1142, 1143, 1227, 1370);
        add(SqlError.MISSING, 1046, 1049, 1051, 1054, 1102, 1146);
        add(SqlError.OTHER, AMBIGUOUS_COLUMN);
        UNAVAILABLE.forEach(code -> KINDS.put(code, SqlError.CONNECTION));
    }

    MySqlErrors(JdbcDriver driver) {
        super(driver);
    }

    private static void add(SqlError kind, int... codes) {
        Arrays.stream(codes).forEach(code -> KINDS.put(code, kind));
    }

    @Override
    public SqlError kindOf(SQLException error) {
        if (String.valueOf(error.getMessage()).contains(NO_PUBLIC_KEY) && error.getErrorCode() <= 0) {
            return SqlError.LOGIN;
        }
        String state = Objects.toString(error.getSQLState(), "");
        SqlError byState = state.startsWith("08")
                ? SqlError.CONNECTION
                : state.matches("2[23]...") ? SqlError.DATA : SqlError.OTHER;
        return KINDS.getOrDefault(error.getErrorCode(), byState);
    }

    @Override
    protected boolean isUnavailable(SQLException error) {
        return UNAVAILABLE.contains(error.getErrorCode());
    }

    @Override
    public boolean leavesCommitInDoubt(SQLException error) {
        return super.leavesCommitInDoubt(error) || error.getErrorCode() == ERROR_DURING_COMMIT;
    }

    @Override
    protected String messageOf(SQLException error) {
        String message = String.valueOf(error.getMessage()).replaceAll("\\(conn=\\d+\\) ", "");
        boolean mayBeZeroDate = VALUE_ADJUSTED.contains(error.getErrorCode())
                || (error.getErrorCode() == INCORRECT_VALUE
                        && ZERO_IN_DATE.matcher(message).find());
        return mayBeZeroDate
                ? message
                        + ". For a zero date, remove NO_ZERO_DATE, NO_ZERO_IN_DATE and TRADITIONAL from sql_mode in the option session"
                : message;
    }

    @Override
    protected Optional<String> findSpecificAdvice(SQLException error) {
        return ADVICE.find(error.getErrorCode() + " " + messageOf(error));
    }

    @Override
    protected String getMissingPrivilege(String action, SQLException error) {
        Matcher command = DENIED_COMMAND.matcher(messageOf(error));
        return command.lookingAt() ? command.group(1) : super.getMissingPrivilege(action, error);
    }

    @Override
    protected String adviceOn(SqlError kind) {
        if (kind == SqlError.CONNECTION) {
            return " The server also ends a connection that sends a row larger than its max_allowed_packet.";
        }
        return kind == SqlError.MISSING ? " Check the name. On most servers, table names are case-sensitive." : "";
    }
}
