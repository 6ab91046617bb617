package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.joining;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The queries that compare a staging table with its target in the transaction that publishes it. A failure leaves all tables unchanged. */
final class PublicationChecks {
    private final Session session;
    private final StagingTable staging;
    private final TableMapping target;
    private final Dml dml;

    PublicationChecks(Session session, StagingTable staging) {
        this.session = session;
        this.staging = staging;
        target = staging.target;
        dml = target.createDml();
    }

    /** Fails if the target takes a staged key for another staged key, or for the key of a row that stays. */
    void requireNoKeyCollision() {
        if (target.inexactKeyColumns.isEmpty()) {
            return;
        }
        String keptRows = "SELECT " + TableColumn.listOf(dml.key) + " FROM " + dml.reference
                + (target.deletes ? " WHERE NOT " + dml.hasKeyIn(staging.selectDeletedKeys()) : "");
        WriteDialect writes = session.dialect().writes();
        String isEqual = dml.key.stream()
                .map(column -> "A." + column.quoted() + " = B." + column.quoted())
                .collect(joining(" AND "));
        String isIdentical = target.inexactKeyColumns.stream()
                .map(column -> writes.isIdentical(column.type(), "A." + column.quoted(), "B." + column.quoted()))
                .collect(joining(" AND "));
        for (String otherRows : Arrays.asList(staging.selectRows(), keptRows)) {
            findRow("SELECT " + listKey("A.") + ", " + listKey("B.") + " FROM (" + otherRows + ") A, ("
                            + staging.selectRows() + ") B WHERE " + isEqual + " AND NOT (" + isIdentical + ")")
                    .ifPresent(keys -> {
                        throw createError(StoredRowVerifier.describeCollision(
                                        dml.table,
                                        describeKey(keys),
                                        describeKey(keys.subList(dml.key.size(), keys.size())))
                                + ".");
                    });
        }
    }

    /** Fails if a staged row has the key of a row that the job must not change. */
    void requireKeysInScope() {
        if (!target.scope.condition.isEmpty()) {
            findTargetKey(WriteScope.negate(target.scope.condition) + " AND " + dml.hasKeyIn(staging.selectRows()))
                    .ifPresent(key -> {
                        throw createError(
                                dml.table + " has the key " + key + " in a row that does not match the condition "
                                        + target.scope.condition
                                        + ", and the source has it too. Widen overwriteWhere, or use \"writeMode\": \"upsert\".");
                    });
        }
    }

    /** Whether a row that does not go references one of the target's rows that match {@code deletedRows}. */
    boolean isReferenced(ForeignKey key, String deletedRows) {
        String childRows = key.isSelfReferencing()
                ? dml.reference + " WHERE " + WriteScope.negate(deletedRows)
                : key.childReference;
        Syntax syntax = session.dialect().syntax();
        return findRow("SELECT 1 FROM (SELECT "
                        + key.childColumns.stream().map(syntax::quote).collect(joining(", ")) + " FROM " + childRows
                        + ") C, (SELECT "
                        + key.parentColumns.stream().map(syntax::quote).collect(joining(", ")) + " FROM "
                        + dml.reference + " WHERE " + deletedRows + ") P WHERE " + key.buildJoinCondition("C", "P"))
                .isPresent();
    }

    void requireUnreferenced(ForeignKey key, String deletedRows) {
        if (isReferenced(key, deletedRows)) {
            throw createError(
                    key.onDelete == ForeignKey.Action.RESTRICT
                            ? "The job deletes a row of " + dml.table + " that " + key + " still references."
                            : "In " + dml.table + ", " + CascadeGuard.describeCascade(key) + ".");
        }
    }

    /** Whether each staged row has a key by which it can be merged into the target. */
    boolean hasKeyInEachRow() {
        return !dml.key.isEmpty()
                && !findRow("SELECT 1 FROM " + dml.asSource(staging.selectRows()) + " WHERE NOT (" + hasKey() + ")")
                        .isPresent();
    }

    /** Fails if a trigger has kept a row that matches {@code deletedRows}. */
    void requireDeleted(String deletedRows) {
        if (target.mayAlterRows()
                && !target.constraints.isUnreadable
                && findRow("SELECT 1 FROM " + dml.reference + " WHERE " + deletedRows)
                        .isPresent()) {
            throw createError(dml.table + " still has a row that the job deleted." + StoredRowVerifier.TRIGGER_ADVICE);
        }
    }

    /** Fails if a trigger has discarded rows of an insert. Rows that have a key are left to {@link #requireStored}. */
    void requireRowCount(long insertedCount) {
        if (target.mayAlterRows() && dml.key.isEmpty() && insertedCount >= 0) {
            long stagedCount = session.count("count the staged rows", Sql.of("SELECT COUNT(*) FROM " + staging.name));
            if (insertedCount < stagedCount) {
                throw StoredRowVerifier.createRowCountError(dml.table, insertedCount, stagedCount);
            }
        }
    }

    /** Fails unless the target has each staged row, where something may have stored other values. */
    void requireStored() {
        List<TableColumn> columns = target.mayAlterRows() ? dml.columns : target.getImmutableColumns();
        if (dml.key.isEmpty() || columns.isEmpty() || !findUnstoredKey(columns).isPresent()) {
            return;
        }
        findUnstoredKey(dml.key).ifPresent(key -> {
            throw createError(dml.table + " has no row with the key " + key + " after that row was written."
                    + StoredRowVerifier.TRIGGER_ADVICE);
        });
        for (TableColumn column : columns) {
            findUnstoredKey(Collections.singletonList(column)).ifPresent(key -> {
                throw createError(StoredRowVerifier.describeChangedValue(
                        dml.table, column, key, target.getImmutableColumns().contains(column)));
            });
        }
        throw createError(dml.table + " has stored other rows than the job wrote." + StoredRowVerifier.TRIGGER_ADVICE);
    }

    private Optional<String> findUnstoredKey(List<TableColumn> comparedColumns) {
        return findRow("SELECT " + Dml.listOf(dml.key, dml::ofSource) + " FROM " + dml.asSource(staging.selectRows())
                        + " WHERE " + hasKey() + " AND NOT EXISTS (SELECT 1 FROM " + dml.reference + " WHERE "
                        + dml.sameKey() + " AND " + dml.hasIdenticalValues(comparedColumns) + ")")
                .map(this::describeKey);
    }

    private Optional<String> findTargetKey(String condition) {
        return findRow("SELECT " + listKey("") + " FROM " + dml.reference + " WHERE " + condition)
                .map(this::describeKey);
    }

    /** The first row as text. */
    private Optional<List<@Nullable Object>> findRow(String query) {
        return session
                .query(
                        "check the job's rows for " + dml.table + ", so the table is unchanged",
                        Sql.of(query + " LIMIT 1"),
                        row -> {
                            List<@Nullable Object> texts = new ArrayList<>();
                            for (int i = 1; i <= row.getMetaData().getColumnCount(); i++) {
                                texts.add(row.getString(i));
                            }
                            return texts;
                        })
                .stream()
                .findFirst();
    }

    private String hasKey() {
        return dml.key.stream()
                .map(column -> dml.ofSource(column) + " IS NOT NULL")
                .collect(joining(" AND "));
    }

    private String listKey(String qualifier) {
        return Dml.listOf(dml.key, column -> qualifier + column.quoted());
    }

    private String describeKey(List<@Nullable Object> values) {
        return RowNormalizer.describe(dml.key, values.subList(0, dml.key.size()));
    }

    private static ConnectorException createError(String message) {
        return ErrorCode.REFUSED.error(message + " No rows were published.");
    }
}
