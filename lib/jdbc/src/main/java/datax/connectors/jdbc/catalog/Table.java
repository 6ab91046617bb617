package datax.connectors.jdbc.catalog;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.row.type.NameIndex;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A table or a view, as the catalog shows it. */
public final class Table {
    /** What the catalog says that it is. */
    public enum Kind {
        TABLE,
        SQL_VIEW,
        /** A view whose rows are aggregated over the columns that a query selects. */
        CALCULATION_VIEW,
        /** The catalog does not show it to this user. Only its columns' names and types are known, and no key. */
        UNKNOWN
    }

    private final TableName name;
    private final Kind kind;
    private final List<TableColumn> columns;
    private final List<TableColumn> primaryKey;
    private final List<List<TableColumn>> uniqueKeys = new ArrayList<>();

    private final NameIndex index;
    private List<TableName> childTables = Collections.emptyList();
    private boolean includesChildRows;

    public Table(TableName name, Kind kind, List<TableColumn> columns, List<String> primaryKey) {
        this(name, kind, columns, primaryKey, Collections.emptyList());
    }

    /** {@code otherKeys} are the columns of further unique indexes that hold for all rows. */
    public Table(
            TableName name,
            Kind kind,
            List<TableColumn> columns,
            List<String> primaryKey,
            Collection<List<String>> otherKeys) {
        this.name = name;
        this.kind = kind;
        this.columns = columns;
        index = new NameIndex(columnNames());
        this.primaryKey = visibleKey(primaryKey);
        uniqueKeys.add(this.primaryKey);
        otherKeys.forEach(key -> uniqueKeys.add(visibleKey(key)));
        uniqueKeys.removeIf(List::isEmpty);
    }

    private List<TableColumn> visibleKey(List<String> names) {
        List<TableColumn> key = new ArrayList<>();
        names.forEach(part -> column(part).ifPresent(key::add));
        return key.size() == names.size() ? key : Collections.emptyList();
    }

    /** This table with other columns, and the same keys. */
    public Table withColumns(List<TableColumn> others) {
        List<List<String>> otherKeys = uniqueKeys.stream()
                .filter(key -> !key.equals(primaryKey))
                .map(Table::namesOf)
                .collect(toList());
        Table copy = new Table(name, kind, others, namesOf(primaryKey), otherKeys);
        copy.childTables = childTables;
        copy.includesChildRows = includesChildRows;
        return copy;
    }

    /** This table as the parent of tables that inherit from it. Statements on it also reach their rows. */
    public Table withChildTables(List<TableName> descendants) {
        Table copy = withColumns(columns);
        copy.childTables = descendants;
        copy.includesChildRows = !descendants.isEmpty();
        return copy;
    }

    /** This table, limited to its own rows. */
    public Table withoutChildRows() {
        Table copy = withColumns(columns);
        copy.includesChildRows = false;
        return copy;
    }

    /** The tables that inherit from this one, directly or indirectly. Partitions are not among them. */
    public List<TableName> getChildTables() {
        return childTables;
    }

    /** What follows FROM or UPDATE in a statement on this table's rows. */
    public String getSqlReference() {
        return (childTables.isEmpty() || includesChildRows ? "" : "ONLY ") + name;
    }

    private static List<String> namesOf(List<TableColumn> some) {
        return some.stream().map(TableColumn::name).collect(toList());
    }

    public TableName name() {
        return name;
    }

    public Kind kind() {
        return kind;
    }

    public boolean isView() {
        return kind == Kind.SQL_VIEW || kind == Kind.CALCULATION_VIEW;
    }

    public boolean mayBeView() {
        return kind != Kind.TABLE;
    }

    public List<TableColumn> columns() {
        return columns;
    }

    public List<String> columnNames() {
        return namesOf(columns);
    }

    /** In the key's order. Empty where there is none, or it does not hold for the rows of child tables. */
    public List<TableColumn> primaryKey() {
        return includesChildRows ? Collections.emptyList() : primaryKey;
    }

    /** The primary key, and the other sets of columns that are known to be unique. */
    public List<List<TableColumn>> uniqueKeys() {
        return includesChildRows ? Collections.emptyList() : uniqueKeys;
    }

    /** The type that holds all that a query may give for the column. Any decimal of a view may be a sum. */
    public ColumnType typeWhenRead(TableColumn column) {
        return mayBeView() ? column.type().widenedForSums() : column.type();
    }

    /** The column with exactly this name. */
    public Optional<TableColumn> column(String exactName) {
        return columnsLike(exactName)
                .filter(column -> column.name().equals(exactName))
                .findFirst();
    }

    /** The column that a user's name stands for. */
    public Optional<TableColumn> find(String typed) {
        Syntax syntax = name.dialect().syntax();
        return Identifier.parse(typed).flatMap(parsed -> {
            Set<String> alike = parsed.spellings(syntax).stream()
                    .flatMap(this::columnsLike)
                    .map(TableColumn::name)
                    .collect(toSet());
            return parsed.among(alike, syntax).flatMap(this::column);
        });
    }

    /** Like {@link #find}, for a name that an option gives. */
    public TableColumn require(String option, String typed) {
        return find(typed).orElseThrow(() -> Identifier.noSuchColumn(option, typed, name, columnNames()));
    }

    private Stream<TableColumn> columnsLike(String columnName) {
        return index.positionsInAnyCase(columnName).stream().map(columns::get);
    }
}
