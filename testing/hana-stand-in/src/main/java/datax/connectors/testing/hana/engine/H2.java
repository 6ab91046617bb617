package datax.connectors.testing.hana.engine;

import datax.connectors.testing.hana.type.SqlError;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.h2.api.ErrorCode;
import org.h2.jdbc.JdbcException;

/** Runs SQL in H2, and turns its errors into HANA's. */
final class H2 {
    private H2() {}

    interface Work<T> {
        T run() throws SQLException;
    }

    static <T> T run(Work<T> work) {
        try {
            return work.run();
        } catch (SQLException e) {
            throw translate(e);
        }
    }

    /** Gives the number of rows changed. */
    static int execute(Connection connection, String sql) {
        return run(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                return statement.executeUpdate();
            }
        });
    }

    /** Reads the whole result at once, which gives a cursor its snapshot and lets it outlive a commit. */
    static List<List<Object>> query(Connection connection, String sql) {
        return run(() -> {
            try (PreparedStatement statement = connection.prepareStatement(sql);
                    ResultSet result = statement.executeQuery()) {
                int width = result.getMetaData().getColumnCount();
                List<List<Object>> rows = new ArrayList<>();
                while (result.next()) {
                    Object[] row = new Object[width];
                    for (int i = 0; i < width; i++) {
                        Object value = result.getObject(i + 1);
                        row[i] = value instanceof Integer small ? Long.valueOf(small) : value;
                    }
                    rows.add(Arrays.asList(row));
                }
                return rows;
            }
        });
    }

    private static SqlError translate(SQLException e) {
        for (Throwable cause = e; cause != null; cause = cause.getCause()) {
            if (cause instanceof SqlError own) {
                return own;
            }
        }
        String detail = e instanceof JdbcException h2 ? h2.getOriginalMessage() : e.toString();
        return switch (e.getErrorCode()) {
            case ErrorCode.DUPLICATE_KEY_1 -> new SqlError(SqlError.DUPLICATE_KEY, "unique constraint violated");
            case ErrorCode.NULL_NOT_ALLOWED, ErrorCode.COLUMN_CONTAINS_NULL_VALUES_1 ->
                new SqlError(SqlError.NULL_REFUSED, "cannot insert NULL or update to NULL: " + detail);
            case ErrorCode.REFERENTIAL_INTEGRITY_VIOLATED_PARENT_MISSING_1 ->
                new SqlError(SqlError.NO_PARENT_ROW, "foreign key constraint violation");
            case ErrorCode.REFERENTIAL_INTEGRITY_VIOLATED_CHILD_EXISTS_1 ->
                new SqlError(SqlError.HAS_CHILD_ROW, "failed on update or delete by foreign key constraint violation");
            case ErrorCode.CHECK_CONSTRAINT_VIOLATED_1 ->
                new SqlError(SqlError.CHECK_FAILED, "check constraint violation");
            case ErrorCode.NUMERIC_VALUE_OUT_OF_RANGE_1,
                    ErrorCode.NUMERIC_VALUE_OUT_OF_RANGE_2,
                    ErrorCode.VALUE_TOO_LONG_2 -> new SqlError(SqlError.OVERFLOW, "numeric overflow");
            case ErrorCode.DIVISION_BY_ZERO_1 -> new SqlError(SqlError.DIVISION_BY_ZERO, "division by zero undefined");
            case ErrorCode.SCALAR_SUBQUERY_CONTAINS_MORE_THAN_ONE_ROW ->
                new SqlError(SqlError.MANY_ROWS, "single-row query returns more than one row");
            case ErrorCode.MUST_GROUP_BY_COLUMN_1 ->
                new SqlError(SqlError.NO_COLUMN, "invalid column name: a column is neither grouped nor aggregated");
            case ErrorCode.TABLE_OR_VIEW_NOT_FOUND_1, ErrorCode.TABLE_OR_VIEW_NOT_FOUND_WITH_CANDIDATES_2 ->
                new SqlError(SqlError.NO_TABLE, "invalid table name: the table has just been dropped");
            case ErrorCode.LOCK_TIMEOUT_1, ErrorCode.CONCURRENT_UPDATE_1 -> TableLocks.timeout();
            case ErrorCode.DEADLOCK_1 ->
                new SqlError(SqlError.DEADLOCK, "transaction rolled back by detected deadlock");
            default -> new SqlError(SqlError.GENERAL, "general error: the stand-in's H2 says: " + e.getMessage());
        };
    }
}
