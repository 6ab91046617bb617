package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.joining;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Holds a target's new rows until the job has succeeded. */
final class StagingTable {
    final TableName name;
    final TableMapping target;
    final @Nullable RowTag tag;

    private final WriteDialect writes;
    private final List<TableColumn> key;
    private final TableColumn tagColumn;

    /** In an upsert, a key may have two rows here: one that deletes it, and one that writes it anew. */
    private final TableColumn deleteFlag;

    StagingTable(TableName name, TableMapping target) {
        this.name = name;
        this.target = target;
        writes = name.dialect().writes();
        key = target.getRowIdentifier();
        deleteFlag = TableColumn.of("DATAX$DELETES", name.dialect().types().holding(FieldType.of(Kind.SHORT)), false);
        tagColumn = RowTag.createColumn(name.dialect());
        boolean needsRowNumber = target.scope.hasUserCondition || (!hasPrimaryKey() && writes.mayRequirePrimaryKey());
        tag = !target.inexactKeyColumns.isEmpty() ? RowTag.KEY_HASH : needsRowNumber ? RowTag.ROW_NUMBER : null;
    }

    /** It has the target's key, so that a key that the job sends twice is found row by row, and not when publishing. */
    String ddl(Session session) {
        List<TableColumn> columns = new ArrayList<>();
        for (TableColumn column : target.mapping.columns) {
            columns.add(TableColumn.of(
                    column.name(),
                    standIn(column).map(KeyStandIn::type).orElse(column.type()),
                    !(hasPrimaryKey() && key.contains(column))));
        }
        List<TableColumn> rowKey = new ArrayList<>(key);
        if (tag != null) {
            columns.add(tagColumn);
        }
        if (tag == RowTag.KEY_HASH) {
            rowKey.add(tagColumn);
        }
        if (isUpsert()) {
            columns.add(deleteFlag);
            rowKey.add(deleteFlag);
        }
        List<String> elements =
                columns.stream().map(TableColumn::definition).collect(Collectors.toCollection(ArrayList::new));
        if (!rowKey.isEmpty()) {
            elements.add((hasPrimaryKey() ? "PRIMARY KEY (" : "UNIQUE (") + TableColumn.listOf(rowKey) + ")");
        }
        if (tag == RowTag.ROW_NUMBER) {
            elements.add((hasPrimaryKey() ? "UNIQUE (" : "PRIMARY KEY (") + tagColumn.quoted() + ")");
        }
        return writes.createTable(
                session,
                new Table(name, Table.Kind.TABLE, columns, Collections.emptyList()),
                String.join(", ", elements));
    }

    /** The statements with which tasks fill it. */
    WriteStatements createStatements(Session session) {
        List<TableColumn> tags = tag == null ? Collections.emptyList() : Collections.singletonList(tagColumn);
        Dml dml = new Dml(
                name,
                Dml.concat(target.mapping.columns, tags),
                isUpsert() ? Dml.concat(key, tags) : Collections.emptyList());
        if (!isUpsert()) {
            WriteStatements statements = new WriteStatements(Collections.singletonList(writes.insert(session, dml)));
            statements.outOfScopeQuery = target.scope.hasUserCondition ? buildOutOfScopeQuery() : null;
            return statements;
        }
        // A row with absent values starts from the target's, unless the job has written or deleted its key already.
        RowStatement copy = dml.copyIfMissing(target.createDml(), this::toStagedType, deleteFlag, 0);
        Dml written = dml.flagged(deleteFlag, 0);
        WriteStatements statements = new WriteStatements(Collections.singletonList(writes.upsert(written)));
        statements.addChanges(
                target,
                new PartialUpdate(written, copy),
                dml.delete(),
                writes.upsert(dml.keyOnly().flagged(deleteFlag, 1)));
        return statements;
    }

    TableName targetName() {
        return target.table.name();
    }

    /** A query for the rows to write, in the target's types. */
    String selectRows() {
        return select(target.mapping.columns) + (isUpsert() ? " WHERE " + deleteFlag.quoted() + " = 0" : "");
    }

    /** A query for the keys that an upsert deletes, even if it writes them anew. */
    String selectDeletedKeys() {
        return select(key) + " WHERE " + deleteFlag.quoted() + " = 1";
    }

    /** A query for the keys that an upsert deletes, and does not write anew. */
    String selectRemovedKeys() {
        return select(key) + " GROUP BY " + TableColumn.listOf(key) + (tag == null ? "" : ", " + tagColumn.quoted())
                + " HAVING MIN(" + deleteFlag.quoted() + ") = 1";
    }

    /** Of a whole schema, some tables are always empty, and may stay so. */
    void requireRows(Session session, boolean mayStayEmpty) {
        if (TargetTable.isEmpty(session, name.toString())
                && !(mayStayEmpty
                        && TargetTable.isEmpty(
                                session, target.table.getSqlReference() + target.scope.toWhereClause()))) {
            throw ErrorCode.REFUSED.error(
                    "The job has no rows for " + target.table.name()
                            + ", so an overwrite would empty it. The table is unchanged. Set allowEmpty if you want to empty it.");
        }
    }

    /** The rows get the target's name, since the condition may use that. */
    String buildOutOfScopeQuery() {
        String rows = select(Dml.concat(target.mapping.columns, Collections.singletonList(tagColumn)));
        return "SELECT " + tagColumn.quoted() + " FROM (" + rows + " WHERE " + tagColumn.quoted() + " BETWEEN ? AND ?) "
                + name.dialect().syntax().quote(targetName().name()) + " WHERE "
                + WriteScope.negate(target.scope.condition) + " ORDER BY 1";
    }

    /** Rows that are yet to get their number have NULL in their key. */
    private boolean hasPrimaryKey() {
        return isUpsert() || (!key.isEmpty() && key.stream().noneMatch(TableColumn::isNumbered));
    }

    private String toStagedType(TableColumn column) {
        return standIn(column).map(type -> type.fromTarget(column.quoted())).orElse(column.quoted());
    }

    private String select(List<TableColumn> columns) {
        return columns.stream()
                .map(column -> standIn(column)
                        .map(type -> type.toTarget(column.quoted()) + " AS " + column.quoted())
                        .orElse(column.quoted()))
                .collect(joining(", ", "SELECT ", " FROM " + name));
    }

    private Optional<KeyStandIn> standIn(TableColumn column) {
        return writes.keyStandIn(column.type()).filter(type -> key.contains(column));
    }

    private boolean isUpsert() {
        return target.mode == WriteMode.UPSERT;
    }
}
