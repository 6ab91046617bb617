package datax.connectors.jdbc.write;

import datax.connectors.error.ConnectorException;
import datax.connectors.jdbc.connection.ServerErrors;
import java.sql.SQLException;
import java.util.concurrent.ThreadLocalRandom;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts the tries of one transaction, and waits longer after each. */
final class Retries {
    private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
    private static final int MAX_TRIES = 5;
    private static final int FIRST_PAUSE_MILLIS = 250;

    private final ServerErrors errors;
    private int failures;

    Retries(ServerErrors errors) {
        this.errors = errors;
    }

    /** Returns when it is time to try again, or throws the failure if that was the last try. */
    void pauseOrThrow(ConnectorException failure) {
        if (++failures == MAX_TRIES) {
            throw failure;
        }
        LOG.warn(
                "Try {} of {} failed: {}",
                failures,
                MAX_TRIES,
                failure.getCause() instanceof SQLException
                        ? errors.textOf((SQLException) failure.getCause())
                        : failure.getMessage());
        try {
            // Two tasks that deadlocked must not start again in step.
            Thread.sleep((long) (ThreadLocalRandom.current().nextDouble(0.5, 1) * (FIRST_PAUSE_MILLIS << failures)));
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
    }
}
