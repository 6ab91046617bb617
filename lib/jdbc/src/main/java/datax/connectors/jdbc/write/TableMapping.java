package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.spi.SourceInfo;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;

/** One table that the job writes, checked against the job's rows and mode. */
public final class TableMapping {
    public final Table table;
    final ColumnMapping mapping;
    final WriteMode mode;
    final TableConstraints constraints;
    final WriteScope scope;
    final WriterConfig config;

    /** The columns by which an upsert finds its row. Empty in other modes. */
    public final List<TableColumn> key;

    /** The key columns in which two different source values could find the same row. */
    final List<TableColumn> inexactKeyColumns;

    /** Whether some rows stand for the deletion of their key. */
    final boolean deletes;

    final SourceInfo source;

    TableMapping(Table table, SourceInfo source, WriterConfig config) {
        this(table, TableConstraints.NONE, source, config);
    }

    TableMapping(Table found, TableConstraints constraints, SourceInfo source, WriterConfig config) {
        // Triggers that route rows to child tables need statements that reach those tables.
        boolean reachesChildTables = !config.template.isPresent()
                && (config.allowCascade || (config.allowTriggerChanges && !constraints.triggers.isEmpty()));
        table = reachesChildTables || found.getChildTables().isEmpty() ? found : found.withoutChildRows();
        this.constraints = constraints;
        this.config = config;
        this.source = source;
        deletes = source.has(SourceInfo.Trait.DELETES);
        mode = config.mode;
        mapping = new ColumnMapping(table, config.columns, source);
        scope = new WriteScope(table, mapping, source, config);
        key = mode == WriteMode.UPSERT ? UpsertKey.select(table, mapping, source, config) : Collections.emptyList();
        inexactKeyColumns = config.allowKeyCollisions
                ? Collections.emptyList()
                : UpsertKey.findInexactColumns(key, mapping, source, mayDeferDeletes());
        if (mode != WriteMode.UPSERT && unfilled().stream().anyMatch(column -> !column.mayBeFilledByTrigger())) {
            throw ErrorCode.OPTION.error("column: " + table.name() + " needs a value for "
                    + TableColumn.listOf(unfilled()) + ", and the job writes only " + mapping.names() + ".");
        }
        boolean keyUnknown = table.kind() == Table.Kind.UNKNOWN;
        if (mode == WriteMode.INSERT
                && source.has(SourceInfo.Trait.OVERLAP)
                && (keyUnknown || !writtenPrimaryKey().isEmpty())) {
            throw ErrorCode.OPTION.error(
                    "writeMode: an incremental reader sends some rows again, and the primary key of " + table.name()
                            + (keyUnknown ? ", which the catalog does not show to this user, may" : " would")
                            + " refuse them. Use \"upsert\".");
        }
    }

    /** Whether a task's delete may have to wait for other changes, because rows reference its row. */
    boolean mayDeferDeletes() {
        return deletes && !config.staged && !constraints.incomingKeys.isEmpty();
    }

    /** The primary key, if the job writes all of it. */
    List<TableColumn> writtenPrimaryKey() {
        return table.primaryKey().stream().allMatch(mapping::writes) ? table.primaryKey() : Collections.emptyList();
    }

    /** The columns by which a written row can be found again, in any mode. Empty if there are none. */
    List<TableColumn> getRowIdentifier() {
        return !key.isEmpty() || constraints.isUnreadable
                ? key
                : table.uniqueKeys().stream()
                        .filter(unique -> unique.stream().allMatch(column -> writes(column) && !column.isNullable()))
                        .findFirst()
                        .orElse(Collections.emptyList());
    }

    /** The written columns outside the row identifier that an update cannot set. */
    List<TableColumn> getImmutableColumns() {
        return mapping.columns.stream()
                .filter(column -> constraints.isAlwaysGeneratedIdentity(column)
                        && !getRowIdentifier().contains(column))
                .collect(toList());
    }

    /** Whether deleting a row and inserting it again has the same result as updating it. */
    boolean canReinsertRows() {
        return !constraints.areIncomingKeysUnknown
                && !constraints.mayHaveHiddenKeys
                && constraints.incomingKeys.isEmpty()
                && constraints.triggers.isEmpty()
                && table.columns().stream().allMatch(column -> column.isGenerated() || writes(column));
    }

    /** Whether a trigger, a rule or a view may store other rows than the job sends, and the job does not allow that. */
    boolean mayAlterRows() {
        return !config.allowTriggerChanges && (constraints.mayHaveHiddenTriggers || !constraints.triggers.isEmpty());
    }

    /** The statements on the table, which find rows by {@link #getRowIdentifier}. */
    Dml createDml() {
        return new Dml(table.name(), mapping.columns, getRowIdentifier())
                .forTarget(table.getSqlReference(), inexactKeyColumns)
                .withoutUpdating(getImmutableColumns());
    }

    public boolean writes(TableColumn column) {
        return mapping.writes(column);
    }

    /** The columns that a new row needs, and the job does not write. */
    public List<TableColumn> unfilled() {
        return table.columns().stream()
                .filter(column -> column.isRequired() && !mapping.writes(column))
                .collect(toList());
    }

    /** Whether the table itself keeps the upsert's key unique. */
    public boolean hasUniqueKey() {
        return table.uniqueKeys().stream().anyMatch(unique -> new HashSet<>(unique).equals(new HashSet<>(key)));
    }
}
