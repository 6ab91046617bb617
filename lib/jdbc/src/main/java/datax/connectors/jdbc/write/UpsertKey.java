package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.options.Json;
import datax.connectors.row.type.Field;
import datax.connectors.spi.SourceDefinition;
import datax.connectors.spi.SourceInfo;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Chooses the columns by which an upsert finds its row, and checks that they tell the source's rows apart. */
final class UpsertKey {
    private UpsertKey() {}

    static List<TableColumn> select(Table table, ColumnMapping mapping, SourceInfo source, WriterConfig config) {
        List<TableColumn> key = config.keyColumns.isPresent()
                ? config.keyColumns.get().stream()
                        .map(typed -> table.require("keyColumns", typed))
                        .distinct()
                        .collect(toList())
                : selectDefault(table, mapping);
        if (key.isEmpty()) {
            throw ErrorCode.OPTION.error("writeMode: \"upsert\" needs a key, and " + table.name()
                    + (table.kind() == Table.Kind.UNKNOWN
                            ? " has none that the catalog shows to this user."
                            : " has no primary key.")
                    + " Name its key, as in \"keyColumns\": [\"ID\"].");
        }
        for (TableColumn column : key) {
            if (!mapping.writes(column) || !column.type().isComparable()) {
                throw ErrorCode.OPTION.error("keyColumns: \"upsert\" finds rows by " + column.quoted()
                        + ", so the job must write that column, and its type must be comparable. The job writes "
                        + mapping.names() + ".");
            }
        }
        if (!config.keyColumns.isPresent()) {
            requireUniqueInSource(table, key, mapping, source);
        }
        return key;
    }

    /**
     * The key columns in which the target takes texts for equal that the source may keep apart. With {@code defersDeletes} an equal
     * collation is no exception, since the late delete of "anna" must not remove the new row "Anna".
     */
    static List<TableColumn> findInexactColumns(
            List<TableColumn> key, ColumnMapping mapping, SourceInfo source, boolean defersDeletes) {
        boolean isUniqueInSource = source.getDefinition().uniqueKeys.stream()
                .anyMatch(findFixedIndexes(key, mapping, source)::containsAll);
        return key.stream()
                .filter(column -> column.type().hasInexactEquality())
                .filter(column -> defersDeletes
                        || !isUniqueInSource
                        || !mapping.findSourceField(column, source)
                                .flatMap(Field::getCollation)
                                .equals(column.type().getCollation()))
                .collect(toList());
    }

    /** The primary key, or the only unique key that the job writes where it does not write that. */
    private static List<TableColumn> selectDefault(Table table, ColumnMapping mapping) {
        List<List<TableColumn>> writtenKeys = table.uniqueKeys().stream()
                .filter(unique -> unique.stream().allMatch(mapping::writes))
                .collect(toList());
        return writtenKeys.size() == 1 ? writtenKeys.get(0) : table.primaryKey();
    }

    private static void requireUniqueInSource(
            Table table, List<TableColumn> key, ColumnMapping mapping, SourceInfo source) {
        SourceDefinition definition = source.getDefinition();
        List<Integer> sourceKey = source.schema().key();
        if (sourceKey.isEmpty() && definition.omittedKeyColumns.isEmpty()) {
            return;
        }
        Set<Integer> fixedIndexes = findFixedIndexes(key, mapping, source);
        if ((!sourceKey.isEmpty() && fixedIndexes.containsAll(sourceKey))
                || definition.uniqueKeys.stream().anyMatch(fixedIndexes::containsAll)) {
            return;
        }
        List<String> missingColumns = sourceKey.isEmpty()
                ? definition.omittedKeyColumns
                : sourceKey.stream()
                        .filter(index -> !fixedIndexes.contains(index))
                        .map(source.schema()::label)
                        .collect(toList());
        throw ErrorCode.OPTION.error("keyColumns: the key (" + TableColumn.listOf(key) + ") of " + table.name()
                + " lacks the source's key column(s) " + missingColumns
                + ", so different source rows could become one row. If these columns are unique in the source too, confirm that with \"keyColumns\": "
                + Json.write(key.stream().map(TableColumn::name).collect(toList())) + ".");
    }

    /** The source columns in which all rows with one target key have the same value. */
    private static Set<Integer> findFixedIndexes(List<TableColumn> key, ColumnMapping mapping, SourceInfo source) {
        Set<Integer> indexes = key.stream().map(mapping::positionOf).collect(Collectors.toCollection(HashSet::new));
        source.getDefinition().getTenantScope().ifPresent(tenant -> indexes.add(tenant.columnIndex));
        return indexes;
    }
}
