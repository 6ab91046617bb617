package datax.connectors.jdbc.read;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.FetchSize;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.spi.HeapShare;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.RowOutput;
import datax.connectors.spi.SplitReader;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs a split's queries on a connection of their own. */
final class JdbcSplitReader implements SplitReader<QuerySplit> {
    private final List<ResultShape> shapes;
    private final List<SharedSnapshot> snapshots;
    private final int tasksAtOnce;
    /** Zero unless the run is a preview. */
    private final int maxRows;

    JdbcSplitReader(List<ResultShape> shapes, List<SharedSnapshot> snapshots, int tasksAtOnce, int maxRows) {
        this.maxRows = maxRows;
        this.shapes = shapes;
        this.snapshots = snapshots;
        this.tasksAtOnce = tasksAtOnce;
    }

    @Override
    public void read(QuerySplit split, RowOutput output, JobContext job) {
        if (split.snapshot < 0) {
            scan(split, output, job, session -> {});
            return;
        }
        SharedSnapshot snapshot = snapshots.get(split.snapshot);
        SnapshotHolders holders = job.scope().shared(SnapshotHolders.class, SnapshotHolders::new);
        String name = snapshot.exported == null ? holders.open(split.snapshot, snapshot) : snapshot.exported;
        scan(split, output, job, session -> snapshot.join(session, name));
        holders.splitFinished(split, snapshot);
    }

    private void scan(QuerySplit split, RowOutput output, JobContext job, Consumer<Session> preparation) {
        ChangeTrackers trackers = ChangeTrackers.in(job.scope());
        try (Session session = split.server.connect()) {
            preparation.accept(session);
            for (int i = 0; i < split.parts.size(); i++) {
                // A transaction that has no snapshot to keep need not hold the tables that it is done with.
                if (i > 0 && split.snapshot < 0) {
                    session.commit("read " + split.parts.get(i).source);
                }
                read(session, split.parts.get(i), trackers, output);
            }
        }
    }

    private void read(Session session, QuerySplit.Part part, ChangeTrackers trackers, RowOutput output) {
        Consumer<RowFilter> planned = filter -> scan(session, part, part.scan, shapes.get(part.shape), filter, output);
        Optional<ChangeTracker> tracker = trackers.of(part.table);
        if (tracker.isPresent()) {
            tracker.get()
                    .track(
                            part,
                            planned,
                            (query, shape, filter) -> scan(session, part, Scan.of(query), shape, filter, output),
                            output,
                            HeapShare.among(tasksAtOnce) / 2);
        } else {
            planned.accept(output::send);
        }
    }

    private void scan(
            Session session, QuerySplit.Part part, Scan scan, ResultShape shape, RowFilter filter, RowOutput output) {
        Dialect dialect = session.dialect();
        FetchSize fetchSize = shape.fetchSize(dialect.reads(), tasksAtOnce, maxRows);
        try {
            scan.map(query -> fetchSize.adaptQuery(session, query))
                    .run(
                            session,
                            fetchSize.rows(),
                            maxRows,
                            new ResultRows(part, shape, dialect.types(), fetchSize, filter, output));
        } catch (SQLException e) {
            throw dialect.errors().explain("read " + part.source, e);
        }
    }
}
