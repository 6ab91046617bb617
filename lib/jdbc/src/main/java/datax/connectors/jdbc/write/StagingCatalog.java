package datax.connectors.jdbc.write;

import datax.connectors.error.ConnectorException;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;

/** A table that lists a schema's staging tables, for a user who cannot find those of a killed job in the catalog. */
final class StagingCatalog {
    private static final String ACTION = "keep the list of staging tables";

    private final TableName table;
    private final TableColumn column;

    /** It is never dropped, since another job may be about to add to it. */
    StagingCatalog(Session session, String schema) {
        String user = session.texts(ACTION, Sql.of(session.dialect().syntax().selectOnce("CURRENT_USER")))
                .get(0);
        table = new TableName(session.dialect(), schema, String.format("DATAX_STAGE_INDEX_%08X", user.hashCode()));
        ColumnType text = session.dialect().types().holding(FieldType.sized(Kind.STRING, 127));
        column = TableColumn.of("NAME", text, true);
        Catalog catalog = session.catalog();
        try {
            if (!catalog.exists(table)) {
                session.define(
                        "create " + table + " (stagingSchema chooses its schema)",
                        NewTable.ddl(
                                session,
                                new Table(
                                        table,
                                        Table.Kind.TABLE,
                                        Collections.singletonList(column),
                                        Collections.emptyList())));
            }
        } catch (ConnectorException e) {
            // Another job may have been quicker.
            if (!catalog.exists(table)) {
                throw e;
            }
        }
    }

    List<String> names(Session session) {
        return session.texts(ACTION, Sql.of("SELECT " + column.quoted() + " FROM " + table));
    }

    void add(Session session, String name) {
        change(session, Sql.of("INSERT INTO " + table + " VALUES (?)", name));
    }

    void remove(Session session, String name) {
        change(session, Sql.of("DELETE FROM " + table + " WHERE " + column.quoted() + " = ?", name));
    }

    private static void change(Session session, Sql sql) {
        try (PreparedStatement statement = session.prepare(sql)) {
            statement.executeUpdate();
            session.jdbc().commit();
        } catch (SQLException e) {
            throw session.failure(ACTION, e);
        }
    }
}
