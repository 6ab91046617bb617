package datax.connectors.postgresql;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.connection.SqlError;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.write.ConstraintQueries;
import datax.connectors.jdbc.write.Dml;
import datax.connectors.jdbc.write.RowStatement;
import datax.connectors.jdbc.write.Screening;
import datax.connectors.jdbc.write.TableMapping;
import datax.connectors.jdbc.write.TargetLock;
import datax.connectors.jdbc.write.Violation;
import datax.connectors.jdbc.write.WriteDialect;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** How PostgreSQL is written. */
final class PostgresWrites implements WriteDialect {

    @Override
    public void setUp(Session session) {
        PostgresSettings.configureWriter(session);
    }

    @Override
    public void limitLockWaits(Session session, Duration lockWait) {
        PostgresSettings.setLockTimeout(session, lockWait);
    }

    @Override
    public String createTable(Session session, Table table, String elements) {
        requireShort(table.name().name());
        table.columnNames().forEach(PostgresWrites::requireShort);
        return "CREATE TABLE " + table.name() + " (" + elements + ")";
    }

    @Override
    public String addColumns(TableName table, List<TableColumn> columns) {
        columns.forEach(column -> requireShort(column.name()));
        return WriteDialect.super.addColumns(table, columns);
    }

    @Override
    public Optional<String> widen(Session session, TableName table, TableColumn column, ColumnType wider) {
        if (!((PostgresType) column.type()).canGrowInto((PostgresType) wider)) {
            return Optional.empty();
        }
        return Optional.of("ALTER TABLE " + table + " ALTER COLUMN " + column.quoted() + " TYPE " + wider
                + new PostgresCatalog(session).collateClause(table, column.name()));
    }

    @Override
    public String utcTimeIn(long seconds) {
        return "(clock_timestamp() AT TIME ZONE 'UTC' + interval '" + seconds + " seconds')";
    }

    /** The server looks at privileges only once it has a plan. */
    @Override
    public void check(Session session, String action, String sql) {
        try (Statement statement = session.jdbc().createStatement()) {
            statement.execute("EXPLAIN " + session.dialect().syntax().replaceParameters(sql, "NULL"));
        } catch (SQLException e) {
            ConnectorException failure = session.failure(action, e);
            // A domain may refuse the NULL.
            if (session.dialect().errors().kindOf(e) != SqlError.DATA) {
                throw failure;
            }
        }
    }

    /** As in COPY, an identity column takes the value that it is given. */
    @Override
    public String insertOption() {
        return " OVERRIDING SYSTEM VALUE";
    }

    /** COPY passes rules by, and takes neither a view nor a table with row security. */
    @Override
    public RowStatement insert(Session session, Dml dml) {
        PostgresCatalog catalog = new PostgresCatalog(session);
        boolean takesCopy = catalog.isPlainTable(dml.table) && !catalog.hasRowSecurity(dml.table);
        return takesCopy ? dml.insert().loadedBy(new CopyLoad(dml)) : dml.insert();
    }

    @Override
    public RowStatement upsert(Dml dml) {
        String action = dml.updated.isEmpty()
                ? "NOTHING"
                : "UPDATE SET " + Dml.assign(dml.updated, "", column -> "EXCLUDED." + column.quoted());
        return dml.insert(" ON CONFLICT (" + TableColumn.listOf(dml.key) + ") DO " + action);
    }

    /** The server checks the row that it would insert even where it updates. */
    @Override
    public boolean takesUpsert(Session session, TableMapping target) {
        PostgresCatalog catalog = new PostgresCatalog(session);
        TableName table = target.table.name();
        return target.hasUniqueKey()
                && target.unfilled().isEmpty()
                && catalog.isPlainTable(table)
                && !catalog.hasDeferrableKey(table);
    }

    @Override
    public List<String> mergeFrom(Dml dml, String query, List<TableColumn> unfilled) {
        String insert = dml.insertMissingFrom(query, Collections.emptyList());
        if (dml.updated.isEmpty()) {
            return Collections.singletonList(insert);
        }
        return Arrays.asList(updateFrom(dml, query), insert);
    }

    @Override
    public String updateFrom(Dml dml, String query) {
        return "UPDATE " + dml.reference + " SET " + Dml.assign(dml.updated, "", dml::ofSource) + " FROM "
                + dml.asSource(query) + " WHERE " + dml.sameKey();
    }

    @Override
    public String isIdentical(ColumnType type, String left, String right) {
        return type.castToExactText(left) + " IS NOT DISTINCT FROM " + type.castToExactText(right);
    }

    /** Given a list of composite keys, the planner may scan all rows that have their common first column. */
    @Override
    public String selectByKeys(Dml dml, String selectList, int keyCount) {
        if (dml.key.size() == 1) {
            return WriteDialect.super.selectByKeys(dml, selectList, keyCount);
        }
        String keys = String.join(
                ", ", Collections.nCopies(keyCount, "(" + Dml.listOf(dml.key, column -> "?::" + column.type()) + ")"));
        return "SELECT found.* FROM " + dml.asSource("VALUES " + keys) + " (" + TableColumn.listOf(dml.key)
                + "), LATERAL (SELECT " + selectList + " FROM " + dml.reference + " WHERE " + dml.sameKey()
                + " OFFSET 0) found";
    }

    @Override
    public ConstraintQueries getConstraintQueries() {
        return new PostgresConstraintQueries();
    }

    @Override
    public Violation classifyViolation(SQLException error) {
        String state = String.valueOf(error.getSQLState());
        return state.matches("23505|23P01")
                ? Violation.UNIQUE_KEY
                : state.matches("23503|23001") ? Violation.FOREIGN_KEY : Violation.OTHER;
    }

    @Override
    public List<String> createWithTimestamp(TableName table, String column, String value) {
        return Collections.singletonList("CREATE TABLE " + table + " (" + column
                + " timestamp PRIMARY KEY); INSERT INTO " + table + " VALUES (" + value + ")");
    }

    /** It ignores values beyond the sequence's range, and never moves it back. */
    @Override
    public void advanceSequence(Session session, TableName table, TableColumn column, String sequenceName) {
        String values = "(" + column.quoted() + ")::bigint FROM " + table + " WHERE " + column.quoted()
                + " BETWEEN seqmin AND seqmax)";
        session.texts(
                "advance the sequence " + sequenceName,
                Sql.of(
                        "SELECT setval(seqrelid, bound) FROM (SELECT seqrelid, seqincrement, CASE WHEN seqincrement > 0 THEN (SELECT max"
                                + values + " ELSE (SELECT min" + values
                                + " END AS bound FROM pg_catalog.pg_sequence WHERE seqrelid = ?::regclass OFFSET 0) bounds, "
                                + sequenceName
                                + " WHERE sign(bound::numeric - last_value) = sign(seqincrement) OR (bound = last_value AND NOT is_called)",
                        sequenceName));
    }

    @Override
    public TargetLock lock(TableName table, Duration wait) {
        return new AdvisoryLock(table.toString().hashCode());
    }

    @Override
    public Optional<Screening> screening() {
        return Optional.of(new PostgresScreening());
    }

    private static void requireShort(String name) {
        if (name.getBytes(UTF_8).length > PostgresMappings.MAX_NAME_BYTES) {
            throw ErrorCode.OPTION.error("table: PostgreSQL would cut the name " + Excerpt.of(name) + " to "
                    + PostgresMappings.MAX_NAME_BYTES + " bytes. Give a shorter name in the option table or column.");
        }
    }

    /** A lock that only our own jobs ask for. Two tables with one number merely wait for each other. */
    private static final class AdvisoryLock implements TargetLock {
        private static final int OURS = "datax.connectors".hashCode();

        private final int number;

        AdvisoryLock(int number) {
            this.number = number;
        }

        @Override
        public void acquire(Session session) throws SQLException {
            try (Statement statement = session.jdbc().createStatement()) {
                statement.execute("SELECT pg_advisory_xact_lock(" + OURS + ", " + number + ")");
            }
        }
    }
}
