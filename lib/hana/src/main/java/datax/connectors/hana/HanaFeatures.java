package datax.connectors.hana;

import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableFeature;
import datax.connectors.jdbc.connection.Sql;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the properties of a table or view with which a SELECT may not return the stored data. */
final class HanaFeatures {
    private static final List<String> TABLE_TYPES = Arrays.asList("ROW", "COLUMN", "VIRTUAL", "EXTENDED");

    private HanaFeatures() {}

    static List<TableFeature> findUnsupported(SystemViews views, Table table) {
        String kind = table.isView() ? "VIEW" : "TABLE";
        Sql filter = Sql.of(
                " WHERE SCHEMA_NAME = ? AND " + kind + "_NAME = ?",
                table.name().schema(),
                table.name().name());
        // The columns of the system view differ between server versions.
        List<Map<String, String>> rows = views.query(
                        Sql.of("SELECT * FROM SYS." + kind + "S").then(filter), HanaFeatures::readProperties)
                .orElse(Collections.emptyList());
        List<TableFeature> features = new ArrayList<>();
        for (Map<String, String> properties : rows) {
            features.addAll(findInProperties(properties));
            if ("TRUE".equals(properties.get("HAS_MASKED_COLUMNS"))) {
                Sql maskedColumns = Sql.of("SELECT COLUMN_NAME FROM SYS." + kind + "_COLUMNS")
                        .then(filter)
                        .then(" AND IS_MASKED = 'TRUE'");
                views.texts(maskedColumns)
                        .orElseGet(table::columnNames)
                        .forEach(column -> features.add(TableFeature.ofColumn(column, "MASKED")));
            }
        }
        return features;
    }

    /** {@code properties} is a row of SYS.TABLES or SYS.VIEWS. A temporary table has no rows in a new session. */
    static List<TableFeature> findInProperties(Map<String, String> properties) {
        String tableType = properties.getOrDefault("TABLE_TYPE", "COLUMN");
        if ("TRUE".equals(properties.get("IS_TEMPORARY"))) {
            tableType = "TEMPORARY";
        } else if ("TRUE".equals(properties.get("IS_USER_DEFINED_TYPE"))) {
            tableType = "USER DEFINED TYPE";
        }
        return TABLE_TYPES.contains(tableType)
                ? Collections.emptyList()
                : Collections.singletonList(TableFeature.ofTable("table type", tableType));
    }

    private static Map<String, String> readProperties(ResultSet row) throws SQLException {
        ResultSetMetaData columns = row.getMetaData();
        Map<String, String> properties = new HashMap<>();
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            String name = columns.getColumnLabel(i);
            if (name.matches("TABLE_TYPE|IS_TEMPORARY|IS_USER_DEFINED_TYPE|HAS_MASKED_COLUMNS")) {
                properties.put(name, row.getString(i));
            }
        }
        return properties;
    }
}
