package datax.connectors.testing.services;

import java.io.Closeable;
import java.io.IOException;

/** A database server that the tests have started, and may crash. */
public interface DatabaseProcess extends TestingDatabase, Closeable {
    /** Ends the server at once, so that it must recover from its log. */
    void crash() throws IOException;

    /** Starts it again on the same port, and returns when it is ready. */
    void restart() throws IOException;
}
