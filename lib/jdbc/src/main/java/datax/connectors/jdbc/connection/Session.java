package datax.connectors.jdbc.connection;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Values;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One connection, with autocommit off. Each {@code action} completes the words "Cannot ..." of a failure. */
public final class Session implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Session.class);

    /** A driver's own default is a few rows, which makes a sample cost many round trips, or all of them. */
    private static final int FETCH_SIZE = 4096;

    /** Reads what it needs from a result's current row. */
    public interface RowReader<T> {
        T read(ResultSet row) throws SQLException;
    }

    private final Server server;
    private final Dialect dialect;
    private final Connection connection;
    private @Nullable Catalog catalog;

    private Session(Server server, Connection connection) {
        this.server = server;
        dialect = server.dialect();
        this.connection = connection;
    }

    static Session start(Server server, Connection connection) throws SQLException {
        Session session = new Session(server, connection);
        try {
            connection.setAutoCommit(false);
            for (UserStatement statement : server.sessionStatements()) {
                server.dialect().validateSessionStatement(session, statement);
                statement.run(session);
            }
            server.dialect().setUp(session);
            return session;
        } catch (SQLException | RuntimeException e) {
            session.close();
            throw e;
        }
    }

    public Dialect dialect() {
        return dialect;
    }

    /** Whether the job's session or jdbcUrl names one of these server settings. */
    public boolean isConfigured(String... settings) {
        return Arrays.stream(settings).anyMatch(server::isConfigured);
    }

    /** See {@link Server#allowingRowSecurity}. */
    public boolean allowsRowSecurity() {
        return server.allowsRowSecurity();
    }

    public Catalog catalog() {
        if (catalog == null) {
            catalog = dialect.catalog(this);
        }
        return catalog;
    }

    public Connection jdbc() {
        return connection;
    }

    /** The statement with its parameters bound. It is closed with the session at the latest. */
    public PreparedStatement prepare(Sql sql) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql.text());
        sql.bind(statement);
        return statement;
    }

    public <T> List<T> query(String action, Sql sql, RowReader<T> reader) {
        try (PreparedStatement statement = prepare(sql)) {
            statement.setFetchSize(FETCH_SIZE);
            List<T> results = new ArrayList<>();
            for (ResultSet rows = statement.executeQuery(); rows.next(); ) {
                results.add(reader.read(rows));
            }
            return results;
        } catch (SQLException e) {
            throw failure(action, e);
        }
    }

    /** Like {@link #query}, but empty where the user may not read a table, or this server lacks it or one of its columns. */
    public <T> Optional<List<T>> queryIfReadable(String action, Sql sql, RowReader<T> reader) {
        try {
            return Optional.of(query(action, sql, reader));
        } catch (ConnectorException e) {
            if (e.code() != ErrorCode.DENIED && e.code() != ErrorCode.MISSING) {
                throw e;
            }
            return Optional.empty();
        }
    }

    public List<String> texts(String action, Sql sql) {
        return query(action, sql, row -> row.getString(1));
    }

    public long count(String action, Sql sql) {
        return query(action, sql, row -> row.getLong(1)).get(0);
    }

    /** The first column's values in the form of {@link Values#text}, without NULLs and what cannot be decoded. */
    public List<String> values(String action, Sql sql, ColumnType type) {
        return values(action, sql, type, Integer.MAX_VALUE);
    }

    /** Likewise, and without the values whose text is longer than this. */
    public List<String> values(String action, Sql sql, ColumnType type, int maxLength) {
        Mapping<?> mapping = type.mapping(JobZone.UTC);
        List<Optional<String>> values = query(action, sql, row -> {
            try {
                Object value = mapping.reader().read(row, 1);
                return value == null || Values.isNull(value)
                        ? Optional.empty()
                        : Optional.of(Values.text(value)).filter(text -> text.length() <= maxLength);
            } catch (BadValue e) {
                return Optional.empty();
            }
        });
        return values.stream().filter(Optional::isPresent).map(Optional::get).collect(toList());
    }

    /** Has the server check a statement without running it. Returns the columns of its result, if it has one. */
    public List<TableColumn> describe(String action, Sql sql) {
        try (PreparedStatement statement = connection.prepareStatement(sql.text())) {
            ResultSetMetaData result = statement.getMetaData();
            return result == null ? Collections.emptyList() : TableColumn.allOf(result, dialect.types());
        } catch (SQLException e) {
            throw failure(action, e);
        } catch (NullPointerException e) {
            // MariaDB's driver fails in this way on a type code that it does not know.
            throw ErrorCode.OPTION.error(
                    "column: cannot " + action
                            + ": the driver does not support the type of a result column, such as VECTOR. Leave it out, or select CAST(... AS BINARY).",
                    e);
        }
    }

    /** Runs a statement of ours that has no parameters. A user's own is a {@link UserStatement}. */
    public void run(String action, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw failure(action, e);
        }
    }

    /** Runs a CREATE or a DROP, which takes effect at once. */
    public void define(String action, String sql) {
        run(action, sql);
        if (dialect.hasTransactionalDdl()) {
            commit(action);
        }
    }

    public void commit(String action) {
        try {
            connection.commit();
        } catch (SQLException e) {
            throw failure(action, e);
        }
    }

    /** The failure for this error. Where the error has spoiled the transaction, the session gets a new one. */
    public ConnectorException failure(String action, SQLException error) {
        if (dialect.errors().abortsTransaction()) {
            try {
                connection.rollback();
            } catch (SQLException e) {
                error.addSuppressed(e);
            }
        }
        return dialect.errors()
                .explain(action, error, describeContext(dialect.errors().kindOf(error)));
    }

    /** What the session knows about the cause of such an error: nothing, or a sentence that starts with a space. */
    private String describeContext(SqlError kind) {
        if (kind == SqlError.PRIVILEGE) {
            return server.findUsername()
                    .map(name -> " The job's username is " + Excerpt.of(name) + ".")
                    .orElse("");
        }
        if (kind != SqlError.MISSING && kind != SqlError.OTHER) {
            return "";
        }
        try {
            return dialect.findVersionProblem(connection.getMetaData())
                    .map(problem -> " " + problem)
                    .orElse("");
        } catch (SQLException e) {
            return "";
        }
    }

    /** Cuts the connection under a thread that is using it. */
    public void abort() {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            LOG.debug("The connection cannot be cut.", e);
        }
    }

    /** The server rolls back what is not committed. */
    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            LOG.debug("The connection was already lost.", e);
        }
    }
}
