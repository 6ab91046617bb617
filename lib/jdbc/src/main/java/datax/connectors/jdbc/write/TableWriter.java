package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.row.Row;
import datax.connectors.row.value.BadValue;
import datax.connectors.spi.HeapShare;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.RowInput;
import datax.connectors.spi.RowWriter;
import datax.connectors.spi.TableCache;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Writes a task's rows into their tables, a batch at a time and over one connection. */
final class TableWriter implements RowWriter {
    /** Larger batches save round trips, but each garbage collection copies their rows. That pays only where commits are slow. */
    private static final int USUAL_ROWS = 8192;

    private static final int ROWS_FOR_SLOW_COMMITS = 32_768;

    /** Ordinary rows take about this many bytes of the heap for each byte that is sent. */
    private static final int MEMORY_PER_SENT_BYTE = 8;

    private final int id;
    private final int taskCount;
    final ConnectionFactory connections;
    /** By their positions among the reader's. One that has no rows may be left out. */
    private final Map<Integer, TableLoad> tables;

    final boolean staged;

    /** Null where the job leaves it open. */
    private final @Nullable Integer batchRows;

    private final int batchBytes;

    /** {@code taskCount} tasks of the job have a writer with this {@code id}. */
    TableWriter(
            int id, int taskCount, ConnectionFactory connections, Map<Integer, TableLoad> tables, WriterConfig config) {
        this.id = id;
        this.taskCount = taskCount;
        this.connections = connections;
        this.tables = tables;
        staged = config.staged;
        batchRows = config.batchRows.orElse(null);
        batchBytes = config.batchBytes;
    }

    @Override
    public void write(RowInput rows, JobContext job) {
        TableCache<RowMapping.Converter> converters =
                new TableCache<>(table -> load(table).rowMapping.newConverter(job.zone()));
        OpenSessions sessions = job.scope().shared(OpenSessions.class, OpenSessions::new);
        DeferredChanges deferred = new DeferredChanges(rows);
        try (BackgroundCommitter committer = new BackgroundCommitter(
                new BatchCommitter(this, () -> connectionsFor(job), sessions, job.zone(), deferred))) {
            ChangeBatch batch = newBatch(committer, job);
            for (Row row = rows.next(); row != null; row = rows.next()) {
                try {
                    Change change = converters.get(row.origin().table()).convert(row);
                    if (!batch.accepts(change)) {
                        committer.submit(batch.take(), job.scope().heapShare());
                    }
                    batch.add(change);
                    committer.logInEarly();
                } catch (BadValue e) {
                    // Bad rows are reported in their order, and the job fails on the first.
                    committer.await();
                    rows.reject(row, e);
                }
                if (batch.isFull()) {
                    committer.submit(batch.take(), job.scope().heapShare());
                }
                committer.throwIfFailed();
            }
            committer.submit(batch.take(), job.scope().heapShare());
            committer.await();
            boolean isHandedOver = !job.isDistributed()
                    && DeferredChangePool.get(job.scope()).tryHandOver(id, taskCount, deferred, HeapShare.among(1));
            if (!isHandedOver && deferred.size() > 0) {
                committer.resolveDeferred();
            }
        }
    }

    /** One batch is collected while another is stored. Where commits are slow, each may take the task's whole share. */
    private ChangeBatch newBatch(BackgroundCommitter committer, JobContext job) {
        IntSupplier byCommitTime = () -> committer.commitsAreSlow() ? ROWS_FOR_SLOW_COMMITS : USUAL_ROWS;
        Integer chosen = batchRows;
        return new ChangeBatch(
                chosen == null ? byCommitTime : () -> chosen,
                batchBytes,
                () -> job.scope().heapShare() / (committer.commitsAreSlow() ? 1 : 2));
    }

    private ConnectionFactory connectionsFor(JobContext job) {
        return connections.forBatches(Math.min(batchBytes, job.scope().heapShare() / MEMORY_PER_SENT_BYTE));
    }

    TableLoad load(int table) {
        return requireNonNull(tables.get(table));
    }

    /** Those by which its tasks take turns. */
    List<TargetLock> locks() {
        return tables.values().stream()
                .map(table -> table.statements.lock)
                .filter(Objects::nonNull)
                .collect(toList());
    }

    /** A job that publishes all or nothing never publishes a row twice, whatever the user accepts. */
    @Override
    public boolean canRerun(boolean duplicatesAccepted) {
        return tables.values().stream().allMatch(table -> table.statements.isUpsert())
                || (duplicatesAccepted && !staged);
    }
}
