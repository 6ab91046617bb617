package datax.connectors.mysql;

import static java.util.stream.Collectors.joining;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.SqlToken;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.read.ReadDialect;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.row.type.FieldType.Kind;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** How MySQL is read. */
final class MySqlReads implements ReadDialect {
    @Override
    public String now(boolean utc) {
        return utc ? "UTC_TIMESTAMP(6)" : "NOW(6)";
    }

    @Override
    public void requireReadable(Session session, String action, Sql query) {
        session.describe(action, query);
    }

    /** {@code SELECT *} skips invisible columns, so only SHOW CREATE TABLE proves a privilege on all columns of a table. */
    @Override
    public void requireAllColumnsVisible(Session session, Table table) {
        String action = "read " + table.name();
        try {
            if (table.mayBeView()) {
                session.describe(action, Sql.of("SELECT * FROM " + table.name()));
            } else {
                session.texts(action, Sql.of("SHOW CREATE TABLE " + table.name()));
            }
        } catch (ConnectorException e) {
            if (e.code() != ErrorCode.DENIED) {
                throw e;
            }
            throw ErrorCode.DENIED.error(
                    "column: * selects all columns of " + table.name() + ", but the user has only column privileges,"
                            + " so the catalog may omit some columns. It lists " + table.columnNames()
                            + ". Grant the user the missing privilege, SELECT on the table, or list the columns in column.",
                    e);
        }
    }

    @Override
    public boolean streamsRows() {
        return true;
    }

    /** The session keeps its zone, on which the job's own conditions depend. So an outer query asks for the instants. */
    @Override
    public Sql exact(Sql query, List<TableColumn> result) {
        if (result.stream().noneMatch(TableColumn::needsExactForm)) {
            return query;
        }
        String list = result.stream().map(TableColumn::selectedExactly).collect(joining(", "));
        String ending = lastClause(query);
        // Without a limit, the server skips an inner ORDER BY, and may pass a TIMESTAMP through the session's clock.
        boolean hasInstants = result.stream().anyMatch(column -> column.type().kind() == Kind.TIMESTAMPTZ);
        boolean needsLimit = ending.equalsIgnoreCase("ORDER") || (ending.isEmpty() && hasInstants);
        return Sql.of("SELECT " + list + " FROM (")
                .then(query)
                .then(needsLimit ? "\nLIMIT 18446744073709551615" : "")
                .then("\n) exact");
    }

    /** {@link #exact} cannot add its LIMIT to an ORDER BY in parentheses or before a locking clause. */
    @Override
    public boolean keepsOrderAsSubquery(Sql query) {
        List<SqlToken> tokens = MySqlDialect.INSTANCE.syntax().tokens(query.text());
        return tokens.stream().noneMatch(token -> token.is("ORDER"))
                || !(tokens.get(0).is("(") || lastClause(query).matches("(?i)FOR|LOCK"));
    }

    @Override
    public List<TableColumn> addSourceCollations(Session session, Sql query, List<TableColumn> result) {
        return MySqlResultCollations.addCollations(session, query, result);
    }

    /**
     * The zone's name may be SYSTEM, and the system's abbreviation changes with daylight saving time. So the local times of
     * twelve fixed instants, one in each month, identify the zone.
     */
    @Override
    public Optional<String> findComparisonZone(Session session, ColumnType type) {
        if (((MySqlType) type).base() != BaseType.TIMESTAMP) {
            return Optional.empty();
        }
        String localTimes = Stream.of(Month.values())
                .map(month -> LocalDateTime.of(2025, month, 1, 0, 0).toEpochSecond(ZoneOffset.UTC))
                .map(second -> "FROM_UNIXTIME(" + second + ")")
                .collect(joining(", ", "SELECT CONCAT_WS(',', ", ")"));
        return Optional.of(session.texts("read the session's time zone", Sql.of(localTimes))
                .get(0));
    }

    @Override
    public boolean isRoundedFloat(TableColumn column) {
        MySqlType type = (MySqlType) column.type();
        return type.base() == BaseType.FLOAT && type.size > 0;
    }

    /** The server sorts long values by their start alone, and bounds in the wrong order would make ranges overlap. */
    @Override
    public int maxBoundLength() {
        return 200;
    }

    /** In a column that is NOT NULL, the zero date IS NULL too. */
    @Override
    public Sql isNull(String expression) {
        return Sql.of(expression + " <=> NULL");
    }

    @Override
    public Optional<Long> estimatedRows(Session session, TableName table) {
        return ((MySqlCatalog) session.catalog()).estimatedRows(table);
    }

    /** The keyword of the last clause that orders, limits or locks the rows. Empty where there is none. */
    private static String lastClause(Sql query) {
        String keyword = "";
        int depth = 0;
        for (SqlToken token : MySqlDialect.INSTANCE.syntax().tokens(query.text())) {
            if (token.is("(", ")")) {
                depth += token.is("(") ? 1 : -1;
            } else if (depth == 0 && token.is("ORDER", "LIMIT", "FETCH", "FOR", "LOCK")) {
                keyword = token.value();
            }
        }
        return keyword;
    }
}
