package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.joining;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.spi.SourceInfo;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a task runs for the changes of one table, and how it checks the result. Its factories fill it before tasks get it. */
final class WriteStatements implements Serializable {
    /** Each gets the rows for which the one before it has touched none. */
    final List<RowStatement> write;

    List<RowStatement> delete = Collections.emptyList();

    /** Null unless the job upserts. */
    @Nullable
    PartialUpdate partialUpdate;

    /** Runs for each row before {@link #write}, if set. */
    @Nullable
    RowStatement beforeWrite;

    /** What each batch acquires first, if tasks must not write at the same time. */
    @Nullable
    TargetLock lock;

    /** Whether only the server knows which keys are equal, so that no change may overtake another. */
    boolean keepsOrder;

    /** False if a deferred change could overtake a later one whose key only the server knows to be equal. */
    boolean defersConflicts = true;

    /** Whether the job itself may supply a missing parent, or replace a change that lacks one. */
    private boolean defersForeignKeyViolations;

    /** Whether the server must report one affected row for each written row. */
    boolean checksRowCounts;

    /** Null if the row counts show that the rows are stored as they were sent. */
    @Nullable
    StoredRowVerifier verifier;

    /** Null if {@link #delete} needs no protection against cascades. */
    @Nullable
    CascadeGuard cascadeGuard;

    /** Null if no conflict between rows can be resolved by reordering, as in a staging table. */
    @Nullable
    ConflictResolver resolver;

    /** Selects the row numbers between two parameters of the staged rows that do not match {@code overwriteWhere}. */
    @Nullable
    String outOfScopeQuery;

    WriteStatements(List<RowStatement> write) {
        this.write = write;
    }

    /** The statements with which several tasks write straight to the table. */
    static WriteStatements forTarget(Session session, TableMapping target, ConnectionFactory connections) {
        WriteDialect writes = session.dialect().writes();
        // An existing row keeps its key's text, so that a collision shows when the row is read back.
        Dml dml = target.createDml().withoutUpdating(target.inexactKeyColumns);
        boolean upserts = target.mode == WriteMode.UPSERT;
        boolean merges = upserts && !writes.takesUpsert(session, target);
        WriteStatements statements = new WriteStatements(
                merges
                        ? writes.merge(session, dml)
                        : Collections.singletonList(upserts ? writes.upsert(dml) : writes.insert(session, dml)));
        boolean hasSelfReference = !target.constraints.getSelfReferencingKeys().isEmpty();
        boolean repeatsKeys =
                target.source.has(SourceInfo.Trait.HISTORY) || target.source.has(SourceInfo.Trait.CHANGES);
        statements.defersForeignKeyViolations = hasSelfReference || (upserts && repeatsKeys);
        if (upserts || hasSelfReference) {
            statements.resolver = new ConflictResolver(target, dml);
        }
        statements.addChecks(target, dml);
        if (upserts) {
            statements.cascadeGuard = CascadeGuard.create(target, dml);
            statements.addChanges(
                    target,
                    PartialUpdate.inPlace(dml),
                    statements.cascadeGuard == null ? dml.delete() : statements.cascadeGuard.guardedDelete);
            statements.defersConflicts = !statements.keepsOrder || !(repeatsKeys || target.mayDeferDeletes());
            statements.lock = needsLock(target, merges) ? connections.lockOn(target.table.name()) : null;
        }
        return statements;
    }

    /** Two tasks could merge one new key and both insert it, or one could add a child to a row that the other deletes. */
    private static boolean needsLock(TableMapping target, boolean merges) {
        boolean mergesInParallel = target.hasUniqueKey()
                && !target.source.schema().key().isEmpty()
                && target.table.name().dialect().writes().mergesInParallel();
        return (merges && !mergesInParallel)
                || (target.deletes
                        && !target.constraints.getSelfReferencingKeys().isEmpty());
    }

    private void addChecks(TableMapping target, Dml dml) {
        boolean upserts = target.mode == WriteMode.UPSERT;
        List<TableColumn> immutableColumns = upserts ? target.getImmutableColumns() : Collections.emptyList();
        if (!immutableColumns.isEmpty() && target.canReinsertRows()) {
            beforeWrite = dml.deleteIf(
                    immutableColumns.stream()
                            .map(column -> column.quoted() + " = ?")
                            .collect(joining(" AND ", " AND NOT (", ")")),
                    immutableColumns);
        }
        boolean mayKeepOldValues = !immutableColumns.isEmpty() && beforeWrite == null;
        boolean comparesValues = target.mayAlterRows() && !dml.key.isEmpty();
        if (comparesValues || mayKeepOldValues || !target.inexactKeyColumns.isEmpty()) {
            verifier = new StoredRowVerifier(target, comparesValues);
        }
        // With no column to update, an upsert of an existing key affects no row.
        checksRowCounts = verifier == null && !target.config.allowTriggerChanges && !(upserts && dml.updated.isEmpty());
    }

    /** Adds what an upsert needs for deletes and for rows with absent values. */
    void addChanges(TableMapping target, PartialUpdate update, RowStatement... deleteSteps) {
        partialUpdate = update;
        delete = Arrays.asList(deleteSteps);
        keepsOrder = target.key.stream()
                .anyMatch(column -> column.type().isCollated() && !target.inexactKeyColumns.contains(column));
    }

    /** A single task needs no lock. */
    WriteStatements forTasks(int taskCount) {
        if (taskCount == 1) {
            lock = null;
        }
        return this;
    }

    /** Running a batch of upserts twice gives the same table as running it once. */
    boolean isUpsert() {
        return partialUpdate != null;
    }

    /** Whether a later change of the job may remove the cause of this error. */
    boolean canDefer(RowError error) {
        if (!defersConflicts) {
            return false;
        }
        return error.violation == Violation.FOREIGN_KEY
                ? defersForeignKeyViolations
                : isUpsert() && error.violation != Violation.OTHER;
    }
}
