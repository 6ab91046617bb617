package datax.connectors.jdbc.write;

import datax.connectors.error.ConnectorException;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Server;
import datax.connectors.jdbc.connection.Session;
import java.io.Serializable;
import java.time.Duration;
import java.util.function.Consumer;

/** A server, with the writer's limit on lock waits. */
final class ConnectionFactory implements Serializable {
    private static final Duration CLEAN_UP_LOCK_WAIT = Duration.ofSeconds(3);

    private final Server server;
    private final Duration lockTimeout;
    private final boolean onlyInserts;

    /** A job that {@code onlyInserts} can leave row security on, since a policy refuses a new row with an error. */
    ConnectionFactory(Server server, Duration lockTimeout, boolean onlyInserts) {
        this.onlyInserts = onlyInserts;
        this.server = server;
        this.lockTimeout = lockTimeout;
    }

    /** For tasks whose batches have at most about so many bytes. */
    ConnectionFactory forBatches(long bytes) {
        return new ConnectionFactory(
                server.with(dialect().writes().settingsForBatches(bytes)), lockTimeout, onlyInserts);
    }

    Dialect dialect() {
        return server.dialect();
    }

    TargetLock lockOn(TableName table) {
        return dialect().writes().lock(table, lockTimeout);
    }

    /** How long a session waits for any one answer. */
    Duration timeout() {
        return server.timeout();
    }

    /** Far more than one try of a batch may take. */
    Duration longestBatch() {
        return timeout().multipliedBy(3);
    }

    /** A session for dropping our own tables, which does not wait long for one that is in use. */
    Session connectToCleanUp() {
        return connect(CLEAN_UP_LOCK_WAIT);
    }

    Session connect() {
        return connect(lockTimeout);
    }

    /** A session that fails where it would not see all rows of a table. */
    Session connectToVerify() {
        return new ConnectionFactory(server, lockTimeout, false).connect();
    }

    /** A session for the job's own statements. It waits no longer for a lock, and is otherwise as the job has set it up. */
    Session connectForUser() {
        return connect(session -> dialect().writes().limitLockWaits(session, lockTimeout));
    }

    private Session connect(Duration lockWait) {
        return connect(session -> {
            dialect().writes().setUp(session);
            dialect().writes().limitLockWaits(session, lockWait);
        });
    }

    private Session connect(Consumer<Session> setUp) {
        Session session = (onlyInserts ? server.allowingRowSecurity() : server).connect();
        try {
            setUp.accept(session);
            return session;
        } catch (ConnectorException e) {
            session.close();
            throw e;
        }
    }

    @Override
    public String toString() {
        return server.toString();
    }
}
