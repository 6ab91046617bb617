package datax.connectors.mysql;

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
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Looks tables up in information_schema, which shows only what the user has some privilege on. A database is a schema here. */
final class MySqlCatalog extends Catalog {
    /** The best first. Only those that do not pad keep a text with a blank at its end apart from one without. */
    private static final List<String> EXACT_COLLATIONS =
            Arrays.asList("utf8mb4_nopad_bin", "utf8mb4_0900_bin", "utf8mb4_bin");

    private static final String PRIMARY = "PRIMARY";

    private boolean statisticsCacheDisabled;

    MySqlCatalog(Session session) {
        super(session);
    }

    @Override
    protected List<String> readSearchPath() {
        return session.texts(READ, Sql.of("SELECT DATABASE() FROM DUAL WHERE DATABASE() IS NOT NULL"));
    }

    @Override
    protected Optional<Table> lookUp(TableName name, Sql arguments) {
        List<String> kind = session.texts(READ, about(name, "TABLE_TYPE", "TABLES"));
        if (kind.isEmpty()) {
            return Optional.empty();
        }
        boolean view = kind.get(0).endsWith("VIEW");

        boolean hasTriggers = !session.texts(
                        READ,
                        Sql.of(
                                "SELECT TRIGGER_NAME FROM information_schema.TRIGGERS WHERE EVENT_OBJECT_SCHEMA = ? AND EVENT_OBJECT_TABLE = ?",
                                name.schema(),
                                name.name()))
                .isEmpty();
        Sql query = about(
                        name, "COLUMN_NAME, COLUMN_TYPE, COLLATION_NAME, IS_NULLABLE, COLUMN_DEFAULT, EXTRA", "COLUMNS")
                .then(" ORDER BY ORDINAL_POSITION");
        List<TableColumn> columns = session.query(READ, query, row -> column(row, view, hasTriggers));
        columns.replaceAll(column -> MySqlLabels.restoreLabels(session, name, column));
        Map<String, List<String>> keys = uniqueIndexes(name, " AND SUB_PART IS NULL");
        // An index on the start of a column, or on an expression, says nothing of equal values.
        keys.entrySet().retainAll(uniqueIndexes(name).entrySet());
        if (kind.get(0).equals("SYSTEM VERSIONED")) {
            removeInvisiblePeriod(name, columns, keys.values());
        }
        List<String> primaryKey = Optional.ofNullable(keys.remove(PRIMARY)).orElse(Collections.emptyList());
        return Optional.of(
                new Table(name, view ? Table.Kind.SQL_VIEW : Table.Kind.TABLE, columns, primaryKey, keys.values()));
    }

    /**
     * A query returns only the current rows of a system-versioned table. Its invisible period columns describe the history,
     * and the ROW END that MariaDB appends to each key is the same in all current rows.
     */
    private void removeInvisiblePeriod(TableName table, List<TableColumn> columns, Collection<List<String>> keys) {
        List<String> period = session.texts(
                READ,
                about(table, "COLUMN_NAME", "COLUMNS")
                        .then(" AND GENERATION_EXPRESSION IN ('ROW START', 'ROW END') AND EXTRA LIKE '%INVISIBLE%'"));
        columns.removeIf(column -> period.contains(column.name()));
        keys.stream()
                .filter(key -> period.contains(key.get(key.size() - 1)))
                .forEach(key -> key.remove(key.size() - 1));
    }

    @Override
    public List<TableFeature> findUnsupportedFeatures(Table table) {
        List<TableFeature> features = new ArrayList<>();
        session.query(
                READ,
                about(table.name(), "TABLE_TYPE, ENGINE", "TABLES"),
                row -> features.addAll(MySqlFeatures.findInTable(row.getString(1), row.getString(2))));
        session.query(
                READ,
                about(table.name(), "COLUMN_NAME, EXTRA", "COLUMNS").then(" AND EXTRA <> ''"),
                row -> features.addAll(MySqlFeatures.findInColumn(row.getString(1), row.getString(2))));
        return features;
    }

    @Override
    protected Optional<List<String>> schemas() {
        return Optional.of(session.texts(READ, Sql.of("SELECT SCHEMA_NAME FROM information_schema.SCHEMATA")));
    }

    @Override
    public Optional<List<String>> tablesIn(String schema, String likePattern) {
        return Optional.of(session.texts(
                READ,
                Sql.of(
                        "SELECT TABLE_NAME FROM information_schema.TABLES WHERE TABLE_SCHEMA = ? AND UPPER(TABLE_NAME) LIKE UPPER(?)",
                        schema,
                        likePattern)));
    }

    @Override
    protected Optional<List<String>> baseTablesIn(String schema) {
        return Optional.of(session.texts(
                READ,
                Sql.of(
                        "SELECT TABLE_NAME FROM information_schema.TABLES WHERE TABLE_SCHEMA = ? AND TABLE_TYPE IN ('BASE TABLE', 'SYSTEM VERSIONED')",
                        schema)));
    }

    @Override
    protected boolean isSystemSchema(String schema) {
        return schema.matches("(?i)mysql|sys|information_schema|performance_schema");
    }

    /** Empty for a view. */
    Optional<Long> estimatedRows(TableName table) {
        if (!statisticsCacheDisabled) {
            // MySQL 8 caches TABLE_ROWS for a day. Other servers lack the variable.
            if (!session.texts(READ, Sql.of("SHOW VARIABLES LIKE 'information_schema_stats_expiry'"))
                    .isEmpty()) {
                session.run(READ, "SET SESSION information_schema_stats_expiry = 0");
            }
            statisticsCacheDisabled = true;
        }
        return session
                .query(
                        READ,
                        about(table, "TABLE_ROWS", "TABLES").then(" AND TABLE_ROWS IS NOT NULL"),
                        row -> row.getLong(1))
                .stream()
                .findFirst();
    }

    /** The lines of the statement that would create the table. Each column has one. */
    List<String> definitionOf(TableName table) {
        String statement = session.query(READ, Sql.of("SHOW CREATE TABLE " + table), row -> row.getString(2))
                .get(0);
        return Arrays.asList(statement.split(",?\n *", -1));
    }

    /** The columns of each unique index, by its name. An expression has no name, and counts as an empty one. */
    Map<String, List<String>> uniqueIndexes(TableName table) {
        return uniqueIndexes(table, "");
    }

    /** The table's engine, if that cannot roll back. */
    Optional<String> engineWithoutTransactions(TableName table) {
        return session
                .texts(
                        READ,
                        about(table, "ENGINE", "TABLES")
                                .then(
                                        " AND ENGINE IN (SELECT ENGINE FROM information_schema.ENGINES WHERE TRANSACTIONS = 'NO')"))
                .stream()
                .findFirst();
    }

    /** This server's collation for text that is equal only where it is the same. */
    String exactCollation() {
        List<String> known = session.texts(
                READ,
                Sql.of(
                        "SELECT COLLATION_NAME FROM information_schema.COLLATIONS WHERE CHARACTER_SET_NAME = 'utf8mb4'"));
        return EXACT_COLLATIONS.stream().filter(known::contains).findFirst().orElse("utf8mb4_bin");
    }

    private Map<String, List<String>> uniqueIndexes(TableName table, String condition) {
        Map<String, List<String>> indexes = new LinkedHashMap<>();
        Sql query = about(table, "INDEX_NAME, COALESCE(COLUMN_NAME, '')", "STATISTICS")
                .then(" AND NON_UNIQUE = 0" + condition + " ORDER BY SEQ_IN_INDEX");
        session.query(
                READ,
                query,
                row -> indexes.computeIfAbsent(row.getString(1), index -> new ArrayList<>())
                        .add(row.getString(2)));
        return indexes;
    }

    private static Sql about(TableName table, String columns, String view) {
        return Sql.of(
                "SELECT " + columns + " FROM information_schema." + view + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ?",
                table.schema(),
                table.name());
    }

    private static TableColumn column(ResultSet row, boolean inView, boolean hasTriggers) throws SQLException {
        MySqlType type = MySqlTypes.ofCatalog(row.getString(2), row.getString(3));
        String extra = row.getString(6).toUpperCase(Locale.ROOT);
        boolean nullable = row.getString(4).equals("YES");
        // MariaDB shows the word NULL for a column that has none.
        boolean hasDefault =
                row.getString(5) != null && !(nullable && row.getString(5).equals("NULL"));
        Filling filling = hasTriggers ? Filling.TRIGGER : Filling.NONE;
        if (extra.matches(".*(VIRTUAL|STORED) GENERATED.*")) {
            filling = Filling.GENERATED;
        } else if (extra.contains("AUTO_INCREMENT")) {
            filling = Filling.NUMBER;
        } else if (hasDefault || type.base() == BaseType.ENUM) {
            // An ENUM that is not given takes its first label.
            filling = Filling.DEFAULT;
        }
        return new TableColumn(row.getString(1), type, inView || nullable, filling)
                .withInvisible(extra.contains("INVISIBLE"));
    }
}
