package datax.connectors.jdbc.read;

import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import java.util.List;
import java.util.Optional;

/** What reading needs to know of one database. */
public interface ReadDialect {
    /** Lets several sessions see the database as it was at one moment. */
    interface Snapshots {
        /** A name for the present moment, which holds while this session stays open. */
        String export(Session session);

        /** Makes a new session see that moment. */
        void join(Session session, String snapshot);
    }

    /** An expression for the present wall-clock time, in UTC or on the server's own clock. */
    String now(boolean utc);

    /** A user's SQL as a prepared statement must spell it. */
    default String escaped(String userSql) {
        return userSql;
    }

    /** Fails where the user may not run the query, if describing it does not show that. */
    default void requireReadable(Session session, String action, Sql query) {}

    /** A query for the same rows, which has each column of this result in its {@link ColumnType#exactForm}. */
    default Sql exact(Sql query, List<TableColumn> result) {
        return query;
    }

    /** Whether the outer query of {@link #exact} returns the rows in the order of {@code query}. */
    default boolean keepsOrderAsSubquery(Sql query) {
        return true;
    }

    /** The {@code result} of a user's query, in which text that needs validation has the collation of its table column. */
    default List<TableColumn> addSourceCollations(Session session, Sql query, List<TableColumn> result) {
        return result;
    }

    /** Identifies the session's time zone, if the server compares values of {@code type} as local times in that zone. */
    default Optional<String> findComparisonZone(Session session, ColumnType type) {
        return Optional.empty();
    }

    /** Whether the column is a float that is read with its declared number of decimals. */
    default boolean isRoundedFloat(TableColumn column) {
        return false;
    }

    default Sql isNull(String expression) {
        return Sql.of(expression + " IS NULL");
    }

    /** An expression for a random number from 0 to 1. */
    default String random() {
        return "RAND()";
    }

    /** The most characters of a value that is to be a range's bound. */
    default int maxBoundLength() {
        return 5000;
    }

    /** Whether the table takes TABLESAMPLE BERNOULLI. */
    default boolean canSample(Session session, Table table) {
        return false;
    }

    /** Whether a value of any size comes with its row, and not only when it is asked for. */
    default boolean sendsLargeValuesWithRow() {
        return true;
    }

    /** Whether the server sends a result without waiting for fetch requests, so that a fetch costs no round trip. */
    default boolean streamsRows() {
        return false;
    }

    /** Whether the table may have values so large that only {@link #addPaddingRows} keeps a fetch within its memory budget. */
    default boolean needsPaddingRows(Session session, Table table) {
        return false;
    }

    /** The query with padding rows after each large row, and with a last column that is NULL in all other rows. */
    default Sql addPaddingRows(Sql query, List<TableColumn> columns) {
        throw new UnsupportedOperationException();
    }

    /** Tunes the current transaction for a query with padding rows. */
    default void prepareForPaddingRows(Session session) {}

    /** Fails if the catalog may omit columns of {@code table} because the user has no privilege on them. */
    default void requireAllColumnsVisible(Session session, Table table) {}

    /** The most rows that one query is to give. */
    default long maxRowsPerQuery() {
        return Long.MAX_VALUE;
    }

    /** Whether the table may have more than {@link #maxRowsPerQuery}. {@code otherwise} holds where the server does not tell. */
    default boolean mayBeHuge(Session session, TableName table, boolean otherwise) {
        return false;
    }

    /** About how many rows the table has, as far as the server tells without counting them. */
    Optional<Long> estimatedRows(Session session, TableName table);

    default Optional<PartitionLayout> partitions(Session session, TableName table) {
        return Optional.empty();
    }

    default Optional<Snapshots> snapshots() {
        return Optional.empty();
    }
}
