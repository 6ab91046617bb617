package datax.connectors.postgresql;

import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.read.ReadDialect;
import java.util.List;
import java.util.Optional;

/** How PostgreSQL is read. */
final class PostgresReads implements ReadDialect {
    /** The driver gives each session the JVM's zone. The zone of the server's log is the one that it was installed with. */
    @Override
    public String now(boolean utc) {
        return "clock_timestamp() AT TIME ZONE " + (utc ? "'UTC'" : "current_setting('log_timezone')");
    }

    /** Some operators, such as those of jsonb, hold a question mark. */
    @Override
    public String escaped(String userSql) {
        return PostgresDialect.INSTANCE.syntax().replaceParameters(userSql, "??");
    }

    /** The server looks at privileges only once it has a plan. */
    @Override
    public void requireReadable(Session session, String action, Sql query) {
        session.texts(action, Sql.of("EXPLAIN ").then(query));
    }

    @Override
    public boolean needsPaddingRows(Session session, Table table) {
        return table.mayBeView() || new PostgresCatalog(session).hasToastedValues(table.name());
    }

    @Override
    public void prepareForPaddingRows(Session session) {
        // The planner assumes 1,000 padding rows for each row, and would compile the query at that cost.
        session.run("set the session up", "SET LOCAL jit = off");
    }

    @Override
    public Sql addPaddingRows(Sql query, List<TableColumn> columns) {
        return PostgresPadding.addPaddingRows(query, columns);
    }

    @Override
    public String random() {
        return "random()";
    }

    @Override
    public boolean canSample(Session session, Table table) {
        return table.kind() == Table.Kind.TABLE;
    }

    @Override
    public Optional<Long> estimatedRows(Session session, TableName table) {
        return new PostgresCatalog(session).estimatedRows(table);
    }

    @Override
    public Optional<Snapshots> snapshots() {
        return Optional.of(new ExportedSnapshots());
    }

    /** Snapshots as pg_dump shares them among its workers. */
    private static final class ExportedSnapshots implements Snapshots {
        private static final String ACTION = "share one snapshot among the tasks";

        @Override
        public String export(Session session) {
            session.run(ACTION, "SET idle_in_transaction_session_timeout = 0");
            return session.texts(ACTION, Sql.of("SELECT pg_export_snapshot()")).get(0);
        }

        /** A task must not wait for ever behind an ALTER TABLE, which itself waits for the session that holds the snapshot. */
        @Override
        public void join(Session session, String snapshot) {
            session.run(
                    ACTION,
                    "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; SET TRANSACTION SNAPSHOT '"
                            + snapshot.replace("'", "''") + "'; SET lock_timeout = '1min'");
        }
    }
}
