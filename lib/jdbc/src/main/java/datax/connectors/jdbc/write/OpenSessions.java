package datax.connectors.jdbc.write;

import datax.connectors.error.ErrorCode;
import datax.connectors.error.TimeLimit;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.spi.RunScope;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The connections of a run's tasks in this JVM. After a failure DataX destroys the job while tasks still run, and their
 * locks would keep the staging tables from being dropped.
 */
final class OpenSessions implements RunScope.Resource {
    private static final Duration CLOSE_LIMIT = Duration.ofSeconds(2);

    private final Set<Session> sessions = new HashSet<>();
    private boolean closed;

    Session open(ConnectionFactory connections) {
        Session session = connections.connect();
        synchronized (this) {
            if (!closed) {
                sessions.add(session);
                return session;
            }
        }
        session.close();
        throw ErrorCode.STOPPED.error("The job has ended.");
    }

    void release(Session session) {
        synchronized (this) {
            sessions.remove(session);
        }
        session.close();
    }

    /** A connection that waits for an answer cannot be closed, and is left behind. */
    @Override
    public void close() {
        List<Session> open;
        synchronized (this) {
            closed = true;
            open = new ArrayList<>(sessions);
        }
        if (!open.isEmpty()) {
            TimeLimit.run("writer-close", CLOSE_LIMIT, () -> open.forEach(Session::close));
        }
    }
}
