package datax.connectors.jdbc.write;

import datax.connectors.jdbc.connection.Session;
import java.io.Serializable;
import java.sql.SQLException;

/** Lets our transactions on one table take turns. */
public interface TargetLock extends Serializable {
    /** Creates what the lock needs. It may commit, so it comes before a session takes any lock. */
    default void prepare(Session session) throws SQLException {}

    /** Waits for the transaction's turn. */
    void acquire(Session session) throws SQLException;

    /** Like {@link #prepare} and {@link #acquire}, for a transaction that has done nothing yet and takes no other lock. */
    default void acquireAlone(Session session) throws SQLException {
        acquire(session);
    }

    /** Follows the commit or the rollback, for a lock that outlasts its transaction. */
    default void release(Session session) throws SQLException {}

    /** Drops what {@link #prepare} has created, unless another job is using it. */
    default void drop(Session session) {}
}
