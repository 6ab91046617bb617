package datax.connectors.format;

import datax.connectors.error.Excerpt;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.type.TypeNames;
import datax.connectors.row.value.BadValue;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;

/** The properties in a message's schema from which our reader gets a column back as the source described it. */
public final class SchemaProperties {
    private static final String TYPE = "datax.type";

    private static final String NAME = "datax.name";
    private static final String SQL_TYPE = "datax.sqlType";
    private static final String NOT_NULL = "datax.notNull";

    private SchemaProperties() {}

    /** Whether a schema must allow NULL for the typed column. HANA's empty date is one, even where the column is NOT NULL. */
    public static boolean isOptional(Field field) {
        return field.isNullable() || field.type().get().kind().isWallClock();
    }

    /** For a column that is not optional. */
    public static BadValue nullRefused() {
        return new BadValue("NULL in a column that the schema requires");
    }

    /** Whether the properties say that a Connect timestamp is a wall-clock time, and no instant. */
    public static boolean sayWallClock(Map<?, ?> properties) {
        return properties.containsKey(TYPE)
                && !String.valueOf(properties.get(TYPE)).startsWith("timestamptz");
    }

    /** The properties of a typed column that has this name in the message. */
    public static Map<String, String> of(Field field, String nameInMessage) {
        Map<String, String> properties = new LinkedHashMap<>();
        if (!nameInMessage.equals(field.name())) {
            properties.put(NAME, field.name());
        }
        properties.put(TYPE, field.type().get().toString());
        field.sqlType().ifPresent(declaration -> properties.put(SQL_TYPE, declaration));
        if (!field.isNullable() && isOptional(field)) {
            properties.put(NOT_NULL, "true");
        }
        return properties;
    }

    /** The field as the format states it, corrected by any of our properties among these. */
    static Field restore(Field stated, Map<?, ?> properties) throws BadValue {
        Object type = properties.get(TYPE);
        if (type == null) {
            return stated;
        }
        try {
            FieldType declared = TypeNames.parse(type.toString());
            boolean inUtc = declared.kind() == Kind.TIMESTAMPTZ
                    && stated.type().filter(FieldType::isUtcByDefault).isPresent();
            return Field.of(
                            Objects.toString(properties.get(NAME), stated.name()),
                            inUtc ? FieldType.utcByDefault(declared.scale()) : declared)
                    .asRestored()
                    .withNullable(stated.isNullable() && !"true".equals(properties.get(NOT_NULL)))
                    .withSqlType(Objects.toString(properties.get(SQL_TYPE), null));
        } catch (IllegalArgumentException e) {
            throw new BadValue("the schema's " + TYPE + " " + Excerpt.of(type.toString()) + " is not a type")
                    .inColumn(stated.name());
        }
    }
}
