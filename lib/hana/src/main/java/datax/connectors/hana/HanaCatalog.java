package datax.connectors.hana;

import static datax.connectors.hana.SystemViews.about;

import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableColumn.Filling;
import datax.connectors.jdbc.catalog.TableFeature;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Looks tables up in the SYS views. Where those cannot be read, it has the server describe a query on the table. */
final class HanaCatalog extends Catalog {
    private static final int MAX_SYNONYM_CHAIN = 8;

    private final SystemViews views;

    HanaCatalog(Session session) {
        super(session);
        views = new SystemViews(session);
    }

    @Override
    protected List<String> readSearchPath() {
        return session.texts(READ, Sql.of("SELECT CURRENT_SCHEMA FROM SYS.DUMMY"));
    }

    /** It has the public synonyms, such as HANA's own USERS. */
    @Override
    protected List<String> sharedSchemas() {
        return Collections.singletonList("PUBLIC");
    }

    @Override
    protected Optional<Table> lookUp(TableName name, Sql arguments) {
        return find(name, arguments, MAX_SYNONYM_CHAIN);
    }

    @Override
    public Optional<List<String>> tablesIn(String schema, String likePattern) {
        return views.texts(Sql.of(
                "SELECT TABLE_NAME FROM SYS.TABLES WHERE SCHEMA_NAME = ? AND TABLE_NAME LIKE ?", schema, likePattern));
    }

    /** Whether it has columns that {@code SELECT *} leaves out. */
    boolean hasHiddenColumns(TableName table) {
        return views.show("TRUE", about(table, "SELECT DISTINCT IS_HIDDEN FROM SYS.TABLE_COLUMNS"));
    }

    @Override
    public List<TableFeature> findUnsupportedFeatures(Table table) {
        return HanaFeatures.findUnsupported(views, table);
    }

    @Override
    protected Optional<List<String>> baseTablesIn(String schema) {
        return views.texts(Sql.of(
                "SELECT TABLE_NAME FROM SYS.TABLES WHERE SCHEMA_NAME = ? AND IS_TEMPORARY = 'FALSE' AND IS_USER_DEFINED_TYPE = 'FALSE'",
                schema));
    }

    @Override
    protected boolean isSystemSchema(String schema) {
        return schema.equals("SYS") || schema.startsWith("_SYS_");
    }

    /** The default as the catalog shows it, which for a text is without its quotes. */
    Optional<String> defaultOf(TableName table, String column) {
        return views.texts(about(table, "SELECT DEFAULT_VALUE FROM SYS.TABLE_COLUMNS")
                        .and(Sql.of("COLUMN_NAME = ?", column)))
                .flatMap(values -> values.stream().filter(Objects::nonNull).findFirst());
    }

    boolean isColumnTable(TableName table) {
        return views.show("TRUE", about(table, "SELECT IS_COLUMN_TABLE FROM SYS.TABLES"));
    }

    /** The server's own count of a table's rows, which costs no scan. Empty where it does not tell. */
    Optional<Long> rowCount(TableName table) {
        return views.query(about(table, "SELECT RECORD_COUNT FROM SYS.M_TABLES"), row -> row.getLong(1))
                .flatMap(counts -> counts.stream().max(Comparator.naturalOrder()));
    }

    private Optional<Table> find(TableName name, Sql arguments, int synonymsLeft) {
        for (String kind : Arrays.asList("TABLE", "VIEW")) {
            String select =
                    "SELECT COLUMN_NAME, DATA_TYPE_NAME, LENGTH, SCALE, IS_NULLABLE, DEFAULT_VALUE, GENERATION_TYPE, IS_HIDDEN"
                            + " FROM SYS." + kind + "_COLUMNS WHERE SCHEMA_NAME = ? AND " + kind
                            + "_NAME = ? ORDER BY POSITION";
            boolean view = kind.equals("VIEW");
            Optional<List<TableColumn>> columns =
                    views.query(Sql.of(select, name.schema(), name.name()), row -> column(name, view, row));
            if (!columns.isPresent()) {
                return describe(name, arguments);
            }
            // The server's internal columns are hidden too. A view's hidden column may change its aggregation.
            columns.get()
                    .removeIf(column ->
                            column.isInvisible() && (view || column.name().matches("(\\$|_SYS_).*")));
            if (!columns.get().isEmpty()) {
                List<TableColumn> settled = withFloatingDecimals(name, arguments, columns.get());
                return view ? Optional.of(view(name, settled)) : table(name, settled);
            }
        }
        return throughSynonym(name, arguments, synonymsLeft);
    }

    private Optional<Table> table(TableName name, List<TableColumn> columns) {
        Optional<List<String>> key = views.texts(about(name, "SELECT COLUMN_NAME FROM SYS.CONSTRAINTS")
                .then(" AND IS_PRIMARY_KEY = 'TRUE' ORDER BY POSITION"));
        Table.Kind kind = key.isPresent() ? Table.Kind.TABLE : Table.Kind.UNKNOWN;
        return Optional.of(new Table(name, kind, columns, key.orElse(Collections.emptyList())));
    }

    private Table view(TableName name, List<TableColumn> columns) {
        Sql type = Sql.of(
                "SELECT VIEW_TYPE FROM SYS.VIEWS WHERE SCHEMA_NAME = ? AND VIEW_NAME = ?", name.schema(), name.name());
        Table.Kind kind = views.show("ROW", type) ? Table.Kind.SQL_VIEW : Table.Kind.CALCULATION_VIEW;
        return new Table(name, kind, columns, Collections.emptyList());
    }

    /** A synonym for a table of another database keeps its own name, since this one may have a table of the same name. */
    private Optional<Table> throughSynonym(TableName name, Sql arguments, int synonymsLeft) {
        Sql synonym = Sql.of(
                "SELECT OBJECT_DATABASE, OBJECT_SCHEMA, OBJECT_NAME FROM SYS.SYNONYMS WHERE SCHEMA_NAME = ? AND SYNONYM_NAME = ?",
                name.schema(),
                name.name());
        Optional<List<TableName>> targets = views.query(
                synonym,
                row -> Objects.toString(row.getString(1), "").isEmpty()
                        ? nameOf(row.getString(2), row.getString(3))
                        : name);
        if (!targets.isPresent() || targets.get().contains(name)) {
            return describe(name, arguments);
        }
        return targets.get().isEmpty() || synonymsLeft == 0
                ? Optional.empty()
                : find(targets.get().get(0), arguments, synonymsLeft - 1);
    }

    /** A DECIMAL(34,0) stays fixed unless a query shows that it floats, since a fraction written to it would be cut. */
    private List<TableColumn> withFloatingDecimals(TableName name, Sql arguments, List<TableColumn> columns) {
        if (columns.stream().noneMatch(HanaCatalog::mayFloat)) {
            return columns;
        }
        Optional<Table> described = unlessRefused(() -> describe(name, arguments));
        List<TableColumn> settled = new ArrayList<>();
        for (TableColumn column : columns) {
            Optional<TableColumn> shown = described.flatMap(table -> table.column(column.name()));
            settled.add(
                    mayFloat(column) && shown.isPresent()
                            ? column.withType(shown.get().type())
                            : column);
        }
        return settled;
    }

    private static boolean mayFloat(TableColumn column) {
        return ((HanaType) column.type()).mayBeFloatingDecimal();
    }

    /** A view's NOT NULL is not relied on, since an outer join inside it may give NULL all the same. */
    private TableColumn column(TableName table, boolean view, ResultSet row) throws SQLException {
        String name = row.getString(1);
        String typeName = row.getString(2);
        int length = typeName.startsWith("ST_") ? referenceSystem(table, name) : row.getInt(3);
        int scale = row.getInt(4);
        HanaType type = HanaType.of(typeName, length, row.wasNull() ? null : scale);
        String generation = Objects.toString(row.getString(7), "");
        boolean hasDefault = row.getString(6) != null || !generation.isEmpty();
        Filling filling =
                generation.startsWith("ALWAYS") ? Filling.GENERATED : hasDefault ? Filling.DEFAULT : Filling.NONE;
        return new TableColumn(name, type, view || "TRUE".equals(row.getString(5)), filling)
                .withInvisible("TRUE".equals(row.getString(8)));
    }

    private int referenceSystem(TableName table, String column) {
        Sql query = about(table, "SELECT SRS_ID FROM SYS.ST_GEOMETRY_COLUMNS").and(Sql.of("COLUMN_NAME = ?", column));
        return views.query(query, row -> row.getInt(1))
                .flatMap(ids -> ids.stream().findFirst())
                .orElse(0);
    }

    @Override
    protected Optional<List<String>> schemas() {
        return views.texts(Sql.of("SELECT SCHEMA_NAME FROM SYS.SCHEMAS"));
    }
}
