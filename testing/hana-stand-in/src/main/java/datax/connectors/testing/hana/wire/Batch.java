package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.engine.Session;
import datax.connectors.testing.hana.sql.Plan;
import datax.connectors.testing.hana.type.SqlError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Runs the rows of one request that writes, and reports on each. */
final class Batch {
    private static final int FAILED = -3;

    private final Session session;
    private final int[] counts;
    private final List<SqlError> errors = new ArrayList<>();

    Batch(Session session, int rows) {
        this.session = session;
        counts = new int[rows];
    }

    /**
     * A row whose LOBs are still to come is only tried, so that its count or error is known now, and then undone.
     *
     * <p>HANA is known to go on past a duplicate key. Any other error ends the request with no counts, and leaves the
     * rows before it in the transaction: the case that a client finds hardest.
     */
    void write(Plan.Write write, List<Arguments> rows) {
        for (int i = 0; i < counts.length; i++) {
            boolean trial = !rows.get(i).openLobs().isEmpty();
            if (trial) {
                session.pass("SAVEPOINT LOB_TRIAL");
            }
            try {
                counts[i] = session.write(write, rows.get(i).values());
            } catch (SqlError e) {
                if (e.code() != SqlError.DUPLICATE_KEY) {
                    throw e;
                }
                refuse(i, e);
            }
            if (trial) {
                session.pass("ROLLBACK TO SAVEPOINT LOB_TRIAL");
            }
        }
    }

    void count(Plan.CountedInsert insert, Part rows, int parameters) {
        for (int i = 0; i < counts.length; i++) {
            if (Arguments.skip(rows, parameters, insert.keyParameter()) < 0) {
                refuse(i, new SqlError(SqlError.DUPLICATE_KEY, "unique constraint violated"));
            } else {
                counts[i] = 1;
            }
        }
        session.count(insert.committed(), counts.length - errors.size());
    }

    boolean tookLastRow() {
        return counts[counts.length - 1] != FAILED;
    }

    void addTo(Reply reply) {
        if (!errors.isEmpty()) {
            reply.addErrors(errors);
        }
        if (errors.isEmpty() || counts.length > 1) {
            reply.add(
                    PartKind.ROW_COUNTS,
                    counts.length,
                    out -> Arrays.stream(counts).forEach(out::int32));
        }
    }

    private void refuse(int row, SqlError error) {
        counts[row] = FAILED;
        errors.add(error);
    }
}
