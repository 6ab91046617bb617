package datax.connectors.testing.hana.catalog;

import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Field;
import datax.connectors.testing.hana.type.Kind;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A view of schema SYS, with those of its columns that the stand-in can fill. */
public record SystemView(List<Field> fields, Function<Catalog, Stream<List<?>>> rows) {
    public static final String VERSION = "2.00.059.00.1636704142";

    /** Its rows leave this column empty, since counting is dear: a query that uses it counts that one table. */
    public static final String RECORD_COUNT = "RECORD_COUNT";

    private static final String COLUMN_FACTS = " COLUMN_NAME #POSITION DATA_TYPE_NAME #LENGTH #SCALE IS_NULLABLE"
            + " DEFAULT_VALUE GENERATION_TYPE GENERATED_ALWAYS_AS IS_HIDDEN DDIC_DATA_TYPE_NAME COMMENTS";

    private static final Map<String, SystemView> ALL = Map.ofEntries(
            view("DUMMY", "DUMMY", catalog -> Stream.of(row("X"))),
            view("M_DATABASE", "SYSTEM_ID DATABASE_NAME VERSION", catalog -> Stream.of(row("STI", "STANDIN", VERSION))),
            view(
                    "SCHEMAS",
                    "SCHEMA_NAME HAS_PRIVILEGES",
                    catalog -> catalog.schemas().map(name -> row(name, true))),
            ofTables(
                    "TABLES",
                    "TABLE_TYPE IS_COLUMN_TABLE HAS_PRIMARY_KEY IS_TEMPORARY IS_USER_DEFINED_TYPE",
                    table -> Stream.of(row(
                            store(table),
                            table.columnStore(),
                            table.primaryKey().isPresent(),
                            false,
                            false))),
            ofTables(
                    "M_TABLES",
                    "TABLE_TYPE IS_COLUMN_TABLE IS_PARTITIONED RECORD_COUNT",
                    table -> Stream.of(row(
                            store(table),
                            table.columnStore(),
                            table.partitioning().count() > 0,
                            null))),
            ofTables(
                    "PARTITIONED_TABLES",
                    "LEVEL_1_EXPRESSION #LEVEL_1_COUNT LEVEL_1_TYPE",
                    table -> Stream.of(table.partitioning())
                            .filter(level -> level.count() > 0)
                            .map(level -> row(level.expression(), level.count(), level.type()))),
            ofTables("TABLE_PARTITIONS", "#PART_ID LEVEL_1_RANGE_MIN_VALUE", SystemView::ranges),
            ofTables("M_TABLE_PARTITIONS", "#PART_ID IS_REPLICA RECORD_COUNT", SystemView::partitions),
            ofTables(
                    "M_CS_TABLES",
                    "#PART_ID IS_REPLICA RECORD_COUNT",
                    table -> partitions(table).filter(row -> table.columnStore())),
            ofTables("TABLE_COLUMNS", COLUMN_FACTS.strip(), table -> columns(table.columns())),
            ofTables(
                    "CONSTRAINTS",
                    "COLUMN_NAME #POSITION CONSTRAINT_NAME IS_PRIMARY_KEY IS_UNIQUE_KEY",
                    table -> table.keys().stream().flatMap(SystemView::keyColumns)),
            view(
                    "REFERENTIAL_CONSTRAINTS",
                    "SCHEMA_NAME TABLE_NAME COLUMN_NAME #POSITION CONSTRAINT_NAME REFERENCED_SCHEMA_NAME REFERENCED_TABLE_NAME REFERENCED_COLUMN_NAME UPDATE_RULE DELETE_RULE",
                    catalog -> catalog.all(Table.class).flatMap(table -> references(catalog, table))),
            view(
                    "TRIGGERS",
                    "SUBJECT_TABLE_SCHEMA SUBJECT_TABLE_NAME TRIGGER_ACTION_TIME TRIGGER_EVENT IS_ENABLED",
                    catalog -> Stream.empty()),
            ofTables(
                    "ST_GEOMETRY_COLUMNS",
                    "COLUMN_NAME #SRS_ID DATA_TYPE_NAME",
                    table -> table.columns().stream()
                            .filter(column -> column.type().kind().isSpatial())
                            .map(column -> row(
                                    column.name(),
                                    column.type().srid(),
                                    column.type().name()))),
            of(
                    View.class,
                    "VIEWS",
                    "VIEW_NAME VIEW_TYPE HAS_PARAMETERS IS_VALID",
                    view -> Stream.of(row(
                            view.name().schema().equals("_SYS_BIC") ? "CALC" : "ROW",
                            !view.parameters().isEmpty(),
                            true))),
            of(
                    View.class,
                    "VIEW_COLUMNS",
                    "VIEW_NAME" + COLUMN_FACTS,
                    view -> columns(view.fields().stream()
                            .map(field -> Column.plain(field.label(), field.type(), field.nullable()))
                            .toList())),
            of(
                    View.class,
                    "VIEW_PARAMETERS",
                    "VIEW_NAME PARAMETER_NAME DATA_TYPE_NAME HAS_DEFAULT_VALUE",
                    view -> view.parameters().stream()
                            .map(it -> row(it.name(), it.type().name(), it.defaultSql() != null))),
            of(
                    Synonym.class,
                    "SYNONYMS",
                    "SYNONYM_NAME OBJECT_DATABASE OBJECT_SCHEMA OBJECT_NAME",
                    synonym -> Stream.of(row(
                            synonym.database(),
                            synonym.target().schema(),
                            synonym.target().object()))));

    public static Optional<SystemView> named(String name) {
        return Optional.ofNullable(ALL.get(name));
    }

    /** The columns are separated by spaces, and # marks an INTEGER. */
    private static Map.Entry<String, SystemView> view(
            String name, String columns, Function<Catalog, Stream<List<?>>> rows) {
        List<Field> fields = new ArrayList<>();
        for (String column : columns.split(" ", -1)) {
            DataType other = column.equals(RECORD_COUNT) ? DataType.BIGINT : DataType.STRING;
            String label = column.replace("#", "");
            fields.add(new Field(label, column.startsWith("#") ? DataType.INTEGER : other, true, "SYS", name, label));
        }
        return Map.entry(name, new SystemView(fields, rows));
    }

    private static Map.Entry<String, SystemView> ofTables(
            String name, String columns, Function<Table, Stream<List<?>>> rows) {
        return of(Table.class, name, "TABLE_NAME " + columns, rows);
    }

    /** Each row starts with the schema and the name of its relation. */
    private static <T extends Relation> Map.Entry<String, SystemView> of(
            Class<T> kind, String name, String columns, Function<T, Stream<List<?>>> rows) {
        return view(
                name,
                "SCHEMA_NAME " + columns,
                catalog -> catalog.all(kind)
                        .flatMap(relation -> rows.apply(relation).map(rest -> {
                            List<Object> row = new ArrayList<>(rest);
                            row.addAll(
                                    0,
                                    List.of(
                                            relation.name().schema(),
                                            relation.name().object()));
                            return row;
                        })));
    }

    private static String store(Table table) {
        return table.columnStore() ? "COLUMN" : "ROW";
    }

    private static Stream<List<?>> partitions(Table table) {
        return table.partitioning().ids().stream().map(id -> row(id, false, null));
    }

    /** A range's whole definition stands in for its lower bound. */
    private static Stream<List<?>> ranges(Table table) {
        List<String> ranges = table.partitioning().ranges();
        return table.partitioning().ids().stream().map(id -> row(id, id == 0 ? "" : ranges.get(id.intValue() - 1)));
    }

    private static Stream<List<?>> references(Catalog catalog, Table child) {
        return child.references().stream()
                .flatMap(reference -> catalog.all(Table.class)
                        .filter(parent -> parent.storage().equals(reference.parentStorage()))
                        .flatMap(parent -> IntStream.range(
                                        0, reference.columns().size())
                                .mapToObj(i -> row(
                                        child.name().schema(),
                                        child.name().object(),
                                        reference.columns().get(i),
                                        i + 1,
                                        reference.name(),
                                        parent.name().schema(),
                                        parent.name().object(),
                                        reference.parentColumns().get(i),
                                        reference.updateRule(),
                                        reference.deleteRule()))));
    }

    private static Stream<List<?>> keyColumns(Table.Key key) {
        return key.columns().stream()
                .map(column -> row(column, key.columns().indexOf(column) + 1, key.name(), key.primary(), true));
    }

    private static Stream<List<?>> columns(List<Column> columns) {
        return IntStream.range(0, columns.size()).mapToObj(i -> {
            Column column = columns.get(i);
            DataType type = column.type();
            boolean computed = column.generation() == Column.Generation.COMPUTED;
            boolean scaled =
                    switch (type.family()) {
                        case INTEGER, TIME -> true;
                        case DECIMAL -> type.kind() != Kind.SMALLDECIMAL;
                        case DATETIME -> type.kind() != Kind.DATE;
                        case UNKNOWN, BOOLEAN, FLOAT, TEXT, BINARY -> false;
                    };
            return row(
                    column.name(),
                    i + 1,
                    type.name(),
                    type.length(),
                    scaled ? type.scale() : null,
                    column.nullable(),
                    computed ? null : column.defaultText(),
                    column.generation().label,
                    computed ? column.defaultText() : null,
                    false,
                    null,
                    column.comment());
        });
    }

    private static List<?> row(@Nullable Object... values) {
        return Arrays.stream(values)
                .map(value -> value instanceof Boolean flag ? (flag ? "TRUE" : "FALSE") : value)
                .toList();
    }
}
