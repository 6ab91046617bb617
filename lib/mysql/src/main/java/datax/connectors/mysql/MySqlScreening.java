package datax.connectors.mysql;

import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.write.ParameterRows;
import datax.connectors.jdbc.write.RowStatement;
import datax.connectors.jdbc.write.Screening;
import java.sql.BatchUpdateException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Sends a batch's rows as single statements without waiting for the answers. The server then goes on past a bad one. */
final class MySqlScreening implements Screening {
    /** The answers to so many fit into the buffers of the connection, which nobody reads until all are sent. */
    static final int ROWS_AT_ONCE = 500;

    @Override
    public Map<Integer, SQLException> tryEach(Session session, RowStatement sql, ParameterRows rows)
            throws SQLException {
        Map<Integer, SQLException> reasons = new TreeMap<>();
        Savepoint start = session.jdbc().setSavepoint();
        try (PreparedStatement statement = session.jdbc().prepareStatement(sql.sql)) {
            for (int first = 0; first < rows.size(); first += ROWS_AT_ONCE) {
                List<Integer> failed = failedRows(statement, rows, first, Math.min(rows.size(), first + ROWS_AT_ONCE));
                Map<Integer, SQLException> errors = fromWarnings(session, sql, rows, failed);
                reasons.putAll(errors.isEmpty() ? oneByOne(session, statement, rows, failed) : errors);
            }
        }
        // This fails if a deadlock has rolled the transaction back on the way, which makes the findings worthless.
        session.jdbc().releaseSavepoint(start);
        return reasons;
    }

    private static List<Integer> failedRows(PreparedStatement statement, ParameterRows rows, int first, int end)
            throws SQLException {
        for (int row = first; row < end; row++) {
            rows.bind(statement, row, 0);
            statement.addBatch();
        }
        try {
            statement.executeBatch();
            return Collections.emptyList();
        } catch (BatchUpdateException e) {
            int[] counts = e.getUpdateCounts();
            return IntStream.range(first, end)
                    .filter(row -> counts[row - first] == Statement.EXECUTE_FAILED)
                    .boxed()
                    .collect(toList());
        }
    }

    /** The driver keeps only the first error. Empty unless the server gives one warning for each of the rows. */
    private static Map<Integer, SQLException> fromWarnings(
            Session session, RowStatement sql, ParameterRows rows, List<Integer> failed) throws SQLException {
        Map<Integer, SQLException> errors = new TreeMap<>();
        if (failed.size() < 2
                || !(sql.bulkLoad instanceof MultiRowInsert)
                || failed.stream().mapToLong(rows::byteSize).sum() > MultiRowInsert.MAX_DATA_BYTES) {
            return errors;
        }
        Savepoint before = session.jdbc().setSavepoint();
        try {
            List<SQLException> warnings = ((MultiRowInsert) sql.bulkLoad).warningsOf(session, rows, failed);
            if (warnings.size() == failed.size()) {
                IntStream.range(0, failed.size()).forEach(i -> errors.put(failed.get(i), warnings.get(i)));
            }
        } catch (SQLException e) {
            // IGNORE does not cover the error of a trigger.
            session.dialect().errors().rethrowUnlessAboutData(e);
        }
        session.jdbc().rollback(before);
        return errors;
    }

    private static Map<Integer, SQLException> oneByOne(
            Session session, PreparedStatement statement, ParameterRows rows, List<Integer> failed)
            throws SQLException {
        Map<Integer, SQLException> errors = new TreeMap<>();
        for (int row : failed) {
            try {
                rows.bind(statement, row, 0);
                statement.executeUpdate();
            } catch (SQLException e) {
                session.dialect().errors().rethrowUnlessAboutData(e);
                errors.put(row, e);
            }
        }
        return errors;
    }
}
