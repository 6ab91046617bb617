package datax.connectors.jdbc.write;

import datax.connectors.jdbc.connection.Session;
import java.io.Serializable;
import java.sql.SQLException;

/** Adds rows faster than a batch of single statements would, and with the same result. */
public interface BulkLoad extends Serializable {
    /** Returns the number of rows that the server reports as written. */
    long load(Session session, ParameterRows rows) throws SQLException;
}
