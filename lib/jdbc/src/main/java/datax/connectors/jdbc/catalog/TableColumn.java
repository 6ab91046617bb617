package datax.connectors.jdbc.catalog;

import static java.util.stream.Collectors.joining;

import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.TypeSystem;
import java.io.Serializable;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column of a table, a view or a query's result. */
public final class TableColumn implements Serializable {
    /** Where its value comes from when an insert gives none. */
    public enum Filling {
        NONE,
        /** The table has a trigger, which may fill any column. */
        TRIGGER,
        DEFAULT,
        /** The next number, which NULL asks for too. */
        NUMBER,
        /** The server always computes it, and refuses a value. */
        GENERATED
    }

    private final String name;
    private final ColumnType type;
    private final boolean nullable;
    private final Filling filling;
    private final @Nullable StoredColumn origin;
    private boolean invisible;

    public TableColumn(String name, ColumnType type, boolean nullable, Filling filling) {
        this(name, type, nullable, filling, null);
    }

    private TableColumn(
            String name, ColumnType type, boolean nullable, Filling filling, @Nullable StoredColumn origin) {
        this.origin = origin;
        // Many tables have columns of the same name.
        this.name = name.intern();
        this.type = type;
        this.nullable = nullable;
        this.filling = filling;
    }

    public static TableColumn of(String name, ColumnType type, boolean nullable) {
        return new TableColumn(name, type, nullable, Filling.NONE);
    }

    /** A result's columns. They count as nullable, since an outer join may make them so. */
    public static List<TableColumn> allOf(ResultSetMetaData result, TypeSystem types) throws SQLException {
        List<TableColumn> columns = new ArrayList<>();
        for (int i = 1; i <= result.getColumnCount(); i++) {
            columns.add(new TableColumn(
                    result.getColumnLabel(i),
                    types.ofResult(result, i),
                    true,
                    Filling.NONE,
                    StoredColumn.of(result, i)));
        }
        return columns;
    }

    /** The names as SQL, joined by commas. */
    public static String listOf(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::quoted).collect(joining(", "));
    }

    public String name() {
        return name;
    }

    /** The name as SQL. */
    public String quoted() {
        return type.dialect().syntax().quote(name);
    }

    public ColumnType type() {
        return type;
    }

    /** The column as CREATE TABLE declares it. */
    public String definition() {
        return quoted() + " " + type.columnDefinition(nullable);
    }

    public boolean needsExactForm() {
        return type.exactForm(quoted()).isPresent();
    }

    /** Whether it is text whose exact form reveals bytes that are not valid in its character set. */
    public boolean needsTextValidation() {
        return type.getCollation().isPresent() && needsExactForm();
    }

    /** The item of a select list that gives the column with all its digits. */
    public String selectedExactly() {
        return type.exactForm(quoted()).map(form -> form + " AS ").orElse("") + quoted();
    }

    public TableColumn withType(ColumnType other) {
        TableColumn copy = new TableColumn(name, other, nullable, filling, origin);
        copy.invisible = invisible;
        return copy;
    }

    public TableColumn withInvisible(boolean isInvisible) {
        TableColumn copy = withType(type);
        copy.invisible = isInvisible;
        return copy;
    }

    /** Whether the server omits it from {@code SELECT *} and from an INSERT without a column list. */
    public boolean isInvisible() {
        return invisible;
    }

    /** For a column of a result: whether the server says that it merely names a stored column. */
    public boolean hasOrigin() {
        return origin != null;
    }

    /** For a column of a result: the name of the stored column if the server reports it, and else the label. */
    public String getOriginalName() {
        return origin == null ? name : origin.column;
    }

    /** For a column of a result: the column that it merely names, where the server tells. */
    Optional<StoredColumn> origin() {
        return Optional.ofNullable(origin);
    }

    public boolean isNullable() {
        return nullable;
    }

    /** Whether an insert must give it a value, unless a trigger does. */
    public boolean isRequired() {
        return !nullable && (filling == Filling.NONE || filling == Filling.TRIGGER);
    }

    /** Whether the server has a value of its own for it. */
    public boolean hasDefault() {
        return filling != Filling.NONE && filling != Filling.TRIGGER;
    }

    public boolean mayBeFilledByTrigger() {
        return filling == Filling.TRIGGER;
    }

    /** Whether an insert may give it NULL, to get the next number. */
    public boolean isNumbered() {
        return filling == Filling.NUMBER;
    }

    public boolean isGenerated() {
        return filling == Filling.GENERATED;
    }

    /** A column of a table or view. */
    static final class StoredColumn implements Serializable {
        final String schema;
        final String table;
        final String column;

        private StoredColumn(String schema, String table, String column) {
            this.schema = schema;
            this.table = table;
            this.column = column;
        }

        private static @Nullable StoredColumn of(ResultSetMetaData result, int index) throws SQLException {
            String schema = Objects.toString(result.getSchemaName(index), "");
            String table = schema.isEmpty() ? "" : Objects.toString(result.getTableName(index), "");
            return table.isEmpty() ? null : new StoredColumn(schema, table, result.getColumnName(index));
        }
    }
}
