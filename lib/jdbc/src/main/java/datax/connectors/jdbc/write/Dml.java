package datax.connectors.jdbc.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Writes the SQL that changes one table's rows, and the parts from which a dialect makes its own. */
public final class Dml implements Serializable {
    public final TableName table;

    /** What follows UPDATE or FROM. */
    public final String reference;

    public final List<TableColumn> columns;
    public final List<TableColumn> key;

    /** The columns that an update sets. A collated key is among them, since its representation may change. */
    public final List<TableColumn> updated;

    /** The key columns in which a row must have the identical text to be updated or deleted. */
    private final List<TableColumn> exactColumns;

    private final Set<TableColumn> preservedColumns;
    private final Map<TableColumn, Integer> positions;
    private final Map<TableColumn, String> constants;

    /** {@code columns} are those that the job writes, and {@code key} is among them. */
    Dml(TableName table, List<TableColumn> columns, List<TableColumn> key) {
        this(
                table,
                table.toString(),
                columns,
                key,
                Collections.emptyList(),
                Collections.emptySet(),
                new HashMap<>(),
                Collections.emptyMap());
        columns.forEach(column -> positions.put(column, positions.size()));
    }

    private Dml(
            TableName table,
            String reference,
            List<TableColumn> columns,
            List<TableColumn> key,
            List<TableColumn> exactColumns,
            Set<TableColumn> preservedColumns,
            Map<TableColumn, Integer> positions,
            Map<TableColumn, String> constants) {
        this.table = table;
        this.reference = reference;
        this.columns = columns;
        this.key = key;
        this.exactColumns = exactColumns;
        this.preservedColumns = preservedColumns;
        this.positions = positions;
        this.constants = constants;
        Set<TableColumn> inKey = new HashSet<>(key);
        updated = columns.stream()
                .filter(column -> !inKey.contains(column)
                        || column.type().isCollated()
                        || column.type().hasInexactEquality())
                .filter(column -> !preservedColumns.contains(column))
                .collect(toList());
    }

    Dml forTarget(String tableReference, List<TableColumn> exactKeyColumns) {
        return new Dml(table, tableReference, columns, key, exactKeyColumns, preservedColumns, positions, constants);
    }

    Dml withoutUpdating(List<TableColumn> moreColumns) {
        Set<TableColumn> preserved = new HashSet<>(preservedColumns);
        preserved.addAll(moreColumns);
        return new Dml(table, reference, columns, key, exactColumns, preserved, positions, constants);
    }

    /** The statements for rows that have one more column in their key, which always gets this value. */
    Dml flagged(TableColumn flag, int value) {
        return new Dml(
                table,
                reference,
                concat(columns, Collections.singletonList(flag)),
                concat(key, Collections.singletonList(flag)),
                exactColumns,
                preservedColumns,
                positions,
                Collections.singletonMap(flag, Integer.toString(value)));
    }

    Dml keyOnly() {
        return new Dml(table, reference, key, key, exactColumns, preservedColumns, positions, constants);
    }

    public RowStatement insert() {
        return insert("");
    }

    /** An INSERT that ends in this clause. */
    public RowStatement insert(String clause) {
        return statement(insertInto() + " VALUES " + row() + clause, columns);
    }

    RowStatement insertIfMissing() {
        String values = table.dialect().syntax().selectOnce(listOf(columns, this::placeholder));
        return statement(insertFrom(values) + " WHERE " + lacksKey(), concat(columns, key));
    }

    RowStatement delete() {
        return deleteIf("", Collections.emptyList());
    }

    /** A delete whose WHERE clause ends in {@code clause}, with parameters for {@code parameters}. */
    RowStatement deleteIf(String clause, List<TableColumn> parameters) {
        return statement(
                "DELETE FROM " + reference + " WHERE " + matchKey("") + clause, concat(getKeyParameters(), parameters));
    }

    public RowStatement update() {
        return update(new BitSet());
    }

    /** Sets the columns that are not absent. With none of them left, it still tells whether the row exists. */
    RowStatement update(BitSet absent) {
        List<TableColumn> present = new ArrayList<>(updated);
        present.removeAll(new HashSet<>(columnsAt(absent)));
        String assignments = present.isEmpty()
                ? assign(key.subList(0, 1), "", TableColumn::quoted)
                : assign(present, "", this::placeholder);
        return statement(
                "UPDATE " + reference + " SET " + assignments + " WHERE " + matchKey(""),
                concat(present, getKeyParameters()));
    }

    /** Sets only these columns. */
    RowStatement updateOnly(List<TableColumn> targets) {
        return statement(
                "UPDATE " + reference + " SET " + assign(targets, "", this::placeholder) + " WHERE " + matchKey(""),
                concat(targets, getKeyParameters()));
    }

    /** Copies a key's row from {@code source}, unless this table has that key with any value of the flag. Columns that {@code source} lacks are bound. */
    RowStatement copyIfMissing(Dml source, Function<TableColumn, String> value, TableColumn flag, int flagValue) {
        List<TableColumn> boundColumns = columns.subList(source.columns.size(), columns.size());
        String rows = "SELECT " + listOf(columns, column -> boundColumns.contains(column) ? "?" : value.apply(column))
                + ", " + flagValue + " FROM " + source.reference;
        return statement(
                flagged(flag, flagValue).insertFrom(rows) + " WHERE " + source.matchKey("") + " AND " + lacksKey(),
                concat(boundColumns, concat(source.getKeyParameters(), key)));
    }

    List<TableColumn> columnsAt(BitSet chosen) {
        return chosen.stream().mapToObj(columns::get).collect(toList());
    }

    String insertFrom(String query) {
        return insertInto() + " " + query;
    }

    /** Adds the rows of the query whose keys the table lacks, with NULL in the {@code unfilled} columns. */
    public String insertMissingFrom(String query, List<TableColumn> unfilled) {
        String values =
                listOf(concat(columns, unfilled), column -> positions.containsKey(column) ? ofSource(column) : "NULL");
        return insertInto(concat(columns, unfilled)) + " SELECT " + values + " FROM " + asSource(query)
                + " WHERE NOT EXISTS (SELECT 1 FROM " + reference + " WHERE " + sameKey() + ")";
    }

    /** The condition that {@code query} has the key of a row of the table, and that both rows meet {@code moreConditions}. */
    String hasKeyIn(String query, String... moreConditions) {
        List<String> conditions =
                new ArrayList<>(Collections.singleton(sameKey() + matchExactText(table + ".", this::ofSource)));
        Collections.addAll(conditions, moreConditions);
        return "EXISTS (SELECT 1 FROM " + asSource(query) + " WHERE " + String.join(" AND ", conditions) + ")";
    }

    /** The condition that a row of the table has the same values in these columns as a new row. */
    String hasIdenticalValues(List<TableColumn> compared) {
        return compared.stream()
                .map(column -> table.dialect()
                        .writes()
                        .isIdentical(column.type(), table + "." + column.quoted(), ofSource(column)))
                .collect(joining(" AND "));
    }

    /** The condition that a row has the bound key. It takes {@link #getKeyParameters}. */
    String matchKey(String qualifier) {
        return pairs(key, qualifier, this::placeholder, " AND ") + matchExactText(qualifier, this::placeholder);
    }

    List<TableColumn> getKeyParameters() {
        return concat(key, exactColumns);
    }

    private String matchExactText(String qualifier, Function<TableColumn, String> value) {
        return exactColumns.stream()
                .map(column -> " AND " + column.type().castToExactText(qualifier + column.quoted()) + " = "
                        + column.type().castToExactText(value.apply(column)))
                .collect(joining());
    }

    /** An INSERT up to its values. */
    public String insertInto() {
        return insertInto(columns);
    }

    private String insertInto(List<TableColumn> listed) {
        return "INSERT INTO " + table + " (" + TableColumn.listOf(listed) + ")"
                + table.dialect().writes().insertOption();
    }

    /** One row of a VALUES clause. */
    public String row() {
        return "(" + listOf(columns, this::placeholder) + ")";
    }

    /** The query as a table of new rows, to which {@link #ofSource} refers. */
    public String asSource(String query) {
        return "(" + query + ") " + source();
    }

    public String ofSource(TableColumn column) {
        return source() + "." + column.quoted();
    }

    /** The condition that a row of the table has the key of a new row. */
    public String sameKey() {
        return pairs(key, table + ".", this::ofSource, " AND ");
    }

    /** What follows SET. {@code qualifier} stands before each column. */
    public static String assign(List<TableColumn> targets, String qualifier, Function<TableColumn, String> value) {
        return pairs(targets, qualifier, value, ", ");
    }

    public static String listOf(List<TableColumn> columns, Function<TableColumn, String> value) {
        return columns.stream().map(value).collect(joining(", "));
    }

    /** A statement whose parameters take these columns in turn. */
    public RowStatement statement(String sql, List<TableColumn> parameters) {
        int[] values = parameters.stream()
                .filter(column -> !constants.containsKey(column))
                .mapToInt(column -> requireNonNull(positions.get(column)))
                .toArray();
        return new RowStatement(sql, values, null);
    }

    /** The target has no alias, so this one must not be its name. */
    private String source() {
        return table.dialect().syntax().quote("DATAX$SOURCE");
    }

    /** The condition that the server takes a row's key for the bound one. */
    String hasKey() {
        return pairs(key, "", this::placeholder, " AND ");
    }

    private String lacksKey() {
        return "NOT EXISTS (SELECT 1 FROM " + reference + " WHERE " + hasKey() + ")";
    }

    private String placeholder(TableColumn column) {
        return constants.getOrDefault(column, column.type().placeholder());
    }

    private static String pairs(
            List<TableColumn> left, String qualifier, Function<TableColumn, String> right, String separator) {
        return left.stream()
                .map(column -> qualifier + column.quoted() + " = " + right.apply(column))
                .collect(joining(separator));
    }

    static List<TableColumn> concat(List<TableColumn> first, List<TableColumn> second) {
        List<TableColumn> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
