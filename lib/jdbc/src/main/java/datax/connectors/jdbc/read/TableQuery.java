package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.options.Json;
import datax.connectors.spi.SourceDefinition;
import datax.connectors.spi.TenantScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Builds the queries on one table or view, all with the job's parameters, filter and hint. */
final class TableQuery {
    final Table table;
    final Dialect dialect;
    final SelectList columns;

    /** The column that {@code splitPk} names. */
    final @Nullable TableColumn splitColumn;

    final TableConfig config;
    private final Sql filter;
    private final ReaderExtension.@Nullable Tenant tenant;
    private final @Nullable TableColumn tenantColumn;

    TableQuery(Table table, TableConfig config) {
        this.table = table;
        this.config = config;
        dialect = table.name().dialect();
        columns = new SelectList(config.columns, config.excludedColumns, table);
        splitColumn = config.splitPk.map(typed -> splitColumn(table, typed)).orElse(null);
        tenant = config.extension.tenant(table).orElse(null);
        tenantColumn = tenant == null ? null : tenant.column;
        filter = config.where
                .map(where -> Sql.of(enclosed(where)))
                .orElse(Sql.EMPTY)
                .and(tenant == null ? Sql.EMPTY : tenant.getCondition());
    }

    /** A user's expression or condition, ready to stand in these queries. */
    String enclosed(String expression) {
        return dialect.syntax().enclosed(dialect.reads().escaped(expression));
    }

    /** The rows of a task. {@code clause} follows the table's name, and may pick partitions. */
    Sql rows(String clause, Sql condition) {
        return withHint(select(columns.toString(), clause, condition));
    }

    /** A question about the same rows. */
    Sql select(String list, Sql condition) {
        return withHint(select(list, "", condition));
    }

    /** Only the outermost query takes a hint. */
    Sql withHint(Sql query) {
        return query.then(config.extension.hint());
    }

    /** Without the hint, so that it can stand inside another query. */
    Sql select(String list, String clause, Sql condition) {
        return Sql.of("SELECT " + list + " FROM " + table.getSqlReference())
                .then(config.extension.arguments())
                .then(clause)
                .where(filter.and(condition));
    }

    Optional<ReaderExtension.Tenant> getTenant() {
        return Optional.ofNullable(tenant);
    }

    boolean isFiltered() {
        return !filter.isEmpty();
    }

    /** The indexes of the key columns in the result. Empty if the select list omits one of them. */
    List<Integer> getKeyIndexes(List<TableColumn> result) {
        if (!config.keyColumns.isEmpty()) {
            return config.keyColumns.stream()
                    .map(name -> getKeyColumnIndex(name, result))
                    .distinct()
                    .collect(toList());
        }
        return findIndexes(table.primaryKey(), result).orElse(Collections.emptyList());
    }

    /** The table's keys, unselected columns and tenant, for the writer. */
    SourceDefinition getDefinition(List<TableColumn> result) {
        List<List<Integer>> uniqueKeys = new ArrayList<>();
        table.uniqueKeys().forEach(key -> findIndexes(key, result).ifPresent(uniqueKeys::add));
        // An aggregated row has no primary key to lose.
        boolean needsPrimaryKey = config.keyColumns.isEmpty() && !columns.text().aggregatesRows();
        List<String> omittedKeyColumns = table.primaryKey().stream()
                .filter(column -> needsPrimaryKey && !column.equals(tenantColumn))
                .filter(column -> getIndex(column, result) < 0)
                .map(TableColumn::name)
                .collect(toList());
        Set<String> selectedNames = new HashSet<>(columns.getSourceNames(result));
        List<String> omittedColumns = new ArrayList<>(table.columnNames());
        omittedColumns.removeIf(selectedNames::contains);
        Optional<TenantScope> tenantScope = config.extension.getTenantScope(
                table, tenantColumn, tenantColumn == null ? -1 : getIndex(tenantColumn, result));
        return new SourceDefinition(uniqueKeys, omittedKeyColumns, omittedColumns, tenantScope.orElse(null));
    }

    /** Empty if the select list omits a column of {@code key} other than the tenant column, which has one value. */
    private Optional<List<Integer>> findIndexes(List<TableColumn> key, List<TableColumn> result) {
        List<Integer> indexes = key.stream()
                .filter(column -> !column.equals(tenantColumn) || getIndex(column, result) >= 0)
                .map(column -> getIndex(column, result))
                .collect(toList());
        return indexes.contains(-1) ? Optional.empty() : Optional.of(indexes);
    }

    private int getIndex(TableColumn column, List<TableColumn> result) {
        return columns.hasKnownIndexes(result) ? columns.positionOf(column) : -1;
    }

    /** What decides which rows are read. */
    Map<String, Object> identity() {
        Map<String, Object> identity =
                Json.object("table", table.name().toString(), "where", config.where.orElse(null));
        identity.putAll(config.extension.identity());
        return identity;
    }

    boolean omitsChildRows() {
        return !table.getSqlReference().equals(table.name().toString());
    }

    /** What decides which values are read of those rows, for the given value of {@link #omitsChildRows}. */
    List<String> selection(boolean omitsChildRows) {
        List<String> selection = new ArrayList<>(columns.readingColumns());
        selection.addAll(config.extension.selection(columns.getRenamedColumns()));
        if (omitsChildRows) {
            selection.add("without child tables");
        }
        if (tenantColumn != null) {
            selection.add("client by " + tenantColumn.quoted());
        }
        return selection;
    }

    /** {@code typed} names a result column, or else a table column that is selected under an alias. */
    private int getKeyColumnIndex(String typed, List<TableColumn> result) {
        List<String> names = result.stream().map(TableColumn::name).collect(toList());
        int position = Identifier.find(typed, names, dialect.syntax())
                .filter(name -> Collections.frequency(names, name) == 1)
                .map(names::indexOf)
                .orElseGet(() -> getIndex(table.require("keyColumns", typed), result));
        if (position < 0) {
            throw ErrorCode.OPTION.error(
                    "keyColumns: the job does not read " + typed + " of " + table.name() + ". Add it to column.");
        }
        return position;
    }

    private static TableColumn splitColumn(Table table, String typed) {
        TableColumn column = table.require("splitPk", typed);
        if (!column.type().isOrdered()) {
            throw ErrorCode.OPTION.error("splitPk: " + column.quoted() + " has the type " + column.type()
                    + ", which cannot be split into ranges. Choose a number, text or date column.");
        }
        return column;
    }
}
