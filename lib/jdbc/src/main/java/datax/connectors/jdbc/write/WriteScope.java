package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.SqlToken;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TenantScope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rows of a target table that belong to the job. An overwrite replaces only these, and a verification reads only these. */
final class WriteScope {
    /** An SQL condition on the table's columns. Empty for the whole table. */
    final String condition;

    /** Whether only the server can evaluate the condition for a source row. */
    final boolean hasUserCondition;

    /** The written column that must hold {@link #tenantValue}, if the condition includes that. */
    final @Nullable TableColumn tenantColumn;

    final String tenantValue;

    WriteScope(Table table, ColumnMapping mapping, SourceInfo source, WriterConfig config) {
        Syntax syntax = table.name().dialect().syntax();
        Optional<TenantScope> tenant = source.getDefinition().getTenantScope();
        Optional<TableColumn> column = tenant.flatMap(scope -> findTenantColumn(table, mapping, scope));
        List<String> conditions = new ArrayList<>();
        hasUserCondition = config.overwriteWhere.isPresent();
        if (hasUserCondition) {
            String userCondition = config.overwriteWhere.get();
            List<TableColumn> usedColumns = table.columns().stream()
                    .filter(createUsageTest(userCondition, syntax))
                    .collect(toList());
            usedColumns.forEach(used -> requireWritten(table, mapping, used));
            conditions.add(syntax.enclosed(table.name().dialect().reads().escaped(userCondition)));
            // A condition on other columns narrows the tenant's rows. One such as 1 = 1 asks for all tenants.
            column = column.filter(found -> !usedColumns.isEmpty() && !usedColumns.contains(found));
        }
        if (column.isPresent() && !isFilledByTenant(column.get(), mapping, source, tenant.get())) {
            if (config.mode == WriteMode.OVERWRITE) {
                throw ErrorCode.OPTION.error("overwriteWhere: the reader has " + tenant.get().optionName + " "
                        + tenant.get().value + ", and does not give its own value for the column "
                        + column.get().quoted() + " of " + table.name()
                        + ", so the rows to replace are unknown. Name them, as in \"overwriteWhere\": \""
                        + column.get().name() + " = '" + tenant.get().value + "'\".");
            }
            column = Optional.empty();
        }
        tenantColumn = column.orElse(null);
        tenantValue = tenant.map(scope -> scope.value).orElse("");
        column.ifPresent(found -> conditions.add(found.quoted() + " = '" + tenantValue.replace("'", "''") + "'"));
        condition = String.join(" AND ", conditions);
    }

    /** Accepts the columns that an SQL expression names. */
    static Predicate<TableColumn> createUsageTest(String expression, Syntax syntax) {
        Set<String> names =
                new TreeSet<>(syntax.keepsCase() ? String.CASE_INSENSITIVE_ORDER : Comparator.<String>naturalOrder());
        syntax.tokens(expression).stream().filter(SqlToken::isName).forEach(token -> names.add(token.value()));
        return column -> names.contains(column.name());
    }

    /** The WHERE clause for the rows in the scope, or nothing. */
    String toWhereClause() {
        return condition.isEmpty() ? "" : " WHERE " + condition;
    }

    /** Unlike NOT, this also matches the rows for which {@code condition} is NULL. */
    static String negate(String condition) {
        return "CASE WHEN " + condition + " THEN 1 ELSE 0 END = 0";
    }

    private static void requireWritten(Table table, ColumnMapping mapping, TableColumn column) {
        if (!mapping.writes(column)) {
            throw ErrorCode.OPTION.error("overwriteWhere: the condition uses " + column.quoted() + " of " + table.name()
                    + ", which the job does not write, so it cannot be tested on a source row. Use only the columns "
                    + mapping.names() + ".");
        }
    }

    private static Optional<TableColumn> findTenantColumn(Table table, ColumnMapping mapping, TenantScope tenant) {
        int columnIndex = mapping.positions.indexOf(tenant.columnIndex);
        if (columnIndex >= 0) {
            return Optional.of(mapping.columns.get(columnIndex));
        }
        return tenant.columnNames.stream()
                .map(name -> ColumnMapping.named(table, name))
                .filter(Optional::isPresent)
                .map(Optional::get)
                .findFirst();
    }

    /** A column that only has a tenant column's name counts too, since each row's value is checked. */
    private static boolean isFilledByTenant(
            TableColumn column, ColumnMapping mapping, SourceInfo source, TenantScope tenant) {
        if (!mapping.writes(column)) {
            return false;
        }
        int index = mapping.positionOf(column);
        return index == tenant.columnIndex
                || (index < source.schema().size()
                        && tenant.columnNames.stream().anyMatch(source.schema().label(index)::equalsIgnoreCase));
    }
}
