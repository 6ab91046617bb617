package datax.connectors.hana;

import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The SYS views. They show only what the user has some privilege on, and a user without the PUBLIC role cannot read them. */
final class SystemViews {

    private final Session session;

    SystemViews(Session session) {
        this.session = session;
    }

    /** Empty where the view cannot be read. */
    <T> Optional<List<T>> query(Sql sql, Session.RowReader<T> reader) {
        return session.queryIfReadable("read the catalog", sql, reader);
    }

    Optional<List<String>> texts(Sql sql) {
        return query(sql, row -> row.getString(1));
    }

    /** Whether the view can be read, and gives this text. */
    boolean show(String text, Sql sql) {
        return texts(sql).orElse(Collections.emptyList()).contains(text);
    }

    static Sql about(TableName table, String select) {
        return Sql.of(select + " WHERE SCHEMA_NAME = ? AND TABLE_NAME = ?", table.schema(), table.name());
    }
}
