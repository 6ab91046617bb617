package datax.connectors.mysql;

import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.write.ConstraintQueries;
import datax.connectors.jdbc.write.Dml;
import datax.connectors.jdbc.write.RowStatement;
import datax.connectors.jdbc.write.Screening;
import datax.connectors.jdbc.write.TableMapping;
import datax.connectors.jdbc.write.TargetLock;
import datax.connectors.jdbc.write.Violation;
import datax.connectors.jdbc.write.WriteDialect;
import datax.connectors.options.Durations;
import datax.connectors.row.type.FieldType.Kind;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** How MySQL is written. */
final class MySqlWrites implements WriteDialect {
    private static final int INCOMPLETE_ROLLBACK = 1196;
    private static final List<Integer> UNIQUE_VIOLATIONS = Arrays.asList(1022, 1062, 1169, 1586, 1761, 1762);

    /** The last two report a cascade that is more than 15 levels deep. */
    private static final List<Integer> FOREIGN_KEY_VIOLATIONS = Arrays.asList(1216, 1217, 1451, 1452, 1296, 3008);

    private static final String SET_UP = "set the session up";

    /** The session gets the offset that its zone has now. No hour repeats in that, and a default of NOW() means what it did. */
    @Override
    public void setUp(Session session) {
        int offset = (int) session.count(SET_UP, Sql.of("SELECT TIMESTAMPDIFF(SECOND, UTC_TIMESTAMP(), NOW())"));
        String zone = ZoneOffset.ofTotalSeconds(offset).getId().replace("Z", "+00:00");
        session.run(SET_UP, "SET time_zone = '" + zone + "'");
        MySqlSettings.raiseWarningLimit(session, 2 * MySqlScreening.ROWS_AT_ONCE);
    }

    @Override
    public void limitLockWaits(Session session, Duration lockWait) {
        session.run(
                SET_UP,
                "SET innodb_lock_wait_timeout = " + seconds(lockWait) + ", lock_wait_timeout = " + seconds(lockWait));
    }

    @Override
    public String createTable(Session session, Table table, String elements) {
        return MySqlDdl.createTable(session, table, elements);
    }

    @Override
    public Optional<String> widen(Session session, TableName table, TableColumn column, ColumnType wider) {
        return MySqlDdl.widenColumn(session, table, column, wider);
    }

    @Override
    public String utcTimeIn(long seconds) {
        return "(UTC_TIMESTAMP() + INTERVAL " + seconds + " SECOND)";
    }

    /** A server that replicates may refuse CREATE TABLE AS SELECT, and a table without a key. */
    @Override
    public List<String> createWithTimestamp(TableName table, String column, String value) {
        return Arrays.asList(
                "CREATE TABLE " + table + " (" + column + " datetime PRIMARY KEY) ENGINE = InnoDB",
                "INSERT INTO " + table + " VALUES (" + value + ")",
                "COMMIT");
    }

    @Override
    public void requireTransactional(Session session, TableName table) {
        new MySqlCatalog(session).engineWithoutTransactions(table).ifPresent(engine -> {
            throw ErrorCode.OPTION.error("table: " + table + " has the engine " + engine
                    + ", which cannot roll back, so a batch that"
                    + " fails would leave some of its rows behind. Run ALTER TABLE " + table + " ENGINE = InnoDB.");
        });
    }

    /** The catalog does not show the engines behind a view or a trigger. */
    @Override
    public void rollBack(Session session) throws SQLException {
        try (Statement statement = session.jdbc().createStatement()) {
            statement.execute("ROLLBACK");
            for (SQLException warning = statement.getWarnings();
                    warning != null;
                    warning = warning.getNextException()) {
                if (warning.getErrorCode() == INCOMPLETE_ROLLBACK) {
                    throw ErrorCode.REFUSED.error("A batch has failed, but some of its rows are still stored,"
                            + " because a view or a trigger wrote them to a table that cannot roll back."
                            + " Change that table to ENGINE = InnoDB, and remove the job's rows before a rerun.");
                }
            }
        }
    }

    @Override
    public int statementsAtOnce() {
        return MySqlScreening.ROWS_AT_ONCE;
    }

    /** An UPDATE that finds no row locks the gap into which another task is about to insert. */
    @Override
    public boolean mergesInParallel() {
        return false;
    }

    @Override
    public RowStatement insert(Session session, Dml dml) {
        return dml.insert().loadedBy(new MultiRowInsert(dml, ""));
    }

    @Override
    public RowStatement upsert(Dml dml) {
        String clause = " ON DUPLICATE KEY UPDATE "
                + (dml.updated.isEmpty()
                        ? Dml.assign(dml.key, "", TableColumn::quoted)
                        : Dml.assign(dml.updated, "", column -> "VALUES(" + column.quoted() + ")"));
        return dml.insert(clause).loadedBy(new MultiRowInsert(dml, clause));
    }

    /** ON DUPLICATE KEY answers to any unique index, and would then change a row that has another key. */
    @Override
    public boolean takesUpsert(Session session, TableMapping target) {
        return target.hasUniqueKey()
                && target.unfilled().isEmpty()
                && new MySqlCatalog(session).uniqueIndexes(target.table.name()).size() == 1;
    }

    @Override
    public List<String> mergeFrom(Dml dml, String query, List<TableColumn> unfilled) {
        // The server refuses a statement that leaves such a column out, even if it adds no row.
        String insert = dml.insertMissingFrom(query, unfilled);
        if (dml.updated.isEmpty()) {
            return Collections.singletonList(insert);
        }
        return Arrays.asList(updateFrom(dml, query), insert);
    }

    @Override
    public String updateFrom(Dml dml, String query) {
        return "UPDATE " + dml.table + " JOIN " + dml.asSource(query) + " ON " + dml.sameKey() + " SET "
                + Dml.assign(dml.updated, dml.table + ".", dml::ofSource);
    }

    @Override
    public String isIdentical(ColumnType type, String left, String right) {
        return type.kind() == Kind.STRING
                ? type.castToExactText(left) + " <=> " + type.castToExactText(right)
                : left + " <=> " + right;
    }

    @Override
    public ConstraintQueries getConstraintQueries() {
        return new MySqlConstraintQueries();
    }

    @Override
    public Violation classifyViolation(SQLException error) {
        return UNIQUE_VIOLATIONS.contains(error.getErrorCode())
                ? Violation.UNIQUE_KEY
                : FOREIGN_KEY_VIOLATIONS.contains(error.getErrorCode()) ? Violation.FOREIGN_KEY : Violation.OTHER;
    }

    @Override
    public boolean mayRequirePrimaryKey() {
        return true;
    }

    @Override
    public void setForeignKeyChecks(Session session, boolean enabled) {
        session.run(
                "set foreign_key_checks",
                enabled
                        ? "SET foreign_key_checks = @datax_checks"
                        : "SET @datax_checks = @@foreign_key_checks, foreign_key_checks = 0");
    }

    @Override
    public TargetLock lock(TableName table, Duration wait) {
        return new NamedLock(
                String.format(
                        "'datax-%08x'",
                        table.toString().toLowerCase(Locale.ROOT).hashCode()),
                seconds(wait));
    }

    @Override
    public Optional<Screening> screening() {
        return Optional.of(new MySqlScreening());
    }

    private static long seconds(Duration duration) {
        return Math.max(1, Durations.secondsRoundedUp(duration));
    }

    /** A lock that only our own jobs ask for. Two tables with one name for it merely wait for each other. */
    private static final class NamedLock implements TargetLock {
        private static final int LOCK_WAIT_TIMEOUT = 1205;

        private final String name;
        private final long waitSeconds;

        NamedLock(String name, long waitSeconds) {
            this.name = name;
            this.waitSeconds = waitSeconds;
        }

        @Override
        public void acquire(Session session) throws SQLException {
            try (Statement statement = session.jdbc().createStatement();
                    ResultSet answer = statement.executeQuery("SELECT GET_LOCK(" + name + ", " + waitSeconds + ")")) {
                if (!answer.next() || !answer.getBoolean(1)) {
                    throw new SQLException("Another task or job holds the lock " + name, "HY000", LOCK_WAIT_TIMEOUT);
                }
            }
        }

        @Override
        public void release(Session session) throws SQLException {
            try (Statement statement = session.jdbc().createStatement()) {
                statement.execute("DO RELEASE_LOCK(" + name + ")");
            }
        }
    }
}
