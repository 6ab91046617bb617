package datax.connectors.jdbc.connection;

import datax.connectors.error.ConnectorException;
import java.sql.SQLException;
import java.util.Optional;

/** Classes one database's errors, and turns them into failures that name the fix. */
public abstract class ServerErrors {
    private final JdbcDriver driver;

    protected ServerErrors(JdbcDriver driver) {
        this.driver = driver;
    }

    public abstract SqlError kindOf(SQLException error);

    /** The server's own words, without what the driver puts around them. */
    protected abstract String messageOf(SQLException error);

    /** Whether the server is there, and is starting, stopping or overloaded. */
    protected abstract boolean isUnavailable(SQLException error);

    /** What is particular to this database about such an error: nothing, or sentences that each start with a space. */
    protected abstract String adviceOn(SqlError kind);

    /** Sentences that give the fix for this very error. They replace the advice on its kind. */
    protected Optional<String> findSpecificAdvice(SQLException error) {
        return Optional.empty();
    }

    /** Continues "Check jdbcUrl" for a server that does not answer at all. */
    protected String adviceOnAddress() {
        return ", and that the server is running.";
    }

    /** Whether a commit that ended in this error may have taken effect all the same. */
    public boolean leavesCommitInDoubt(SQLException error) {
        return kindOf(error) == SqlError.CONNECTION;
    }

    /** Whether a transaction takes no further statement once one has failed. */
    protected boolean abortsTransaction() {
        return false;
    }

    public final void rethrowUnlessAboutData(SQLException error) throws SQLException {
        if (kindOf(error) != SqlError.DATA) {
            throw error;
        }
    }

    /** The error in the server's words, with its code. */
    public final String textOf(SQLException error) {
        String text = messageOf(error).replaceFirst("(?<![.\\s])[.\\s]++$", "");
        String code = error.getErrorCode() == 0 ? error.getSQLState() : Integer.toString(error.getErrorCode());
        return code == null || text.contains("[" + code + "]") ? text : "[" + code + "]: " + text;
    }

    /** The job's failure, with its fix. {@code action} completes the words "Cannot ...". */
    public final ConnectorException explain(String action, SQLException error) {
        return explain(action, error, "");
    }

    /** Likewise, with {@code context} between the server's error and the fix. */
    final ConnectorException explain(String action, SQLException error, String context) {
        SqlError kind = kindOf(error);
        String advice =
                findSpecificAdvice(error).map(text -> " " + text).orElseGet(() -> getGeneralAdvice(action, error));
        boolean namesDriver = kind == SqlError.CONNECTION || kind == SqlError.LOGIN;
        return kind.errorCode.error(
                "Cannot " + action + ": " + textOf(error) + "." + context + advice
                        + (namesDriver ? " " + driver.describeVersion() : ""),
                error);
    }

    /** The privilege that is missing for {@code action}. */
    protected String getMissingPrivilege(String action, SQLException error) {
        switch (action.replaceFirst("(?s) .*", "")) {
            case "read":
                return "SELECT";
            case "write":
            case "publish":
                return "INSERT, and also SELECT and UPDATE for an upsert or DELETE for an overwrite";
            case "delete":
                return "DELETE";
            case "create":
                return "the right to create tables in the schema";
            default:
                return "SELECT to read, and INSERT, UPDATE or DELETE to write";
        }
    }

    private String getGeneralAdvice(String action, SQLException error) {
        SqlError kind = kindOf(error);
        switch (kind) {
            case CONNECTION:
                return isUnavailable(error)
                        ? " The server is not accepting requests at the moment. Run the job again later."
                        : " The connection was lost, or the server did not answer within the time that the option timeout allows."
                                + adviceOn(kind);
            case LOGIN:
                return " Check username and password." + adviceOn(kind);
            case PRIVILEGE:
                return " Grant the user the missing privilege: " + getMissingPrivilege(action, error) + ".";
            case CONTENTION:
                return " Another transaction may hold a lock, or the server may be short of resources. Run the job again later.";
            default:
                return adviceOn(kind);
        }
    }
}
