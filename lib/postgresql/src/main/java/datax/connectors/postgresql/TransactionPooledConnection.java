package datax.connectors.postgresql;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.BaseStatement;
import org.postgresql.core.QueryExecutor;
import org.postgresql.core.TransactionState;

/**
 * A connection through a pooler in transaction mode, where a session-level setting would be lost to us and reach other
 * clients. It turns each SET into SET LOCAL, and repeats them all at the start of each transaction.
 */
final class TransactionPooledConnection {
    private static final String NOT_ALLOWED_IN_TRANSACTION = "25001";
    private static final Object[] NO_ARGUMENTS = {};

    private final BaseConnection connection;
    private final LocalSettings settings = new LocalSettings();

    private TransactionPooledConnection(BaseConnection connection) {
        this.connection = connection;
    }

    static Connection wrap(Connection connection) throws SQLException {
        BaseConnection base = connection.unwrap(BaseConnection.class);
        // A named statement exists only in the server process that prepared it.
        base.setPrepareThreshold(0);
        return createProxy(Connection.class, new TransactionPooledConnection(base)::invokeOnConnection);
    }

    static boolean isWrapper(Connection connection) {
        return Proxy.isProxyClass(connection.getClass());
    }

    private @Nullable Object invokeOnConnection(Method method, Object[] arguments) throws Throwable {
        String name = method.getName();
        if (name.equals("setTransactionIsolation")) {
            settings.localize("SET default_transaction_isolation = '" + getIsolationName((Integer) arguments[0]) + "'");
            return null;
        }
        // COPY goes through unwrap.
        if (name.equals("unwrap") || name.equals("setSavepoint")) {
            beginTransactionIfIdle();
        }
        Object result = invoke(connection, method, arguments);
        return result instanceof Statement
                ? createProxy(method.getReturnType(), (call, values) -> invokeOnStatement(result, call, values))
                : result;
    }

    private @Nullable Object invokeOnStatement(Object statement, Method method, Object[] arguments) throws Throwable {
        if (method.getName().equals("getMetaData")) {
            return describe((BaseStatement) statement);
        }
        if (!method.getName().startsWith("execute")) {
            return invoke(statement, method, arguments);
        }
        boolean isAutoCommit = connection.getAutoCommit();
        connection.setAutoCommit(false);
        beginTransactionIfIdle();
        if (arguments.length > 0) {
            arguments[0] = settings.localize((String) arguments[0]);
        }
        return isAutoCommit ? invokeAndCommit(statement, method, arguments) : invoke(statement, method, arguments);
    }

    /** The driver's own getMetaData leaves a named statement in the server process, whatever prepareThreshold is. */
    private @Nullable ResultSetMetaData describe(BaseStatement statement) throws SQLException {
        beginTransactionIfIdle();
        statement.executeWithFlags(QueryExecutor.QUERY_ONESHOT | QueryExecutor.QUERY_DESCRIBE_ONLY);
        ResultSet result = statement.getResultSet();
        return result == null ? null : result.getMetaData();
    }

    /** Emulates autocommit, which would leave the statement without the settings. */
    private @Nullable Object invokeAndCommit(Object statement, Method method, Object[] arguments) throws Throwable {
        try {
            Object result = invoke(statement, method, arguments);
            connection.setAutoCommit(true);
            return result;
        } catch (SQLException e) {
            if (!NOT_ALLOWED_IN_TRANSACTION.equals(e.getSQLState()) || settings.affectsNameResolution()) {
                throw e;
            }
            // VACUUM and its like can run only without the settings.
            connection.rollback();
            connection.setAutoCommit(true);
            return invoke(statement, method, arguments);
        }
    }

    private void beginTransactionIfIdle() throws SQLException {
        if (connection.getTransactionState() == TransactionState.IDLE) {
            try (Statement statement = connection.createStatement()) {
                statement.execute(settings.toSql());
            }
        }
    }

    private static String getIsolationName(int level) {
        if (level == Connection.TRANSACTION_SERIALIZABLE) {
            return "serializable";
        }
        return level == Connection.TRANSACTION_REPEATABLE_READ ? "repeatable read" : "read committed";
    }

    private static <T> T createProxy(Class<T> type, Interceptor interceptor) {
        InvocationHandler handler =
                (proxy, method, arguments) -> interceptor.invoke(method, arguments == null ? NO_ARGUMENTS : arguments);
        return type.cast(Proxy.newProxyInstance(
                TransactionPooledConnection.class.getClassLoader(), new Class<?>[] {type}, handler));
    }

    private static @Nullable Object invoke(Object target, Method method, Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getTargetException();
        }
    }

    private interface Interceptor {
        @Nullable
        Object invoke(Method method, Object[] arguments) throws Throwable;
    }
}
