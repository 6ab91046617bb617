package datax.connectors.jdbc.write;

import datax.connectors.jdbc.Dialect;
import datax.connectors.row.value.BadValue;
import java.sql.SQLException;

/** The reason why one change was not written. */
final class RowError {
    final BadValue reason;
    final Violation violation;

    RowError(BadValue reason, Violation violation) {
        this.reason = reason;
        this.violation = violation;
    }

    static RowError fromServer(Dialect dialect, SQLException error) {
        return new RowError(
                new BadValue(
                        dialect.title() + " refused it: " + dialect.errors().textOf(error)),
                dialect.writes().classifyViolation(error));
    }
}
