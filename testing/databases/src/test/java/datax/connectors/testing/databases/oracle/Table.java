package datax.connectors.testing.databases.oracle;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The model of one table of the job, in the source and in the target. Only {@link SchemaGenerator} modifies it. */
final class Table {
    static final String ID = "id";
    static final String TENANT = "tenant";
    /** The column of overwriteWhere. */
    static final String SCOPE = "scope_id";
    /** The change column of a watermark. */
    static final String VERSION = "row_version";
    /** The column of all unique keys. */
    static final String CODE = "code";
    /** A generated copy of {@link #CODE}. */
    static final String GENERATED = "code_copy";

    static final String IDENTITY = "serial_number";
    /** The column that triggers change, and that may be invisible or too narrow. */
    static final String NOTE = "note";

    enum KeyType {
        INTEGER,
        TEXT,
        COMPOSITE,
        NONE
    }

    final String name;
    final KeyType keyType;
    final Map<String, ColumnType> valueColumns = new TreeMap<>(Map.of(NOTE, ColumnType.NOTE));
    final Map<Feature, Side> features = new EnumMap<>(Feature.class);
    final List<ForeignKey> foreignKeys = new ArrayList<>();
    Collation sourceCollation = Collation.BINARY;
    Collation targetCollation = Collation.BINARY;
    /** Whether the table has an INHERITS child that is part of the job, and has the same columns and primary key. */
    boolean hasSubtable;
    /** Whether rows may refer to themselves or to their descendants by a foreign key to the table itself. */
    boolean allowsRowCycles;

    Table(String name, KeyType keyType) {
        this.name = name;
        this.keyType = keyType;
    }

    /** The columns by which a workload addresses rows. Without a primary key, they may match several rows. */
    List<String> getKeyColumns() {
        return keyType == KeyType.COMPOSITE ? List.of(TENANT, ID) : List.of(ID);
    }

    String getSubtableName() {
        return name + "_subtable";
    }

    /** The names of the job's tables that have this definition. */
    List<String> getNames() {
        return hasSubtable ? List.of(name, getSubtableName()) : List.of(name);
    }

    boolean has(Feature feature, Side side) {
        return features.containsKey(feature)
                && requireNonNull(features.get(feature)).includes(side);
    }

    boolean hasOnAnySide(Feature... candidates) {
        return Stream.of(candidates).anyMatch(features::containsKey);
    }

    boolean hasUniqueKey() {
        return features.keySet().stream().anyMatch(Feature::isUniqueKey);
    }

    boolean hasGeneratedColumn() {
        return hasOnAnySide(Feature.STORED_COLUMN, Feature.VIRTUAL_COLUMN);
    }

    boolean isCodeNullable() {
        return !hasOnAnySide(Feature.UNIQUE_NOT_NULL, Feature.UNIQUE_COMPOSITE, Feature.UNIQUE_EXPRESSION);
    }
}
