package datax.connectors.mysql;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.sql.PreparedStatement;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Finds the collations of a query's columns in the catalog, since a result shows only the connection's character set. */
final class MySqlResultCollations {
    private static final String ACTION = "read the collations of a query's columns";

    private MySqlResultCollations() {}

    /** Changes only the columns that name a table column whose text needs validation. */
    static List<TableColumn> addCollations(Session session, Sql query, List<TableColumn> result) {
        List<TableColumn> columns = new ArrayList<>(result);
        Map<List<String>, Map<String, String>> collationsByTable = new HashMap<>();
        try (PreparedStatement statement = session.jdbc().prepareStatement(query.text())) {
            ResultSetMetaData origins = statement.getMetaData();
            for (int i = 0; i < result.size(); i++) {
                String collation = collationsByTable
                        .computeIfAbsent(
                                Arrays.asList(origins.getCatalogName(i + 1), origins.getTableName(i + 1)),
                                table -> queryCollations(session, table.get(0), table.get(1)))
                        .get(origins.getColumnName(i + 1));
                TableColumn collated =
                        result.get(i).withType(result.get(i).type().withCollation(collation));
                if (collated.needsTextValidation()) {
                    columns.set(i, collated);
                }
            }
        } catch (SQLException e) {
            throw session.failure(ACTION, e);
        }
        return columns;
    }

    /** The collations of a table's text columns, by column name. Empty if there is no such table. */
    private static Map<String, String> queryCollations(Session session, String schema, String table) {
        Map<String, String> collations = new HashMap<>();
        Sql query = Sql.of(
                "SELECT COLUMN_NAME, COLLATION_NAME FROM information_schema.COLUMNS"
                        + " WHERE TABLE_SCHEMA = ? AND TABLE_NAME = ? AND (DATA_TYPE LIKE '%char' OR DATA_TYPE LIKE '%text')",
                schema, table);
        if (!schema.isEmpty() && !table.isEmpty()) {
            session.query(ACTION, query, row -> collations.put(row.getString(1), row.getString(2)));
        }
        return collations;
    }
}
