package datax.connectors.testing.hana.catalog;

import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Field;
import org.jspecify.annotations.Nullable;

/** A column of a table. {@code defaultText} is what the catalog shows; {@code defaultSql} is what H2 evaluates. */
public record Column(
        String name,
        DataType type,
        boolean nullable,
        Generation generation,
        @Nullable String defaultText,
        String defaultSql,
        @Nullable String comment) {

    public static Column plain(String name, DataType type, boolean nullable) {
        return new Column(name, type, nullable, Generation.NONE, null, "NULL", null);
    }

    public Column notNull() {
        return new Column(name, type, false, generation, defaultText, defaultSql, comment);
    }

    public Column filledBy(Generation how, @Nullable String text, String sql) {
        return new Column(name, type, nullable, how, text, sql, comment);
    }

    public Column commented(@Nullable String text) {
        return new Column(name, type, nullable, generation, defaultText, defaultSql, text);
    }

    public boolean takesValues() {
        return generation == Generation.NONE || generation == Generation.DEFAULT_IDENTITY;
    }

    public Field field(Name table) {
        return new Field(name, type, nullable, table.schema(), table.object(), name);
    }

    /** How the server fills a column, and what GENERATION_TYPE calls that. */
    public enum Generation {
        NONE(null),
        COMPUTED("ALWAYS AS"),
        ALWAYS_IDENTITY("ALWAYS AS IDENTITY"),
        DEFAULT_IDENTITY("BY DEFAULT AS IDENTITY");

        final @Nullable String label;

        Generation(@Nullable String label) {
            this.label = label;
        }
    }
}
