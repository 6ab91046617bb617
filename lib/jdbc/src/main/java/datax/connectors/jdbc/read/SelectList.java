package datax.connectors.jdbc.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.SqlToken;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.row.type.FieldType.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a job selects from a table: columns by their exact names, and the user's own expressions. */
final class SelectList {
    /** A word or a quoted name, which can only be meant as a column, unless it is one of SQL's own. */
    private static final Pattern NAME = Pattern.compile(
            "(?i)(?!(?:null|true|false|sysuuid|session_user|localtime|localtimestamp|current_\\w+)$)(?:[\\p{L}_][\\p{L}\\p{N}_#$]*|/[\\p{L}\\p{N}_/#$]+|\"[^\"]*\"|`[^`]*`)");

    private static final Pattern CONSTANT =
            Pattern.compile("(?i)(?:null|true|false|-?[\\d.]+|n?'[^']*')(?:\\s+(?:as\\s+)?(?:\\w+|\"[^\"]*\"))?");

    private final List<Item> items = new ArrayList<>();
    private final Predicate<String> excluded;
    private final Table table;
    private boolean rowByRow = true;

    SelectList(List<String> entries, List<Identifier> excludedColumns, Table table) {
        excluded = excludedColumns.stream()
                .map(Identifier::matcher)
                .reduce(Predicate::or)
                .orElse(name -> false);
        this.table = table;
        for (String entry : entries) {
            Optional<TableColumn> column = columnOrExpression("column", entry, table);
            if (column.isPresent()) {
                add(column.get());
            } else if (entry.equals("*")) {
                table.columns().forEach(this::add);
            } else if (namesColumns(entry, table)) {
                Stream.of(entry.split(",", -1)).forEach(name -> add(table.require("column", name)));
            } else {
                addExpression(entry);
            }
        }
        if (items.isEmpty()) {
            throw ErrorCode.OPTION.error("excludeColumn: this option leaves no column of " + table.name()
                    + ". Leave the table out instead.");
        }
    }

    /** The column that the text names. Empty where the text is SQL. */
    static Optional<TableColumn> columnOrExpression(String option, String text, Table table) {
        return NAME.matcher(text).matches() ? Optional.of(table.require(option, text)) : table.find(text);
    }

    /** DataX joins the entries with commas, so jobs also list several columns in one. */
    private static boolean namesColumns(String entry, Table table) {
        return Stream.of(entry.split(",", -1)).allMatch(name -> table.find(name).isPresent());
    }

    private void add(TableColumn column) {
        if (!excluded.test(column.name())) {
            items.add(new Item(column.quoted().intern(), column, Collections.singletonList(new Output(column, false))));
        }
    }

    private void addExpression(String entry) {
        Dialect dialect = table.name().dialect();
        List<Output> outputs = new ArrayList<>();
        for (Optional<SqlToken> name : parse(entry).getSelectedColumnNames()) {
            if (name.isPresent() && name.get().is("*")) {
                table.columns().stream()
                        .filter(column -> !column.isInvisible())
                        .forEach(column -> outputs.add(new Output(column, false)));
            } else {
                outputs.add(new Output(name.flatMap(this::findColumn).orElse(null), true));
            }
        }
        items.add(new Item(dialect.syntax().closed(dialect.reads().escaped(entry)), null, outputs));
        rowByRow &= outputs.stream().allMatch(output -> output.source != null)
                || CONSTANT.matcher(entry).matches();
    }

    private QueryText parse(String sql) {
        return new QueryText(table.name().dialect().syntax(), sql);
    }

    /** One element for each result column, if {@link #hasKnownIndexes}. */
    private List<Output> getOutputs() {
        return items.stream().flatMap(item -> item.outputs.stream()).collect(toList());
    }

    /** A dialect that keeps the case of unquoted names compares column names case-insensitively. */
    private Optional<TableColumn> findColumn(SqlToken name) {
        if (!NAME.matcher(name.toString()).matches()) {
            return Optional.empty();
        }
        return table.name().dialect().syntax().keepsCase() ? table.find(name.value()) : table.column(name.value());
    }

    /** The column of an item that is no expression, with the type that it has in a query. */
    private Optional<TableColumn> columnAt(int position) {
        return Optional.ofNullable(items.get(position).column)
                .map(column -> table.mayBeView() ? column.withType(table.typeWhenRead(column)) : column);
    }

    /** The items that take values from the table. Any other, such as the day of the load, may differ in each run. */
    List<String> readingColumns() {
        return IntStream.range(0, items.size())
                .filter(this::readsColumns)
                .mapToObj(i -> items.get(i).sql)
                .collect(toList());
    }

    /** Whether the item takes values from the table, or from another. */
    boolean readsColumns(int item) {
        if (items.get(item).column != null) {
            return true;
        }
        QueryText text = parse(items.get(item).sql);
        String wholeRow = Identifier.exactly(table.name().name());
        return text.hasSubquery()
                || text.names()
                        .anyMatch(name ->
                                name.equals(wholeRow) || table.find(name).isPresent());
    }

    /** Whether an item selects the column, or an expression mentions it. */
    boolean usesColumn(String name) {
        return text().names().anyMatch(Identifier.exactly(name)::equalsIgnoreCase);
    }

    /** The names of the table columns that are selected under an alias, and by no plain item. */
    List<String> getRenamedColumns() {
        return getOutputs().stream()
                .filter(output -> output.mayBeRenamed)
                .map(output -> output.source)
                .filter(source -> source != null && items.stream().noneMatch(item -> source.equals(item.column)))
                .map(source -> requireNonNull(source).name())
                .collect(toList());
    }

    /** A select list of these items alone. Empty unless they are all columns. */
    Optional<String> plainItems(List<Integer> positions) {
        if (hasInstantOfView() || positions.stream().anyMatch(i -> i >= items.size() || items.get(i).column == null)) {
            return Optional.empty();
        }
        return Optional.of(
                positions.stream().map(i -> columnAt(i).get().selectedExactly()).collect(joining(", ")));
    }

    QueryText text() {
        return parse(toString());
    }

    boolean hasExpressions() {
        return items.stream().anyMatch(item -> item.column == null);
    }

    /** Whether its columns are selected as they are, so that an outer query must ask for their exact form. */
    boolean needsOuterQuery() {
        return hasExpressions() || hasInstantOfView();
    }

    /** MySQL passes a view's TIMESTAMP to a function through the session's clock, which repeats an hour. */
    private boolean hasInstantOfView() {
        return table.mayBeView()
                && items.stream()
                        .map(item -> item.column)
                        .anyMatch(column -> column != null
                                && column.needsExactForm()
                                && column.type().isSupported()
                                && column.type().kind() == Kind.TIMESTAMPTZ);
    }

    /** Whether each result row surely depends on one row alone. An expression may aggregate, or be DISTINCT. */
    boolean isRowByRow() {
        return rowByRow;
    }

    /** The result's columns, with what the catalog knows in addition of plain columns and of validated text. */
    List<TableColumn> refine(List<TableColumn> result) {
        List<TableColumn> refined = new ArrayList<>(result);
        List<Output> outputs = getOutputs();
        for (int i = 0; i < result.size(); i++) {
            if (!result.get(i).type().isSupported()) {
                continue;
            }
            TableColumn source = outputs.size() == result.size() ? outputs.get(i).source : null;
            if (matches(result) && items.get(i).column != null) {
                refined.set(i, columnAt(i).get());
            } else if (source != null && source.needsTextValidation()) {
                refined.set(i, result.get(i).withType(source.type()));
            }
        }
        return refined;
    }

    /** The indexes of the result columns whose text this list validates itself, although it {@link #needsOuterQuery}. */
    Set<Integer> getValidatedIndexes() {
        Set<Integer> indexes = new HashSet<>();
        int index = 0;
        for (Item item : items) {
            if (validatesText(item)) {
                indexes.add(index);
            }
            index += item.outputs.size();
        }
        return indexes;
    }

    /** The reader must know the index of a validated column. Jobs also spread one expression over several entries. */
    private boolean validatesText(Item item) {
        TableColumn source = item.outputs.size() == 1 ? item.outputs.get(0).source : null;
        return source != null
                && source.needsTextValidation()
                && items.stream()
                        .allMatch(other ->
                                other.column != null || parse(other.sql).hasOneColumnPerItem());
    }

    /** Whether each entry is one column of the result. One such as "A, B + 1" shifts the positions. */
    boolean matches(List<TableColumn> result) {
        return result.size() == items.size();
    }

    /** Whether {@link #positionOf} holds for this result. It does not with an item such as {@code DISTINCT *}. */
    boolean hasKnownIndexes(List<TableColumn> result) {
        return result.size()
                == items.stream().mapToInt(item -> item.outputs.size()).sum();
    }

    /** The index of the result column that has the values of {@code column}, or -1. One without an alias takes precedence. */
    int positionOf(TableColumn column) {
        List<Output> outputs = getOutputs();
        return IntStream.range(0, outputs.size())
                .filter(i -> column.equals(outputs.get(i).source))
                .boxed()
                .min(Comparator.comparing(i -> outputs.get(i).mayBeRenamed))
                .orElse(-1);
    }

    /** For each result column, the name of its table column. An expression keeps its own name. */
    List<String> getSourceNames(List<TableColumn> result) {
        List<Output> outputs = getOutputs();
        return IntStream.range(0, result.size())
                .mapToObj(i -> Optional.ofNullable(outputs.size() == result.size() ? outputs.get(i).source : null)
                        .orElse(result.get(i))
                        .name())
                .collect(toList());
    }

    /** Plain columns are selected in their exact form at once. Beside expressions, an outer query does that for all but text. */
    @Override
    public String toString() {
        if (needsOuterQuery()) {
            return items.stream()
                    .map(item -> validatesText(item) ? formatValidated(item) : item.sql)
                    .collect(joining(", "));
        }
        return IntStream.range(0, items.size())
                .mapToObj(i -> columnAt(i).get().selectedExactly())
                .collect(joining(", "));
    }

    private String formatValidated(Item item) {
        TableColumn source = requireNonNull(item.outputs.get(0).source);
        return source.type().exactForm(source.quoted()).get() + " AS "
                + parse(item.sql).getLabel();
    }

    /** A table column, or an entry of the option {@code column} that is SQL. */
    private static final class Item {
        final String sql;
        /** Null for SQL. */
        final @Nullable TableColumn column;

        final List<Output> outputs;

        Item(String sql, @Nullable TableColumn column, List<Output> outputs) {
            this.sql = sql;
            this.column = column;
            this.outputs = outputs;
        }
    }

    /** A result column of an item. */
    private static final class Output {
        /** The table column whose values it has. Null for an expression. */
        final @Nullable TableColumn source;

        final boolean mayBeRenamed;

        Output(@Nullable TableColumn source, boolean mayBeRenamed) {
            this.source = source;
            this.mayBeRenamed = mayBeRenamed;
        }
    }
}
