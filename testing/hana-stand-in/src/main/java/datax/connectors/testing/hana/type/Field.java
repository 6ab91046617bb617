package datax.connectors.testing.hana.type;

/** A column of a result. The schema and table are empty for one that is computed. */
public record Field(String label, DataType type, boolean nullable, String schema, String table, String name) {
    public static Field computed(String label, DataType type) {
        return new Field(label, type, true, "", "", label);
    }

    public Field labelled(String newLabel) {
        return new Field(newLabel, type, nullable, schema, table, name);
    }

    public Field orNull() {
        return new Field(label, type, true, schema, table, name);
    }
}
