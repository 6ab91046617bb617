package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Moves one staging table's rows into its target, in one attempt of the publishing transaction. Its methods are the phases, and
 * {@link StagedCommit} runs each phase for all tables before the next.
 */
final class TablePublisher {
    private static final String ALL_ROWS = "1 = 1";

    private final Session session;
    private final WriteDialect writes;
    private final StagingTable staging;
    private final TableMapping target;
    private final Dml dml;

    /** Its updated columns are those that may get a temporary value. */
    private final Dml temporaryDml;

    private final PublicationChecks checks;
    private final String action;

    /** Whether rows get temporary values, so that no constraint depends on the order in which the server works. */
    private final boolean usesTemporaryValues;

    private final ReferenceDetacher detacher;

    /** Whether existing rows are updated. An overwrite does that only where rows that stay may reference them. */
    private boolean merges;

    /** {@code forwardKeys} are the table's foreign keys to itself and to tables that are filled after it. */
    TablePublisher(
            Session session,
            StagingTable staging,
            List<ForeignKey> forwardKeys,
            boolean usesTemporaryValues,
            String action) {
        this.session = session;
        this.staging = staging;
        this.usesTemporaryValues = usesTemporaryValues;
        this.action = action;
        writes = session.dialect().writes();
        target = staging.target;
        dml = target.createDml();
        checks = new PublicationChecks(session, staging);
        // A temporary value must not move a row out of the scope.
        temporaryDml = dml.withoutUpdating(dml.columns.stream()
                .filter(WriteScope.createUsageTest(
                        target.scope.condition, session.dialect().syntax()))
                .collect(toList()));
        detacher = new ReferenceDetacher(temporaryDml, usesTemporaryValues ? forwardKeys : Collections.emptyList());
        merges = target.mode == WriteMode.UPSERT;
    }

    /** Has the server check the usual statements, so that it refuses one before the load and not after it. */
    static void checkStatements(Session session, StagingTable staging) {
        String action = "publish rows to " + staging.targetName();
        TablePublisher publisher = new TablePublisher(session, staging, Collections.emptyList(), false, action);
        List<String> statements = new ArrayList<>(publisher.buildWrites(staging.selectRows()));
        if (staging.target.mode == WriteMode.OVERWRITE || publisher.hasDeletes()) {
            statements.add(publisher.buildDelete(publisher.matchDeletedRows()));
        }
        statements.forEach(sql -> session.dialect().writes().check(session, action, sql));
        if (staging.target.scope.hasUserCondition) {
            session.dialect()
                    .writes()
                    .check(
                            session,
                            "test overwriteWhere on the job's rows. Write its columns without a schema",
                            staging.buildOutOfScopeQuery());
        }
    }

    /** Phase 1, for children first: deletes the rows that no remaining row can reference. The table keeps its grants and views. */
    void clear() {
        checks.requireNoKeyCollision();
        if (target.mode == WriteMode.OVERWRITE) {
            clearScope();
        } else if (hasDeletes() && target.constraints.incomingKeys.isEmpty()) {
            delete(dml.hasKeyIn(staging.selectDeletedKeys()));
        }
        if (merges && !target.getImmutableColumns().isEmpty() && target.canReinsertRows()) {
            delete(dml.hasKeyIn(
                    staging.selectRows(), WriteScope.negate(dml.hasIdenticalValues(target.getImmutableColumns()))));
        }
    }

    /** Phase 2: frees the references and the unique values of the rows that change or go. {@code connections} gives a session to read their keys. */
    void release(ConnectionFactory connections) {
        if (usesTemporaryValues && merges) {
            if (!detacher.isEmpty()) {
                execute(detacher.buildUpdate(dml.hasKeyIn(staging.selectRows())));
                if (prunes()) {
                    execute(detacher.buildUpdate(matchDeletedRows()));
                }
            }
            try {
                new StagedValueRelease(session, staging, temporaryDml)
                        .run(connections, prunes() ? matchDeletedRows() : "1 = 0");
            } catch (SQLException e) {
                throw session.failure(action, e);
            }
        }
    }

    /** Phase 3, for parents first. */
    void fill() {
        int rowCount = 0;
        for (String sql : buildWrites(
                detacher.isEmpty() ? staging.selectRows() : detacher.selectDetached(staging.selectRows()))) {
            rowCount = execute(sql);
        }
        checks.requireRowCount(rowCount);
    }

    /** Phase 4: gives the rows their real references. */
    void restoreReferences() {
        if (!detacher.isEmpty()) {
            execute(writes.updateFrom(dml, staging.selectRows()));
        }
    }

    /** Phase 5, for children first: deletes the rows that others have referenced until now. */
    void prune() {
        if (prunes()) {
            deleteUnreferenced(matchDeletedRows());
        }
    }

    /** Phase 6. */
    void verify() {
        checks.requireStored();
    }

    private void clearScope() {
        String scope = matchDeletedRows();
        // The server reports a key without an action by itself, and its child table may not be readable.
        boolean isReferenced = target.constraints.incomingKeys.stream()
                .anyMatch(key -> (usesTemporaryValues || key.onDelete != ForeignKey.Action.RESTRICT)
                        && checks.isReferenced(key, scope));
        merges = (isReferenced || target.constraints.mayHaveHiddenKeys) && checks.hasKeyInEachRow();
        if (merges || (usesTemporaryValues && !dml.key.isEmpty())) {
            checks.requireKeysInScope();
        }
        if (!merges) {
            if (!detacher.isEmpty()) {
                execute(detacher.buildUpdate(scope));
            }
            deleteUnreferenced(scope);
        } else if (!isReferenced) {
            resetUnwrittenColumns(scope);
        }
    }

    /** Gives the rows the defaults that an insert would give them, except in the columns that other rows may reference. */
    private void resetUnwrittenColumns(String scope) {
        List<TableColumn> columns = target.table.columns().stream()
                .filter(column ->
                        !target.writes(column) && !column.isGenerated() && !column.isNumbered() && !column.isRequired())
                .filter(column -> target.table.uniqueKeys().stream().noneMatch(key -> key.contains(column)))
                .collect(toList());
        if (!columns.isEmpty() && target.constraints.triggers.isEmpty()) {
            execute("UPDATE " + dml.reference + " SET " + Dml.assign(columns, "", column -> "DEFAULT") + " WHERE "
                    + scope);
        }
    }

    private void deleteUnreferenced(String condition) {
        // InnoDB cannot delete a row that references itself. The checks here then replace the server's, if they know
        // all keys.
        boolean skipsServerChecks =
                detacher.referencesOwnRow() && !target.config.allowCascade && !target.constraints.mayHaveHiddenKeys;
        for (ForeignKey key : target.constraints.incomingKeys) {
            if (skipsServerChecks || (key.onDelete != ForeignKey.Action.RESTRICT && !target.config.allowCascade)) {
                checks.requireUnreferenced(key, condition);
            }
        }
        if (skipsServerChecks) {
            writes.setForeignKeyChecks(session, false);
        }
        delete(condition);
        if (skipsServerChecks) {
            writes.setForeignKeyChecks(session, true);
        }
    }

    private void delete(String condition) {
        execute(buildDelete(condition));
        checks.requireDeleted(condition);
    }

    private String buildDelete(String condition) {
        return "DELETE FROM " + dml.reference + (condition.equals(ALL_ROWS) ? "" : " WHERE " + condition);
    }

    private List<String> buildWrites(String rows) {
        return merges
                ? writes.mergeFrom(dml, rows, target.unfilled())
                : Collections.singletonList(dml.insertFrom(rows));
    }

    /** The condition for the target's rows that the job deletes, and does not update in place. */
    private String matchDeletedRows() {
        if (target.mode == WriteMode.UPSERT) {
            return dml.hasKeyIn(staging.selectRemovedKeys());
        }
        String scope = target.scope.condition.isEmpty() ? ALL_ROWS : target.scope.condition;
        return merges ? scope + " AND NOT " + dml.hasKeyIn(staging.selectRows()) : scope;
    }

    private boolean hasDeletes() {
        return target.deletes && target.mode == WriteMode.UPSERT;
    }

    private boolean prunes() {
        return target.mode == WriteMode.OVERWRITE ? merges : hasDeletes() && !target.constraints.incomingKeys.isEmpty();
    }

    /** Returns the number of affected rows, which is negative if the driver cannot give it. */
    private int execute(String sql) {
        try (Statement statement = session.jdbc().createStatement()) {
            return statement.executeUpdate(sql);
        } catch (SQLException e) {
            throw session.failure(action, e);
        }
    }
}
