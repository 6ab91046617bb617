package datax.connectors.row.type;

import java.io.Serializable;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A column: its name, and what is known of its values. */
public final class Field implements Serializable {
    private final String name;
    private final @Nullable FieldType type;
    private final boolean nullable;
    private final @Nullable String sqlType;
    private final @Nullable String collation;
    private final boolean restored;

    private Field(
            String name,
            @Nullable FieldType type,
            boolean nullable,
            @Nullable String sqlType,
            @Nullable String collation,
            boolean restored) {
        this.collation = collation;
        this.restored = restored;
        this.name = name;
        this.type = type;
        this.nullable = nullable;
        this.sqlType = sqlType;
    }

    /** A nullable column. With no type, each value speaks for itself. */
    public static Field of(String name, @Nullable FieldType type) {
        return new Field(name, type, true, null, null, false);
    }

    public Field named(String newName) {
        return new Field(newName, type, nullable, sqlType, collation, restored);
    }

    public Field withNullable(boolean isNullable) {
        return new Field(name, type, isNullable, sqlType, collation, restored);
    }

    public Field withSqlType(@Nullable String declaration) {
        return new Field(name, type, nullable, declaration, collation, restored);
    }

    public Field withCollation(@Nullable String collationName) {
        return new Field(name, type, nullable, sqlType, collationName, restored);
    }

    /** This column, as one that our own writer has described in a message's schema. */
    public Field asRestored() {
        return new Field(name, type, nullable, sqlType, collation, true);
    }

    public boolean isRestored() {
        return restored;
    }

    /** A column of this name that holds the other's values too. */
    public Field widenedTo(Field other) {
        boolean eitherNullable = nullable || other.nullable;
        String commonCollation = Objects.equals(collation, other.collation) ? collation : null;
        if (Objects.equals(type, other.type)) {
            return new Field(
                    name,
                    type,
                    eitherNullable,
                    Objects.equals(sqlType, other.sqlType) ? sqlType : null,
                    commonCollation,
                    restored && other.restored);
        }
        FieldType common =
                type == null || other.type == null ? null : FieldType.holdingBoth(type.kind(), other.type.kind());
        return new Field(name, common, eitherNullable, null, commonCollation, restored && other.restored);
    }

    /** Like {@link #widenedTo}, for two definitions that one column has had. The result keeps a size, if both have one. */
    public Field grownTo(Field other) {
        Field wide = widenedTo(other);
        if (type == null || other.type == null || type.kind() != other.type.kind()) {
            return wide;
        }
        return new Field(name, type.grownTo(other.type), wide.nullable, wide.sqlType, wide.collation, wide.restored);
    }

    public String name() {
        return name;
    }

    public Optional<FieldType> type() {
        return Optional.ofNullable(type);
    }

    public boolean isNullable() {
        return nullable;
    }

    /** The declaration in the source database, such as {@code NVARCHAR(20)}, from which a like table can be made. */
    public Optional<String> sqlType() {
        return Optional.ofNullable(sqlType);
    }

    /** The collation in the source database, by which that database compares the column's text. */
    public Optional<String> getCollation() {
        return Optional.ofNullable(collation);
    }

    @Override
    public String toString() {
        Object shownType = sqlType == null ? type : sqlType;
        return name + (shownType == null ? "" : " " + shownType) + (nullable ? "" : " not null");
    }
}
