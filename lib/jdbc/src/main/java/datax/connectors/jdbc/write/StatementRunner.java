package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.type.Mapping;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Runs single statements for many rows over one connection, preparing each once. */
final class StatementRunner {
    private final Session session;
    private final Dialect dialect;
    private final Mapping<?>[] mappings;
    private final boolean locatesErrors;
    private final Map<RowStatement, PreparedStatement> prepared = new HashMap<>();

    /** With {@code locatesErrors} a statement that fails names all its bad rows, for a transaction that cannot be split to find them. */
    StatementRunner(Session session, Mapping<?>[] mappings, boolean locatesErrors) {
        this.locatesErrors = locatesErrors;
        this.session = session;
        this.mappings = mappings;
        dialect = session.dialect();
    }

    /** Returns the changes that have affected no row. After a bulk load only their number is right. */
    List<Change> run(RowStatement sql, Collection<Change> changes) throws SQLException {
        if (changes.isEmpty()) {
            return new ArrayList<>();
        }
        ParameterRows rows = new ParameterRows(changes, sql, mappings);
        if (!locatesErrors) {
            return runBatch(sql, rows);
        }
        if (!dialect.writes().screening().isPresent()) {
            List<Change> unaffected = new ArrayList<>();
            RefusedRows.throwIfAny(runSingly(sql, rows, unaffected));
            return unaffected;
        }
        Savepoint start = session.jdbc().setSavepoint();
        try {
            return runBatch(sql, rows);
        } catch (SQLException e) {
            if (!(e instanceof RefusedRows)) {
                dialect.errors().rethrowUnlessAboutData(e);
            }
            session.jdbc().rollback(start);
            throw new RefusedRows(tryEach(sql, changes));
        }
    }

    /** Like {@link #run}, for a statement that is not worth keeping. */
    List<Change> runOnce(RowStatement sql, Collection<Change> changes) throws SQLException {
        try {
            return run(sql, changes);
        } finally {
            closeStatement(sql);
        }
    }

    /** Runs the statement for the good rows, and returns the bad ones. */
    Map<Change, RowError> tryEach(RowStatement sql, Collection<Change> changes) throws SQLException {
        Map<Change, RowError> errors = new LinkedHashMap<>();
        if (changes.isEmpty()) {
            return errors;
        }
        ParameterRows rows = new ParameterRows(changes, sql, mappings);
        Optional<Screening> screening = dialect.writes().screening();
        if (screening.isPresent()) {
            screening
                    .get()
                    .tryEach(session, sql, rows)
                    .forEach((row, error) -> errors.put(rows.changes.get(row), RowError.fromServer(dialect, error)));
            return errors;
        }
        try {
            return runSingly(sql, rows, new ArrayList<>());
        } finally {
            closeStatement(sql);
        }
    }

    void close() throws SQLException {
        for (PreparedStatement statement : prepared.values()) {
            statement.close();
        }
    }

    private PreparedStatement getStatement(RowStatement sql) throws SQLException {
        PreparedStatement statement = prepared.get(sql);
        if (statement == null) {
            statement = session.jdbc().prepareStatement(sql.sql);
            prepared.put(sql, statement);
        }
        return statement;
    }

    private void closeStatement(RowStatement sql) throws SQLException {
        PreparedStatement statement = prepared.remove(sql);
        if (statement != null) {
            statement.close();
        }
    }

    private List<Change> runBatch(RowStatement sql, ParameterRows rows) throws SQLException {
        if (sql.bulkLoad == null) {
            return execute(getStatement(sql), rows);
        }
        return rows.changes.subList((int) Math.min(rows.size(), sql.bulkLoad.load(session, rows)), rows.size());
    }

    /** For a server whose transaction goes on after an error. */
    private Map<Change, RowError> runSingly(RowStatement sql, ParameterRows rows, List<Change> unaffected)
            throws SQLException {
        Map<Change, RowError> errors = new LinkedHashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            try {
                unaffected.addAll(executeAtOnce(getStatement(sql), rows.slice(i, 1)));
            } catch (SQLException e) {
                errors.put(rows.changes.get(i), toRowError(e));
            }
        }
        return errors;
    }

    private List<Change> execute(PreparedStatement statement, ParameterRows rows) throws SQLException {
        List<Change> untouched = new ArrayList<>();
        for (int first = 0; first < rows.size(); ) {
            ParameterRows part = rows.slice(first, dialect.writes().statementsAtOnce());
            untouched.addAll(executeAtOnce(statement, part));
            first += part.size();
        }
        return untouched;
    }

    private List<Change> executeAtOnce(PreparedStatement statement, ParameterRows rows) throws SQLException {
        int[] counts;
        if (rows.size() > 1) {
            counts = executeBatch(statement, rows);
        } else {
            // Outside a batch a driver always passes the server's error on.
            rows.bind(statement, 0, 0);
            counts = new int[] {statement.executeUpdate()};
        }
        return IntStream.range(0, counts.length)
                .filter(i -> counts[i] == 0)
                .mapToObj(rows.changes::get)
                .collect(toList());
    }

    private int[] executeBatch(PreparedStatement statement, ParameterRows rows) throws SQLException {
        statement.clearBatch();
        Map<Change, RowError> unbound = new LinkedHashMap<>();
        for (int i = 0; i < rows.size(); i++) {
            try {
                rows.bind(statement, i, 0);
                // Not reached after a setter failed, which leaves the previous row's value in its place.
                statement.addBatch();
            } catch (SQLException e) {
                unbound.put(rows.changes.get(i), toRowError(e));
            }
        }
        if (!unbound.isEmpty()) {
            throw new RefusedRows(unbound);
        }
        try {
            return statement.executeBatch();
        } catch (BatchUpdateException e) {
            throw new RefusedRows(findErrors(rows, e));
        } catch (SQLException e) {
            throw dialect.writes().hidesBadRow(e) ? new RefusedRows(Collections.emptyMap()) : e;
        }
    }

    private Map<Change, RowError> findErrors(ParameterRows rows, BatchUpdateException failure) throws SQLException {
        for (SQLException error = failure; error != null; error = error.getNextException()) {
            dialect.errors().rethrowUnlessAboutData(error);
        }
        Map<Change, RowError> errors = new LinkedHashMap<>();
        for (Map.Entry<Integer, SQLException> named :
                dialect.writes().badRowsIn(failure, rows.size()).entrySet()) {
            errors.put(rows.changes.get(named.getKey()), toRowError(named.getValue()));
        }
        return errors;
    }

    private RowError toRowError(SQLException error) throws SQLException {
        dialect.errors().rethrowUnlessAboutData(error);
        return RowError.fromServer(dialect, error);
    }
}
