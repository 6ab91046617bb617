package datax.connectors.testing.databases.oracle;

import static java.util.Objects.requireNonNull;

import datax.connectors.testing.databases.oracle.Table.KeyType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;

/** Random transactions on one source table. It has only those that the job is documented to follow. */
final class Workload {
    private final SqlSession session;
    private final RandomSource random;
    private final RowGenerator generator;
    private final TableRows rows;
    private final Table table;
    private final List<Function<List<Map<String, String>>, List<String>>> operations = new ArrayList<>();

    Workload(SqlSession session, RandomSource random, RowGenerator generator, TableRows rows, boolean allowsDeletes) {
        this.session = session;
        this.random = random;
        this.generator = generator;
        this.rows = rows;
        table = rows.table;
        operations.addAll(List.of(this::insertRow, this::insertRow, this::updateValue));
        if (table.hasUniqueKey()) {
            operations.addAll(List.of(this::rotateCodes, this::shiftCodes));
        }
        if (allowsDeletes) {
            operations.addAll(List.of(this::deleteRow, this::changeKey, this::reuseCode, this::swapKeys));
        }
        if (table.keyType == KeyType.TEXT
                && (allowsDeletes
                        || (table.sourceCollation == Collation.CASE_INSENSITIVE
                                && table.targetCollation == Collation.CASE_INSENSITIVE))) {
            operations.add(this::changeKeyCase);
        }
        if (table.keyType == KeyType.NONE && !table.hasUniqueKey()) {
            operations.add(this::insertDuplicates);
        }
        for (ForeignKey key : table.foreignKeys) {
            operations.add(current -> List.of(changeParent(key, random.choose(current), List.of())));
            if (allowsDeletes) {
                operations.add(current -> deleteParentAfterChildrenMoved(key, current));
            }
        }
    }

    void runTransaction() {
        List<Map<String, String>> current = rows.queryRows();
        session.executeIfValid(
                current.isEmpty()
                        ? insertRow(current)
                        : random.choose(operations).apply(current));
    }

    /** Returns an action that sets the change column of the rows that a foreign key action has changed since this call. */
    Runnable trackCascades() {
        Set<Map<String, String>> before = new HashSet<>(rows.queryRows());
        return () -> rows.queryRows().stream()
                .filter(row -> !table.foreignKeys.isEmpty() && !before.contains(row))
                .forEach(row -> session.execute(buildUpdate(row, Map.of())));
    }

    private List<String> insertRow(List<Map<String, String>> unused) {
        return List.of(rows.buildInsert(generator.generateRow(rows, 0)));
    }

    private List<String> insertDuplicates(List<Map<String, String>> current) {
        return Collections.nCopies(2, insertRow(current).get(0));
    }

    private List<String> updateValue(List<Map<String, String>> current) {
        Map.Entry<String, ColumnType> column = random.choose(List.copyOf(table.valueColumns.entrySet()));
        return List.of(buildUpdate(
                random.choose(current),
                Map.of(column.getKey(), column.getValue().chooseLiteral(random))));
    }

    private List<String> deleteRow(List<Map<String, String>> current) {
        return List.of(rows.buildDelete(random.choose(current)));
    }

    private List<String> changeKey(List<Map<String, String>> current) {
        return List.of(buildUpdate(random.choose(current), generator.generateKey(table, 0)));
    }

    private List<String> changeKeyCase(List<Map<String, String>> current) {
        Map<String, String> row = random.choose(current);
        return List.of(buildUpdate(row, Map.of(Table.ID, generator.changeCase(requireNonNull(row.get(Table.ID))))));
    }

    private List<String> swapKeys(List<Map<String, String>> current) {
        List<String> columns = table.getKeyColumns();
        Map<String, String> first = TableRows.project(random.choose(current), columns, columns);
        Map<String, String> second = TableRows.project(random.choose(current), columns, columns);
        Map<String, String> temporary = generator.generateKey(table, 5000);
        return first.equals(second)
                ? List.of()
                : List.of(buildUpdate(first, temporary), buildUpdate(second, first), buildUpdate(temporary, second));
    }

    /** Deletes a row, and gives its unique value to a new row. */
    private List<String> reuseCode(List<Map<String, String>> current) {
        Map<String, String> deleted = random.choose(current);
        Map<String, String> inserted = generator.generateRow(rows, 0);
        inserted.putAll(getCode(deleted));
        return List.of(rows.buildDelete(deleted), rows.buildInsert(inserted));
    }

    private List<String> shiftCodes(List<Map<String, String>> current) {
        return buildShift(random.sample(current, random.nextInt(1, 5)));
    }

    /** A rotation of two rows is a swap. */
    private List<String> rotateCodes(List<Map<String, String>> current) {
        List<Map<String, String>> cycle = random.sample(current, random.nextInt(2, 3));
        List<String> statements = buildShift(cycle);
        statements.add(buildUpdate(cycle.get(0), getCode(cycle.get(cycle.size() - 1))));
        return statements;
    }

    /** The first row gets a new unique value, and each other row gets the old value of its predecessor. */
    private List<String> buildShift(List<Map<String, String>> chain) {
        List<String> statements = new ArrayList<>();
        Map<String, String> code = Map.of(Table.CODE, generator.nextCode());
        for (Map<String, String> row : chain) {
            statements.add(buildUpdate(row, code));
            code = getCode(row);
        }
        return statements;
    }

    private List<String> deleteParentAfterChildrenMoved(ForeignKey key, List<Map<String, String>> current) {
        List<String> reference = TableRows.getValues(random.choose(current), key.getColumns());
        TableRows parents = rows.getParentRows(key);
        List<String> statements = new ArrayList<>();
        current.stream()
                .filter(child -> TableRows.getValues(child, key.getColumns()).equals(reference))
                .forEach(child -> statements.add(changeParent(key, child, reference)));
        parents.queryRows().stream()
                .filter(parent ->
                        TableRows.getValues(parent, key.parentColumns()).equals(reference))
                .forEach(parent -> statements.add(parents.buildDelete(parent)));
        return statements;
    }

    private String changeParent(ForeignKey key, Map<String, String> child, List<String> excludedParent) {
        List<Map<String, String>> parents =
                new ArrayList<>(rows.getParentRows(key).queryRows());
        parents.removeIf(
                parent -> TableRows.getValues(parent, key.parentColumns()).equals(excludedParent));
        if (key.parent() == table && !table.allowsRowCycles) {
            removeSubtree(key, child, parents);
        }
        return buildUpdate(child, generator.generateReference(key, parents));
    }

    private static void removeSubtree(ForeignKey key, Map<String, String> root, List<Map<String, String>> candidates) {
        candidates.remove(root);
        List<Map<String, String>> children = candidates.stream()
                .filter(row -> TableRows.getValues(row, key.getColumns())
                        .equals(TableRows.getValues(root, key.parentColumns())))
                .toList();
        children.forEach(child -> removeSubtree(key, child, candidates));
    }

    private String buildUpdate(Map<String, String> row, Map<String, String> changes) {
        Map<String, String> assignments = new TreeMap<>(changes);
        assignments.put(Table.VERSION, generator.nextNumber());
        return rows.buildUpdate(row, assignments);
    }

    private static Map<String, String> getCode(Map<String, String> row) {
        return Map.of(Table.CODE, requireNonNull(row.get(Table.CODE)));
    }
}
