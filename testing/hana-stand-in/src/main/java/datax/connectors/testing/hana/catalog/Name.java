package datax.connectors.testing.hana.catalog;

/** The name of a table, view or synonym. */
public record Name(String schema, String object) {
    public static String quote(String identifier) {
        return '"' + identifier.replace("\"", "\"\"") + '"';
    }

    @Override
    public String toString() {
        return quote(schema) + "." + quote(object);
    }
}
