package datax.connectors.jdbc.write;

import java.sql.SQLException;
import java.util.Map;

/** A batch that failed on its data. */
final class RefusedRows extends SQLException {
    /** Empty if the server did not report which rows failed. */
    final transient Map<Change, RowError> errors;

    RefusedRows(Map<Change, RowError> errors) {
        this.errors = errors;
    }

    static void throwIfAny(Map<Change, RowError> errors) throws RefusedRows {
        if (!errors.isEmpty()) {
            throw new RefusedRows(errors);
        }
    }
}
