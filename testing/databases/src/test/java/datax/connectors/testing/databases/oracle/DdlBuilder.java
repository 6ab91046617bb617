package datax.connectors.testing.databases.oracle;

import datax.connectors.testing.databases.oracle.Table.KeyType;
import datax.connectors.testing.services.ServerVersion;
import datax.connectors.testing.services.ServerVersion.Product;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** The DDL of the source schema or of the target schema. */
final class DdlBuilder {
    private final ServerVersion server;
    private final boolean postgres;
    private final Side side;
    private final String schema;
    private final TriggerBuilder triggers;

    DdlBuilder(ServerVersion server, Side side, String schema, String auditTable) {
        this.server = server;
        this.side = side;
        this.schema = schema;
        postgres = server.is(Product.POSTGRESQL);
        triggers = new TriggerBuilder(postgres, side, schema, auditTable);
    }

    List<String> buildTable(Table table) {
        String name = schema + "." + table.name;
        List<String> elements = buildColumns(table);
        List<String> primaryKey = table.keyType == KeyType.NONE
                ? List.of()
                : List.of("PRIMARY KEY ("
                        + (table.has(Feature.NARROW_KEY, side) ? Table.ID : String.join(", ", table.getKeyColumns()))
                        + ")");
        elements.addAll(primaryKey);
        if (!postgres && table.has(Feature.IDENTITY_COLUMN, side)) {
            elements.add("KEY (" + Table.IDENTITY + ")");
        }
        List<String> statements =
                buildCreateTable(name, String.join(", ", elements), table.has(Feature.PARTITIONS, side));
        if (table.hasSubtable || table.has(Feature.EXTERNAL_SUBTABLE, side)) {
            statements.add("CREATE TABLE %s.%s (%s) INHERITS (%s)"
                    .formatted(schema, table.getSubtableName(), String.join("", primaryKey), name));
        }
        table.features.keySet().stream()
                .filter(feature -> feature.isUniqueKey() && table.has(feature, side))
                .forEach(feature -> statements.add(buildUniqueKey(table, feature)));
        table.foreignKeys.stream()
                .filter(key -> key.side().includes(side))
                .forEach(key -> statements.add(key.getAddStatement(name, schema)));
        if (table.has(Feature.ROW_SECURITY, side)) {
            statements.add("ALTER TABLE " + name + " ENABLE ROW LEVEL SECURITY, FORCE ROW LEVEL SECURITY");
            statements.add(
                    "CREATE POLICY hide_rows ON " + name + " USING (" + Table.VERSION + " % 3 <> 0) WITH CHECK (true)");
        }
        statements.addAll(triggers.buildTriggers(table));
        return statements;
    }

    List<String> buildExternalTable(Optional<ForeignKey> foreignKey) {
        String name = schema + "." + Scenario.EXTERNAL_TABLE;
        List<String> columns = new ArrayList<>(List.of(Table.ID + " int"));
        foreignKey.ifPresent(key -> columns.addAll(buildReferenceColumns(key)));
        List<String> statements = buildCreateTable(name, String.join(", ", columns), false);
        foreignKey.ifPresent(key -> statements.add(key.getAddStatement(name, schema)));
        statements.add("INSERT INTO " + name + " (" + Table.ID + ") VALUES (0)");
        return statements;
    }

    private List<String> buildCreateTable(String name, String elements, boolean partitioned) {
        String create = "CREATE TABLE " + name + " (" + elements + ")";
        if (!postgres) {
            return new ArrayList<>(List.of(
                    create + " CHARACTER SET utf8mb4" + (partitioned ? " PARTITION BY KEY (id) PARTITIONS 2" : "")));
        }
        List<String> statements = new ArrayList<>(List.of(create + (partitioned ? " PARTITION BY HASH (id)" : "")));
        for (int index = 0; partitioned && index < 2; index++) {
            statements.add(
                    "CREATE TABLE %1$s_partition_%2$d PARTITION OF %1$s FOR VALUES WITH (MODULUS 2, REMAINDER %2$d)"
                            .formatted(name, index));
        }
        return statements;
    }

    private List<String> buildColumns(Table table) {
        List<String> columns = new ArrayList<>();
        if (table.keyType == KeyType.COMPOSITE) {
            columns.add(Table.TENANT + " int NOT NULL");
        }
        columns.add(buildIdColumn(table));
        columns.add(Table.SCOPE + " int");
        columns.add(Table.VERSION + " bigint NOT NULL");
        columns.add(Table.CODE + " " + getKeyType(table, Table.CODE) + (table.isCodeNullable() ? "" : " NOT NULL"));
        if (table.hasGeneratedColumn()) {
            columns.add(Table.GENERATED + " varchar(20)" + buildGeneration(table));
        }
        if (table.hasOnAnySide(Feature.IDENTITY_COLUMN)) {
            columns.add(Table.IDENTITY + " bigint NOT NULL"
                    + (table.has(Feature.IDENTITY_COLUMN, side) ? buildIdentity("ALWAYS") : ""));
        }
        table.valueColumns.forEach((name, type) ->
                columns.add(name.equals(Table.NOTE) ? buildNoteColumn(table) : name + " " + type.definition()));
        table.foreignKeys.forEach(key -> columns.addAll(buildReferenceColumns(key)));
        if (table.has(Feature.EXTRA_COLUMN, side)) {
            columns.add("extra_column int DEFAULT 7");
        }
        if (table.has(Feature.REVERSED_COLUMNS, side)) {
            Collections.reverse(columns);
        }
        return columns;
    }

    private String buildIdColumn(Table table) {
        boolean identity = table.has(Feature.IDENTITY_KEY, side);
        // The workload changes keys, which ALWAYS forbids.
        return Table.ID + " " + getKeyType(table, Table.ID) + " NOT NULL"
                + (identity
                        ? buildIdentity(
                                side == Side.SOURCE && !table.has(Feature.IDENTITY_KEY, Side.TARGET)
                                        ? "BY DEFAULT"
                                        : "ALWAYS")
                        : "")
                + (table.has(Feature.INVISIBLE_KEY, side) ? (identity ? "" : " DEFAULT '0'") + " INVISIBLE" : "");
    }

    private String buildNoteColumn(Table table) {
        return Table.NOTE + " " + (table.has(Feature.NARROW_COLUMN, side) ? "varchar(4)" : ColumnType.NOTE.definition())
                + (table.has(Feature.INVISIBLE_COLUMN, side) ? " INVISIBLE" : "");
    }

    private String buildIdentity(String postgresMode) {
        return postgres ? " GENERATED " + postgresMode + " AS IDENTITY" : " AUTO_INCREMENT";
    }

    private String buildGeneration(Table table) {
        String generation = " GENERATED ALWAYS AS (" + Table.CODE + ")";
        if (table.has(Feature.VIRTUAL_COLUMN, side)) {
            return generation + " VIRTUAL";
        }
        return table.has(Feature.STORED_COLUMN, side) ? generation + " STORED" : "";
    }

    private List<String> buildReferenceColumns(ForeignKey key) {
        return IntStream.range(0, key.parentColumns().size())
                .mapToObj(index -> key.getColumns().get(index) + " "
                        + getKeyType(key.parent(), key.parentColumns().get(index))
                        + (key.nullable() ? "" : " NOT NULL"))
                .toList();
    }

    private String getKeyType(Table table, String column) {
        if (column.equals(Table.CODE)) {
            return "varchar(20)";
        }
        Collation collation = side == Side.SOURCE ? table.sourceCollation : table.targetCollation;
        return table.keyType == KeyType.TEXT ? "varchar(20) COLLATE " + collation.getName(server) : "int";
    }

    private String buildUniqueKey(Table table, Feature feature) {
        String name = table.name + "_" + feature.name().toLowerCase(Locale.ROOT);
        String constraint = "ALTER TABLE %s.%s ADD CONSTRAINT %s UNIQUE ".formatted(schema, table.name, name);
        String index = "CREATE UNIQUE INDEX %s ON %s.%s ".formatted(name, schema, table.name);
        return switch (feature) {
            case UNIQUE_COMPOSITE -> constraint + "(scope_id, code)";
            case UNIQUE_DEFERRED -> constraint + "(code) DEFERRABLE INITIALLY DEFERRED";
            case UNIQUE_GENERATED -> constraint + "(code_copy)";
            case UNIQUE_PARTIAL -> index + "(code) WHERE note IS NOT NULL";
            case UNIQUE_EXPRESSION ->
                index + (postgres || server.isAtLeast(Product.MYSQL, 8) ? "((upper(code)))" : "(code(10))");
            default -> constraint + "(code)";
        };
    }
}
