package datax.connectors.jdbc.write;

import datax.connectors.jdbc.connection.Session;
import java.sql.SQLException;
import java.util.Map;

/** Finds all the bad rows of a batch in a few round trips, on a server that stops at the first. */
public interface Screening {
    /** Runs the statement for each row and goes on past the bad ones. Gives the server's error for each, by its index. */
    Map<Integer, SQLException> tryEach(Session session, RowStatement statement, ParameterRows rows) throws SQLException;
}
