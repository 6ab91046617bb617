package datax.connectors.testing.databases.oracle;

import static java.util.stream.Collectors.toMap;

import datax.connectors.testing.databases.oracle.Table.KeyType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Generates column values. Keys come from a small range, so that deleted keys are reused and text keys differ only in case or padding. */
final class RowGenerator {
    private static final List<String> KEY_PREFIXES = List.of("a", "A", "ä");

    private final RandomSource random;
    private final int keyRange;
    private int sequence;

    RowGenerator(RandomSource random, int keyRange) {
        this.random = random;
        this.keyRange = keyRange;
    }

    /** {@code keyOffset} keeps the keys of different scopes disjoint. */
    Map<String, String> generateRow(TableRows rows, int keyOffset) {
        Map<String, String> row = generateKey(rows.table, keyOffset);
        row.put(Table.VERSION, nextNumber());
        row.put(Table.CODE, rows.table.isCodeNullable() && random.nextBoolean(20) ? "NULL" : nextCode());
        if (rows.table.hasOnAnySide(Feature.IDENTITY_COLUMN)) {
            row.put(Table.IDENTITY, nextNumber());
        }
        rows.table.valueColumns.forEach((column, type) -> row.put(column, type.chooseLiteral(random)));
        for (ForeignKey key : rows.table.foreignKeys) {
            row.putAll(generateReference(key, rows.getParentRows(key).queryRows()));
        }
        return row;
    }

    Map<String, String> generateKey(Table table, int keyOffset) {
        Map<String, String> key = new LinkedHashMap<>();
        if (table.keyType == KeyType.NONE) {
            // An update of several rows with one id could violate a unique key that only the target has.
            key.put(Table.ID, nextNumber());
            return key;
        }
        if (table.keyType == KeyType.COMPOSITE) {
            key.put(Table.TENANT, Integer.toString(random.nextInt(1, 3)));
        }
        int number = keyOffset + random.nextInt(-1, table.keyType == KeyType.INTEGER ? 3 * keyRange : keyRange);
        key.put(
                Table.ID,
                table.keyType == KeyType.TEXT
                        ? "'" + random.choose(KEY_PREFIXES) + number + (random.nextBoolean(15) ? " '" : "'")
                        : Integer.toString(number));
        return key;
    }

    /** A text key that a case-insensitive collation treats as equal to {@code literal}. */
    String changeCase(String literal) {
        return "'"
                + random.choose(KEY_PREFIXES.stream()
                        .filter(prefix -> !literal.startsWith(prefix, 1))
                        .toList()) + literal.substring(2);
    }

    Map<String, String> generateReference(ForeignKey key, List<Map<String, String>> parents) {
        if (parents.isEmpty() || (key.nullable() && random.nextBoolean(15))) {
            return new TreeMap<>(key.getColumns().stream().collect(toMap(column -> column, column -> "NULL")));
        }
        return TableRows.project(random.choose(parents), key.parentColumns(), key.getColumns());
    }

    /** Greater than all earlier results. */
    String nextNumber() {
        return Integer.toString(++sequence);
    }

    String nextCode() {
        return "'c" + nextNumber() + "'";
    }
}
