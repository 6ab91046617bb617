package datax.connectors.jdbc.type;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.JobZone;
import java.io.Serializable;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column type of one database, with its size. {@code toString} gives it as CREATE TABLE takes it. */
public interface ColumnType extends Serializable {
    Dialect dialect();

    /** Whether its values can be moved exactly. If not, it has neither a field type nor a mapping. */
    boolean isSupported();

    /** For a type that is not supported: an expression that gives the column's values in one that is. */
    String readableForm(String column);

    FieldType fieldType();

    default Kind kind() {
        return fieldType().kind();
    }

    /** A mapping for one task's use. */
    Mapping<?> mapping(JobZone zone);

    /** Whether values can be compared, as those of a key must. */
    boolean isComparable();

    /** Whether comparisons agree with ORDER BY, so that ranges between sorted values hold each row once. */
    default boolean isOrdered() {
        return isComparable();
    }

    /** Whether it holds plain text or bytes, so that an empty string is a value of it. */
    boolean takesAnyContent();

    /** Whether it pads its values to its length, so that two spellings may be one value. */
    default boolean isPadded() {
        return false;
    }

    /** Whether only the server can tell which different texts are equal, as under a collation that ignores case. */
    default boolean isCollated() {
        return false;
    }

    /** The name of the rules by which the server compares the column's text. Empty for the default of a new column. */
    default Optional<String> getCollation() {
        return Optional.empty();
    }

    /** Whether it is a text type whose collation makes different texts equal, such as "a", "A" and "a ". */
    default boolean hasInexactEquality() {
        return false;
    }

    /** For a type with {@link #hasInexactEquality}: the expression in a form that equals only an identical text. */
    default String castToExactText(String expression) {
        return expression;
    }

    /** Whether the server may return a converted value in a representation that {@link #canonical} does not produce. */
    default boolean isReformattedByServer() {
        return false;
    }

    /** Whether the other type holds all values of this one and more, where their field types do not show that. */
    default boolean isNarrowerThan(ColumnType other) {
        return kind() == Kind.FLOAT && other.kind() == Kind.DOUBLE;
    }

    /** This type, for a new column, with a collation from {@link #getCollation} of the same kind of database. */
    default ColumnType withCollation(@Nullable String collation) {
        return this;
    }

    /** Like {@link #mapping}, but accepts JSON that the server changes when it stores it. For {@code allowJsonChanges}. */
    default Mapping<?> createLenientMapping(JobZone zone) {
        return mapping(zone);
    }

    /** Whether the server stores a value as it was given, once {@link Mapping#convert} has accepted it. */
    default boolean isWritable() {
        return isSupported();
    }

    /** What stands for a bound value in SQL. */
    default String placeholder() {
        return "?";
    }

    /** The declaration for a like column on another server, where this one's own types and collations may be missing. */
    default String portableDeclaration() {
        return toString();
    }

    /** What follows a column's name in CREATE TABLE. */
    default String columnDefinition(boolean nullable) {
        return this + (nullable ? "" : " NOT NULL");
    }

    /** The condition that the expression is the empty date. It is empty where the type has none. */
    default Sql isEmptyDate(String expression) {
        return Sql.EMPTY;
    }

    /** Whether a result may describe a column of this declared type as {@code shown}. */
    default boolean mayShowAs(ColumnType shown) {
        return false;
    }

    /** The type that holds a sum of such values, which may have more digits than the server declares for it. */
    default ColumnType widenedForSums() {
        return this;
    }

    /** For a type that does not reach the driver with all its digits: the expression that its mapping reads in the column's place. */
    default Optional<String> exactForm(String column) {
        return Optional.empty();
    }

    /** One representation for all converted texts that the type stores as the same value. It is not meant to be bound. */
    default String canonical(String text) {
        return text;
    }

    /** The type in which the values are compared with a watermark. */
    default ColumnType asStamp() {
        return this;
    }
}
