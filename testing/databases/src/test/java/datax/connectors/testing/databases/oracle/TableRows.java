package datax.connectors.testing.databases.oracle;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Builds statements for the rows of one table that have one value of {@link Table#SCOPE}. A row maps column names to SQL literals. */
final class TableRows {
    final Table table;

    private final SqlSession session;
    private final String schema;
    private final String name;
    private final String reference;
    private final String scope;

    /** {@code tableName} is that of {@code table} or of its subtable, and {@code scope} is an SQL literal. */
    TableRows(SqlSession session, String schema, Table table, String tableName, String scope) {
        this.session = session;
        this.schema = schema;
        this.table = table;
        this.scope = scope;
        name = schema + "." + tableName;
        reference = session.excludeSubtables(name);
    }

    TableRows getParentRows(ForeignKey key) {
        return new TableRows(session, schema, key.parent(), key.parent().name, scope);
    }

    /** The key, the unique value and the references of each row. */
    List<Map<String, String>> queryRows() {
        List<String> columns = new ArrayList<>(table.getKeyColumns());
        columns.add(Table.CODE);
        table.foreignKeys.forEach(key -> columns.addAll(key.getColumns()));
        return session.queryRows("SELECT " + String.join(", ", columns) + " FROM " + reference + " WHERE " + Table.SCOPE
                + (scope.equals("NULL") ? " IS NULL" : " = " + scope));
    }

    String buildInsert(Map<String, String> row) {
        return "INSERT INTO %s (%s, %s)%s VALUES (%s, %s)"
                .formatted(
                        name,
                        Table.SCOPE,
                        String.join(", ", row.keySet()),
                        session.isPostgres() && table.hasOnAnySide(Feature.IDENTITY_KEY, Feature.IDENTITY_COLUMN)
                                ? " OVERRIDING SYSTEM VALUE"
                                : "",
                        scope,
                        String.join(", ", row.values()));
    }

    String buildUpdate(Map<String, String> row, Map<String, String> changes) {
        return "UPDATE " + reference + " SET " + joinEqualities(new TreeMap<>(changes), ", ") + buildWhere(row);
    }

    String buildDelete(Map<String, String> row) {
        return "DELETE FROM " + reference + buildWhere(row);
    }

    private String buildWhere(Map<String, String> row) {
        return " WHERE " + joinEqualities(project(row, table.getKeyColumns(), table.getKeyColumns()), " AND ");
    }

    static List<String> getValues(Map<String, String> row, List<String> columns) {
        return columns.stream().map(column -> requireNonNull(row.get(column))).toList();
    }

    /** The values of {@code columns} under the names {@code aliases}. */
    static Map<String, String> project(Map<String, String> row, List<String> columns, List<String> aliases) {
        List<String> values = getValues(row, columns);
        Map<String, String> projection = new LinkedHashMap<>();
        IntStream.range(0, aliases.size()).forEach(index -> projection.put(aliases.get(index), values.get(index)));
        return projection;
    }

    private static String joinEqualities(Map<String, String> values, String delimiter) {
        return values.entrySet().stream()
                .map(entry -> entry.getKey() + " = " + entry.getValue())
                .collect(joining(delimiter));
    }
}
