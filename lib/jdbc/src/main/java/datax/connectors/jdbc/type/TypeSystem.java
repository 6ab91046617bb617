package datax.connectors.jdbc.type;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** One database's types, and the way between them and the types that all plugins share. */
public abstract class TypeSystem {
    private static final Pattern PREFIX = Pattern.compile("^[a-z]+:");

    private final String prefix;

    /** One instance of each type, since a job may hold 10,000 wide tables. */
    private final Map<FieldType, FieldType> fieldTypes = new ConcurrentHashMap<>();

    /** {@code prefix} tells its declarations from those of other databases in {@link Field#sqlType}. Only HANA has none. */
    protected TypeSystem(String prefix) {
        this.prefix = prefix;
    }

    public abstract ColumnType ofResult(ResultSetMetaData result, int column) throws SQLException;

    /** A supported type by its declaration. Empty for any other text, so the result is safe to put into SQL. */
    public abstract Optional<ColumnType> parse(String declaration);

    /**
     * The type that holds a column from elsewhere. Where there is none, an {@link IllegalArgumentException} continues the
     * sentence "The column ...".
     *
     * @param fromDatabase whether the source declares the type's limits, so that having none means any size
     */
    protected abstract ColumnType holding(FieldType type, boolean fromDatabase, boolean inKey);

    /** A type as a job names it in {@code column}. Empty where the name is to be read as one of ours. */
    public Optional<ColumnType> named(String text) {
        return parse(text);
    }

    /** The type for values that a job makes up, such as the bounds of a query. */
    public final ColumnType holding(FieldType type) {
        return holding(type, false, false);
    }

    /** The type for a new table's column: the very one where it comes from the same kind of database. A {@code captured} column is from a database, although it lacks its declaration there. */
    public final ColumnType toCreate(Field field, boolean inKey, boolean captured) {
        Optional<ColumnType> same = field.sqlType()
                .filter(this::isOwn)
                .flatMap(text -> parse(text.substring(prefix.length())))
                .map(type -> type.withCollation(field.getCollation().orElse(null)));
        return same.orElseGet(
                () -> holding(field.type().get(), captured || field.sqlType().isPresent(), inKey));
    }

    /** A new table's columns, changed so that together they stay within the database's limits for a row and a key. */
    public List<TableColumn> withinRowLimit(List<TableColumn> columns, List<String> key) {
        return columns;
    }

    /** A new table's columns, changed where this server lacks a collation or has a lower limit. Columns that it can create stay as they are. */
    public List<TableColumn> adaptToServer(Session session, List<TableColumn> columns, List<String> key) {
        return columns;
    }

    public final Field fieldOf(String name, ColumnType type) {
        return Field.of(name, fieldTypes.computeIfAbsent(type.fieldType(), same -> same))
                .withSqlType((prefix + type.portableDeclaration()).intern())
                .withCollation(type.getCollation().orElse(null));
    }

    /** Whether this {@link Field#sqlType} is from the same kind of database. */
    public final boolean isOwn(String sqlType) {
        return prefix.isEmpty() ? !PREFIX.matcher(sqlType).find() : sqlType.startsWith(prefix);
    }
}
