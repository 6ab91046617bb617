package datax.connectors.hana;

import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.SqlError;
import datax.connectors.jdbc.write.TargetLock;
import java.sql.SQLException;
import java.sql.Statement;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets our transactions on one table take turns, by the lock on the only row of a small table beside it. Locking the
 * target itself would also hold up its views and delta merges, so that is only for a user who cannot have the row. The
 * two ways exclude each other, since whoever holds the row goes on to write to the target.
 */
final class LockTable implements TargetLock {
    private static final Logger LOG = LoggerFactory.getLogger(LockTable.class);

    private final TableName target;
    private final TableName lockTable;

    LockTable(TableName target) {
        this.target = target;
        // Two targets with one hash merely wait for each other.
        lockTable =
                target.sibling(String.format("DATAX_LOCK_%08X", target.name().hashCode()));
    }

    /** A user who may not create it goes without. */
    @Override
    public void prepare(Session session) throws SQLException {
        try {
            update(session, "CREATE COLUMN TABLE " + lockTable + " AS (SELECT 0 AS \"TURN\" FROM SYS.DUMMY)");
        } catch (SQLException e) {
            SqlError kind = session.dialect().errors().kindOf(e);
            if (kind == SqlError.CONNECTION || kind == SqlError.CONTENTION) {
                throw e;
            }
        }
    }

    @Override
    public void acquire(Session session) throws SQLException {
        if (!lockRow(session)) {
            update(session, "LOCK TABLE " + target + " IN EXCLUSIVE MODE");
        }
    }

    /** Another job may have dropped the table since the last transaction. */
    @Override
    public void acquireAlone(Session session) throws SQLException {
        if (!lockRow(session)) {
            prepare(session);
            acquire(session);
        }
    }

    /** Waits for the row. False where its table is missing, or is another user's. */
    private boolean lockRow(Session session) throws SQLException {
        try {
            return update(session, "UPDATE " + lockTable + " SET \"TURN\" = 1 - \"TURN\"") > 0;
        } catch (SQLException e) {
            SqlError kind = session.dialect().errors().kindOf(e);
            if (kind != SqlError.MISSING && kind != SqlError.PRIVILEGE) {
                throw e;
            }
            return false;
        }
    }

    /** The server drops no table while its row is locked. */
    @Override
    public void drop(Session session) {
        try {
            update(session, "DROP TABLE " + lockTable);
        } catch (SQLException e) {
            LOG.debug("{} is gone, or is left to another job.", lockTable, e);
        }
    }

    private static int update(Session session, String sql) throws SQLException {
        try (Statement statement = session.jdbc().createStatement()) {
            return statement.executeUpdate(sql);
        }
    }
}
