package datax.connectors.testing.hana.engine;

import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.type.SqlError;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Writers share a table's lock until their transaction ends; DDL and LOCK TABLE need it alone. Readers take none. */
final class TableLocks {
    private final Set<Hold> holds = new HashSet<>();

    private record Hold(Session session, String table, boolean exclusive) {
        boolean blocks(Hold wanted) {
            return !session.equals(wanted.session) && table.equals(wanted.table) && (exclusive || wanted.exclusive);
        }
    }

    static SqlError timeout() {
        return new SqlError(SqlError.LOCK_TIMEOUT, "transaction rolled back by lock wait timeout");
    }

    synchronized void acquire(Session session, Table table, boolean exclusive, Duration limit) {
        Hold wanted = new Hold(session, table.storage(), exclusive);
        long deadline = System.nanoTime() + limit.toNanos();
        while (holds.stream().anyMatch(hold -> hold.blocks(wanted))) {
            long left = deadline - System.nanoTime();
            if (left <= 0) {
                throw timeout();
            }
            try {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw timeout();
            }
        }
        holds.add(wanted);
    }

    synchronized void release(Session session) {
        if (holds.removeIf(hold -> hold.session.equals(session))) {
            notifyAll();
        }
    }
}
