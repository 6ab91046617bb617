package datax.connectors.jdbc.catalog;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A table type, engine or column attribute with which a SELECT may not return the stored data exactly once. */
public final class TableFeature {
    /** The catalog's name for it, which a job lists in {@code allowFeatures}. */
    public final String name;

    /** What kind of feature it is, such as "engine". */
    public final String category;

    private final @Nullable String columnName;

    private TableFeature(String category, String name, @Nullable String columnName) {
        this.category = category;
        this.name = name;
        this.columnName = columnName;
    }

    public static TableFeature ofTable(String category, String name) {
        return new TableFeature(category, name, null);
    }

    public static TableFeature ofColumn(String columnName, String name) {
        return new TableFeature("attribute", name, columnName);
    }

    /** Empty for a feature of the whole table. */
    public Optional<String> getColumnName() {
        return Optional.ofNullable(columnName);
    }
}
