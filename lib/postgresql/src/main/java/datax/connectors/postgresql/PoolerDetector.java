package datax.connectors.postgresql;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.postgresql.PGConnection;

/** Detects a pooler that may run each transaction of a connection in another server process, as PgBouncer's transaction mode does. */
final class PoolerDetector {
    private static final int PROBE_ROUNDS = 3;
    private static final int PROBE_TIMEOUT_MILLIS = 3000;

    interface ConnectionSupplier {
        Connection open() throws SQLException;
    }

    private PoolerDetector() {}

    /** {@code connection} must be in autocommit mode. Only behind a pooler does this open a second one. */
    static boolean isTransactionPooled(Connection connection, ConnectionSupplier supplier) throws SQLException {
        int processId = queryProcessId(connection);
        // A pooler gives its clients process ids of its own.
        if (processId == connection.unwrap(PGConnection.class).getBackendPID()) {
            return false;
        }
        try (Connection second = supplier.open()) {
            second.setNetworkTimeout(Runnable::run, PROBE_TIMEOUT_MILLIS);
            int secondProcessId = queryProcessId(second);
            // In session mode, each connection keeps a process to itself.
            boolean isExclusive = secondProcessId != processId;
            for (int round = 0; round < PROBE_ROUNDS && isExclusive; round++) {
                isExclusive = keepsProcess(connection, processId) && keepsProcess(second, secondProcessId);
            }
            return !isExclusive;
        } catch (SQLException e) {
            // The pool is exhausted. Transaction-local settings are correct in either mode.
            return true;
        }
    }

    /** Queries twice, since a round-robin pool of two processes would pass a test that only alternates. */
    private static boolean keepsProcess(Connection connection, int processId) throws SQLException {
        int first = queryProcessId(connection);
        return first == processId && queryProcessId(connection) == processId;
    }

    private static int queryProcessId(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet row = statement.executeQuery("SELECT pg_backend_pid()")) {
            row.next();
            return row.getInt(1);
        }
    }
}
