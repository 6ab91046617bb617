package datax.connectors.jdbc.write;

import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What writing needs to know of one database. */
public interface WriteDialect {
    /** Makes the settings on which our own statements depend. */
    default void setUp(Session session) {}

    /** Properties of the driver, for a connection whose batches have at most about so many bytes. */
    default Map<String, String> settingsForBatches(long bytes) {
        return Collections.emptyMap();
    }

    /** Makes a session wait no longer than this for another transaction's lock. */
    void limitLockWaits(Session session, Duration lockWait);

    /** {@code elements} declares the columns and the key. */
    String createTable(Session session, Table table, String elements);

    default String addColumns(TableName table, List<TableColumn> columns) {
        return "ALTER TABLE " + table + " " + Dml.listOf(columns, column -> "ADD COLUMN " + column.definition());
    }

    /**
     * The statement that lets the column hold all values of a wider type of the same kind, and keeps its default and its constraints.
     * Empty where that would be more than a change of its size.
     */
    Optional<String> widen(Session session, TableName table, TableColumn column, ColumnType wider);

    /** An expression for the time in UTC so many seconds from now. */
    String utcTimeIn(long seconds);

    /** What creates a table with one timestamp in one row. It has a key, without which a server that replicates may refuse it or its update. */
    List<String> createWithTimestamp(TableName table, String column, String value);

    /** Fails where the table cannot take rows with our guarantees. */
    default void requireTransactional(Session session, TableName table) {}

    /** Fails where the server would refuse the statement whatever its values are. */
    default void check(Session session, String action, String sql) {
        session.describe(action, Sql.of(sql));
    }

    /** Undoes the transaction, or fails the job where the server could not undo all of it. */
    default void rollBack(Session session) throws SQLException {
        session.jdbc().rollback();
    }

    /** The most statements of a batch that the driver may send before it reads their answers. */
    default int statementsAtOnce() {
        return Integer.MAX_VALUE;
    }

    /** Whether transactions that {@link #merge} different keys can run side by side. */
    default boolean mergesInParallel() {
        return true;
    }

    /** What stands between an INSERT's columns and its values. */
    default String insertOption() {
        return "";
    }

    /** The fastest way to add rows to this table. */
    default RowStatement insert(Session session, Dml dml) {
        return dml.insert();
    }

    /** Adds or replaces a row in one step. It is right for a table whose only unique key is the statement's. */
    RowStatement upsert(Dml dml);

    /** Whether {@link #upsert} is also right for this table, and keeps the columns that the job does not write. */
    boolean takesUpsert(Session session, TableMapping target);

    /** An upsert for any other table. Each statement gets the rows for which the one before it has touched none. */
    default List<RowStatement> merge(Session session, Dml dml) {
        // The last is for a key that another spelling of it has just added.
        return Arrays.asList(dml.update(), dml.insertIfMissing(), dml.update());
    }

    /** What upserts the rows of a query, which has each key once. A new row would need values for the {@code unfilled} columns. */
    List<String> mergeFrom(Dml dml, String query, List<TableColumn> unfilled);

    /** What sets the {@link Dml#updated} columns of the table's rows to those of the rows of a query with the same key. */
    String updateFrom(Dml dml, String query);

    /** The condition that two expressions of this type have the very same value, or are both NULL. It may be unknown where they do not. */
    String isIdentical(ColumnType type, String left, String right);

    /** A query for the rows that have one of so many bound keys. */
    default String selectByKeys(Dml dml, String selectList, int keyCount) {
        TableColumn first = dml.key.get(0);
        String keys = dml.key.size() == 1
                ? first.quoted() + " IN ("
                        + String.join(
                                ", ", Collections.nCopies(keyCount, first.type().placeholder())) + ")"
                : String.join(" OR ", Collections.nCopies(keyCount, "(" + dml.hasKey() + ")"));
        return "SELECT " + selectList + " FROM " + dml.reference + " WHERE " + keys;
    }

    ConstraintQueries getConstraintQueries();

    /** For an error about a row's data. */
    Violation classifyViolation(SQLException error);

    /** Whether a server setting may forbid a table without a primary key. */
    default boolean mayRequirePrimaryKey() {
        return false;
    }

    /** Turns the checks and the actions of foreign keys off, or back to their previous state, where a session can do that. */
    default void setForeignKeyChecks(Session session, boolean enabled) {}

    /** Moves a sequence from {@link ConstraintQueries#selectIdentityColumns} past the values of its column. */
    default void advanceSequence(Session session, TableName table, TableColumn column, String sequenceName) {}

    /** The type of a staging table's key column, where it cannot be the target's own. */
    default Optional<KeyStandIn> keyStandIn(ColumnType type) {
        return Optional.empty();
    }

    TargetLock lock(TableName table, Duration wait);

    /** For a batch that has failed on its data: the errors of the rows that the failure names, by their positions. */
    default Map<Integer, SQLException> badRowsIn(BatchUpdateException failure, int rows) {
        return Collections.emptyMap();
    }

    /** Whether this error, which is no {@link BatchUpdateException}, ends a batch for a bad row that it does not name. */
    default boolean hidesBadRow(SQLException error) {
        return false;
    }

    /** Empty where a failed batch names its bad rows by itself. */
    default Optional<Screening> screening() {
        return Optional.empty();
    }
}
