package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.ServerErrors;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.SqlError;
import datax.connectors.row.value.JobZone;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits a task's batches, each good row once, through bad rows, lock conflicts and lost connections. */
final class BatchCommitter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BatchCommitter.class);
    private static final int MIN_DEFERRED_COUNT_TO_LOG = 1000;
    private static final long SLOW_COMMIT_NANOS = TimeUnit.MILLISECONDS.toNanos(10);

    /** Deferred changes are tried again as long as each pass stores at least one in so many. */
    private static final int MIN_PROGRESS_DIVISOR = 10;

    /** A rejected change keeps its row's old values, which may block the next one. This bounds such a chain. */
    private static final int MAX_RESOLVE_ATTEMPTS = 20;

    /** The work of one transaction. It returns the changes that have had no effect. */
    private interface Transaction {
        Map<Change, RowError> run(BatchRunner batchRunner, List<Change> changes) throws SQLException;
    }

    private final TableWriter writer;

    /** Asked at each login, since the share of the heap depends on the tasks that run then. */
    private final Supplier<ConnectionFactory> connectionsForBatches;

    private final OpenSessions sessions;

    private final JobZone zone;
    private final DeferredChanges deferred;
    private final Dialect dialect;
    private final ServerErrors errors;
    private volatile @Nullable Session session;
    private volatile long requestsSince = System.nanoTime();

    /** Zero before the first commit. */
    private volatile long quickestCommitNanos;
    /** The position of the table whose changes are being stored. */
    private int table;
    /** For that table, and this session. */
    private @Nullable BatchRunner runner;

    BatchCommitter(
            TableWriter writer,
            Supplier<ConnectionFactory> connectionsForBatches,
            OpenSessions sessions,
            JobZone zone,
            DeferredChanges deferred) {
        this.deferred = deferred;
        this.sessions = sessions;
        this.writer = writer;
        this.connectionsForBatches = connectionsForBatches;

        this.zone = zone;
        dialect = writer.connections.dialect();
        errors = dialect.errors();
    }

    /** Returns when each change is committed, rejected or deferred. The deferred ones then take at most {@code maxDeferredBytes}. */
    void store(List<Change> batch, long maxDeferredBytes) {
        forEachTable(batch, this::storeInTable);
        if (deferred.getByteSize() > maxDeferredBytes) {
            retryDeferred();
            deferred.rejectOldest(maxDeferredBytes / 2);
        }
    }

    /** For the end of the rows. Returns when each deferred change is committed or rejected. */
    void resolveDeferred() {
        if (deferred.size() >= MIN_DEFERRED_COUNT_TO_LOG) {
            LOG.info(
                    "{} rows conflict with other rows, and are tried again. With \"delivery\": \"atomic\", that is faster.",
                    deferred.size());
        }
        retryDeferred();
        forEachTable(deferred.listChanges(), this::resolveInTable);
        deferred.rejectAll();
    }

    /** A chain of rows that each wait for the next is stored in one pass in reverse order. */
    private void retryDeferred() {
        int previousSize;
        boolean isReversed = true;
        do {
            previousSize = deferred.size();
            List<Change> changes = deferred.listChanges();
            if (isReversed) {
                Collections.reverse(changes);
            }
            forEachTable(changes, this::storeInTable);
            isReversed = !isReversed;
        } while (deferred.size() > 0 && (previousSize - deferred.size()) * MIN_PROGRESS_DIVISOR >= previousSize);
    }

    private void resolveInTable(List<Change> changes) {
        for (int attempt = 0;
                attempt < MAX_RESOLVE_ATTEMPTS && target().statements.resolver != null && !changes.isEmpty();
                attempt++) {
            SQLException failure = tryCommit(changes, BatchRunner::resolve);
            if (!(failure instanceof RefusedRows) || !changes.removeIf(((RefusedRows) failure).errors::containsKey)) {
                return;
            }
            ((RefusedRows) failure).errors.forEach((change, error) -> deferred.reject(change, error.reason));
        }
    }

    private void forEachTable(List<Change> changes, Consumer<List<Change>> action) {
        changes.stream()
                .collect(Collectors.groupingBy(
                        change -> change.row.origin().table(),
                        LinkedHashMap::new,
                        Collectors.toCollection(ArrayList::new)))
                .forEach((tableIndex, tableChanges) -> {
                    turnTo(tableIndex);
                    action.accept(tableChanges);
                });
    }

    /** A session keeps the statements of one table only, since a job may have thousands. */
    private void turnTo(int next) {
        if (next != table && runner != null) {
            try {
                runner.close();
            } catch (SQLException e) {
                close();
            }
            runner = null;
        }
        table = next;
    }

    private TableLoad target() {
        return writer.load(table);
    }

    private void storeInTable(List<Change> batch) {
        List<Change> pending = new ArrayList<>(batch);
        while (!pending.isEmpty()) {
            SQLException failure = tryCommit(pending, BatchRunner::run);
            if (failure == null) {
                return;
            }
            if (target().statements.isUpsert()) {
                // The failure may come from how the batch was condensed, and each refused row would uncover another.
                List<List<Change>> runs = CondensedBatch.inRunsThatKeepTheirOrder(pending);
                if (runs.size() > 1) {
                    runs.forEach(this::storeInTable);
                    return;
                }
            }
            Map<Change, RowError> rowErrors = findRowErrors(failure, pending);
            if (rowErrors.isEmpty()) {
                // Halving finds a bad row in a dozen round trips, where going row by row would take thousands.
                storeInTable(pending.subList(0, pending.size() / 2));
                storeInTable(pending.subList(pending.size() / 2, pending.size()));
                return;
            }
            pending.removeIf(rowErrors::containsKey);
            rowErrors.forEach(this::deferOrReject);
        }
    }

    private void deferOrReject(Change change, RowError error) {
        if (target().statements.canDefer(error)) {
            deferred.defer(change, error);
        } else if (error.violation != Violation.UNIQUE_KEY
                || target().statements.isUpsert()) {
            deferred.reject(change, error.reason);
        } else {
            deferred.reject(
                    change,
                    error.reason.withAdvice((writer.staged
                                    ? "The source has two rows with this key. To keep the last one"
                                    : "To update the row that has this key")
                            + ", set \"writeMode\": \"upsert\""));
        }
    }

    /**
     * For another thread to call now and then. A driver's own limit holds only while it waits for an answer, and not while it sends
     * to a server that has stopped listening. The batch then fails as if its connection were lost.
     */
    void abortIfStuck() {
        Session current = session;
        if (current != null
                && System.nanoTime() - requestsSince
                        > writer.connections.longestBatch().toNanos()) {
            requestsSince = System.nanoTime();
            current.abort();
        }
    }

    /** Empty where the server has not said which changes it refuses. */
    private Map<Change, RowError> findRowErrors(SQLException failure, List<Change> changes) {
        if (failure instanceof RefusedRows && !((RefusedRows) failure).errors.isEmpty()) {
            return ((RefusedRows) failure).errors;
        }
        if (changes.size() == 1) {
            return Collections.singletonMap(changes.get(0), RowError.fromServer(dialect, failure));
        }
        if (session == null || !dialect.writes().screening().isPresent()) {
            return Collections.emptyMap();
        }
        try {
            requestsSince = System.nanoTime();
            return requireNonNull(runner).screen(changes);
        } catch (SQLException e) {
            // Halving finds the same rows, and meets this error again if it lasts.
            return Collections.emptyMap();
        } finally {
            rollBack();
        }
    }

    /** Null once the changes are committed. After an error about their data, none of them is. */
    private @Nullable SQLException tryCommit(List<Change> changes, Transaction transaction) {
        Retries retries = new Retries(errors);
        while (true) {
            requestsSince = System.nanoTime();
            boolean committing = false;
            try {
                Connection connection = connection(retries);
                Map<Change, RowError> unapplied = transaction.run(requireNonNull(runner), changes);
                committing = true;
                commit(connection);
                releaseLock();
                deferred.recordCommit(changes, unapplied);
                return null;
            } catch (SQLException e) {
                if (e instanceof RefusedRows || errors.kindOf(e) == SqlError.DATA) {
                    rollBack();
                    return e;
                }
                retries.pauseOrThrow(recoverable(e, committing, changes.size()));
            }
        }
    }

    private void commit(Connection connection) throws SQLException {
        long start = System.nanoTime();
        connection.commit();
        long nanos = System.nanoTime() - start;
        quickestCommitNanos = quickestCommitNanos == 0 ? nanos : Math.min(quickestCommitNanos, nanos);
    }

    /** True where the server is far away, or its disk is slow. Any thread may ask. */
    boolean commitsAreSlow() {
        return quickestCommitNanos >= SLOW_COMMIT_NANOS;
    }

    /** The failure, if trying again can neither double nor lose a row. Otherwise it is thrown. */
    private ConnectorException recoverable(SQLException error, boolean committing, int batchSize) {
        String action = "write to " + target().name;
        // Only the session can name the user who lacks a privilege.
        ConnectorException failure = session != null && errors.kindOf(error) == SqlError.PRIVILEGE
                ? session.failure(action, error)
                : errors.explain(action, error);
        boolean inDoubt = committing && errors.leavesCommitInDoubt(error);
        if (errors.kindOf(error) == SqlError.CONTENTION && !inDoubt) {
            rollBack();
            return failure;
        }
        if (errors.kindOf(error) != SqlError.CONNECTION && !inDoubt) {
            throw failure;
        }
        close();
        if (inDoubt && !target().statements.isUpsert()) {
            throw ErrorCode.IN_DOUBT.error(
                    "A commit was sent, and its answer never came or left the outcome open: " + errors.textOf(error)
                            + ". "
                            + (writer.staged
                                    ? target().name
                                            + " is unchanged, since the rows were only written to a staging table. Run the job again."
                                    : "The last " + batchSize + " row(s) may or may not be in " + target().name
                                            + ", so they are not sent again. Remove the job's rows"
                                            + " before a rerun, or use writeMode \"upsert\" or delivery \"atomic\"."),
                    error);
        }
        return failure;
    }

    /** The good rows of a failed batch are written, and would be written again. */
    private void rollBack() {
        try {
            dialect.writes().rollBack(requireNonNull(session));
            releaseLock();
        } catch (SQLException e) {
            // The server rolls back a session that ends.
            close();
        }
    }

    private void releaseLock() {
        try {
            requireNonNull(runner).releaseLock();
        } catch (SQLException e) {
            // A session that ends gives its locks back.
            close();
        }
    }

    /** Opens the session now, so that the first batch does not wait for it. */
    void logIn() {
        logIn(new Retries(errors));
    }

    private Session logIn(Retries retries) {
        while (session == null) {
            try {
                session = sessions.open(connectionsForBatches.get());
            } catch (ConnectorException e) {
                if (e.code() != ErrorCode.CONNECTION) {
                    throw e;
                }
                retries.pauseOrThrow(e);
            }
        }
        return session;
    }

    private Connection connection(Retries retries) {
        Session current = logIn(retries);
        if (runner == null) {
            runner = new BatchRunner(current, target(), target().rowMapping.newConverter(zone).mappings, false);
        }
        return current.jdbc();
    }

    @Override
    public void close() {
        if (session != null) {
            sessions.release(session);
            session = null;
            runner = null;
        }
    }
}
