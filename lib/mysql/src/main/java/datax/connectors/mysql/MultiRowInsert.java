package datax.connectors.mysql;

import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.write.BulkLoad;
import datax.connectors.jdbc.write.Dml;
import datax.connectors.jdbc.write.ParameterRows;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Adds a batch by statements of many rows each. */
final class MultiRowInsert implements BulkLoad {
    /** With its quotes and escapes, a statement stays below the smallest usual max_allowed_packet of 4 MB. */
    static final int MAX_DATA_BYTES = 256 << 10;

    private final String start;
    private final String row;
    private final String end;

    MultiRowInsert(Dml dml, String end) {
        start = dml.insertInto() + " VALUES ";
        row = dml.row();
        this.end = end;
    }

    @Override
    public long load(Session session, ParameterRows rows) throws SQLException {
        List<Integer> chosen = new ArrayList<>();
        long bytes = 0;
        long affectedCount = 0;
        for (int i = 0; i < rows.size(); i++) {
            chosen.add(i);
            bytes += rows.byteSize(i) + row.length();
            if (i + 1 == rows.size() || bytes + rows.byteSize(i + 1) > MAX_DATA_BYTES) {
                try (PreparedStatement statement = prepare(session, start, rows, chosen)) {
                    affectedCount += statement.executeUpdate();
                }
                chosen.clear();
                bytes = 0;
            }
        }
        // An upsert counts an updated row twice, and no trigger can discard a row without an error.
        return end.isEmpty() ? affectedCount : rows.size();
    }

    /** Runs the statement for these rows with errors turned into warnings, and gives those. */
    List<SQLException> warningsOf(Session session, ParameterRows rows, List<Integer> chosen) throws SQLException {
        try (PreparedStatement statement =
                prepare(session, start.replaceFirst("^INSERT", "INSERT IGNORE"), rows, chosen)) {
            statement.executeUpdate();
            List<SQLException> warnings = new ArrayList<>();
            for (SQLException warning = statement.getWarnings();
                    warning != null;
                    warning = warning.getNextException()) {
                warnings.add(warning);
            }
            return warnings;
        }
    }

    private PreparedStatement prepare(Session session, String beginning, ParameterRows rows, List<Integer> chosen)
            throws SQLException {
        PreparedStatement statement = session.jdbc()
                .prepareStatement(beginning + String.join(",", Collections.nCopies(chosen.size(), row)) + end);
        for (int i = 0; i < chosen.size(); i++) {
            rows.bind(statement, chosen.get(i), i * rows.width());
        }
        return statement;
    }
}
