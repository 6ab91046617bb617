package datax.connectors.mysql;

import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.type.ColumnType;
import java.util.Optional;

/** Builds the statements that create and alter MySQL tables. */
final class MySqlDdl {
    private MySqlDdl() {}

    /** Under the server's default collation, keys that differ at the source might be equal here. */
    static String createTable(Session session, Table table, String elements) {
        return "CREATE TABLE " + table.name() + " (" + elements + ") ENGINE = InnoDB COLLATE = "
                + new MySqlCatalog(session).exactCollation();
    }

    /** MODIFY replaces all of a column's definition, so the rest of it is taken from the server's own. */
    static Optional<String> widenColumn(Session session, TableName table, TableColumn column, ColumnType wider) {
        if (!((MySqlType) column.type()).canGrowInto((MySqlType) wider)) {
            return Optional.empty();
        }
        String start = column.quoted() + " " + column.type().portableDeclaration();
        return new MySqlCatalog(session)
                .definitionOf(table).stream()
                        .filter(line -> line.startsWith(start))
                        .findFirst()
                        .map(line -> "ALTER TABLE " + table + " MODIFY " + column.quoted() + " "
                                + wider.portableDeclaration() + line.substring(start.length()));
    }
}
