package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.value.BadValue;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Applies batches of changes to one table in one session's transactions. It does not commit. */
final class BatchRunner {
    private final Session session;
    private final TableLoad load;
    private final WriteStatements statements;
    private final Mapping<?>[] mappings;
    private final StatementRunner runner;

    BatchRunner(Session session, TableLoad load, Mapping<?>[] mappings, boolean locatesErrors) {
        this.session = session;
        this.load = load;
        this.mappings = mappings;
        statements = load.statements;
        runner = new StatementRunner(session, mappings, locatesErrors);
    }

    /** Returns the changes that have had no effect, with the reasons. */
    Map<Change, RowError> run(List<Change> changes) throws SQLException {
        acquireLock();
        return apply(changes);
    }

    /** Like {@link #run}, through the table's {@link ConflictResolver}. */
    Map<Change, RowError> resolve(List<Change> changes) throws SQLException {
        acquireLock();
        BatchRunner locating = new BatchRunner(session, load, mappings, true);
        try {
            requireNonNull(statements.resolver).apply(session, mappings, locating, changes);
        } finally {
            locating.close();
        }
        return Collections.emptyMap();
    }

    /** Like {@link #run}, in a transaction that has the lock. */
    Map<Change, RowError> apply(List<Change> changes) throws SQLException {
        Map<Change, RowError> unapplied = new HashMap<>();
        if (!statements.isUpsert()) {
            write(changes);
            return unapplied;
        }
        for (List<Change> run : statements.keepsOrder
                ? CondensedBatch.inRunsThatKeepTheirOrder(changes)
                : Collections.singletonList(changes)) {
            CondensedBatch batch = new CondensedBatch(run);
            delete(batch.deletes(), unapplied);
            write(batch.writes());
            for (Map.Entry<BitSet, List<Change>> group :
                    batch.updatesByAbsentColumns().entrySet()) {
                update(group.getKey(), group.getValue(), unapplied);
            }
        }
        return unapplied;
    }

    /** The bad rows of the first statement that has any, as far as the server can list them. The changes need no reordering. */
    Map<Change, RowError> screen(List<Change> changes) throws SQLException {
        if (!statements.isUpsert()) {
            return runner.tryEach(statements.write.get(0), changes);
        }
        acquireLock();
        CondensedBatch batch = new CondensedBatch(changes);
        for (RowStatement delete : statements.delete) {
            Map<Change, RowError> errors = runner.tryEach(delete, batch.deletes());
            if (!errors.isEmpty()) {
                return errors;
            }
        }
        Map<Change, RowError> errors = runner.tryEach(statements.write.get(0), batch.writes());
        return statements.write.size() == 1 || !errors.isEmpty()
                ? errors
                : runner.tryEach(statements.write.get(1), runner.run(statements.write.get(0), batch.writes()));
    }

    StatementRunner getStatementRunner() {
        return runner;
    }

    /** Follows each commit and rollback. */
    void releaseLock() throws SQLException {
        if (statements.lock != null) {
            statements.lock.release(session);
        }
    }

    /** Closes its prepared statements. The session stays open. */
    void close() throws SQLException {
        runner.close();
    }

    private void acquireLock() throws SQLException {
        if (statements.lock != null) {
            statements.lock.acquireAlone(session);
        }
    }

    private void delete(Collection<Change> deletes, Map<Change, RowError> unapplied) throws SQLException {
        List<Change> ineffective = Collections.emptyList();
        for (RowStatement step : statements.delete) {
            ineffective = runner.run(step, deletes);
        }
        if (statements.cascadeGuard != null) {
            Map<Change, RowError> blocked = statements.cascadeGuard.findBlocked(session, mappings, ineffective);
            if (!statements.defersConflicts) {
                RefusedRows.throwIfAny(blocked);
            }
            unapplied.putAll(blocked);
        }
        if (statements.verifier != null) {
            statements.verifier.verifyDeleted(
                    session,
                    mappings,
                    deletes.stream()
                            .filter(change -> !unapplied.containsKey(change))
                            .collect(toList()));
        }
    }

    private void write(Collection<Change> changes) throws SQLException {
        if (statements.beforeWrite != null) {
            runner.run(statements.beforeWrite, changes);
        }
        Collection<Change> pending = changes;
        for (RowStatement step : statements.write) {
            pending = runner.run(step, pending);
        }
        if (statements.checksRowCounts && !pending.isEmpty()) {
            throw StoredRowVerifier.createRowCountError(load.name, changes.size() - pending.size(), changes.size());
        }
        if (statements.verifier != null) {
            statements.verifier.verifyWritten(session, mappings, changes);
        }
        if (statements.outOfScopeQuery != null && !changes.isEmpty()) {
            requireInScope(statements.outOfScopeQuery, changes);
        }
    }

    /** Changes the other columns of rows that lack these. Such a row cannot be added, since its missing values are not known. */
    private void update(BitSet absent, List<Change> changes, Map<Change, RowError> unapplied) throws SQLException {
        PartialUpdate update = requireNonNull(statements.partialUpdate);
        if (update.preparation != null) {
            runner.run(update.preparation, changes);
        }
        // There may be any number of ways to lack columns, so this statement is not kept.
        Set<Change> unmatched = new HashSet<>(runner.runOnce(update.without(absent), changes));
        if (statements.verifier != null) {
            // A trigger may also skip the update of a row that exists.
            unmatched.removeAll(statements.verifier.findExisting(session, mappings, unmatched));
            statements.verifier.verifyWritten(
                    session,
                    mappings,
                    changes.stream()
                            .filter(change -> !unmatched.contains(change))
                            .collect(toList()));
        }
        RowError error = new RowError(
                new BadValue(
                        "the row lacks values for " + update.namesOf(absent)
                                + ", and the table has no row with this key that could supply them. Configure the source to send whole rows"),
                Violation.MISSING_ROW);
        unmatched.forEach(change -> unapplied.put(change, error));
    }

    private void requireInScope(String query, Collection<Change> changes) throws SQLException {
        TreeMap<Long, Change> changesByNumber = new TreeMap<>();
        changes.forEach(change ->
                changesByNumber.put((Long) requireNonNull(change.values[change.values.length - 1]), change));
        RowError error = new RowError(
                new BadValue(
                        "the row does not match overwriteWhere. Limit the reader to the same rows, as with its option where"),
                Violation.OTHER);
        Map<Change, RowError> errors = new LinkedHashMap<>();
        try (PreparedStatement statement = session.jdbc().prepareStatement(query)) {
            statement.setLong(1, changesByNumber.firstKey());
            statement.setLong(2, changesByNumber.lastKey());
            for (ResultSet row = statement.executeQuery(); row.next(); ) {
                errors.put(requireNonNull(changesByNumber.get(row.getLong(1))), error);
            }
        }
        RefusedRows.throwIfAny(errors);
    }
}
