package datax.connectors.jdbc.write;

import datax.connectors.error.ConnectorException;
import datax.connectors.spi.BackgroundWork;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Stores one batch while its task collects the next, so that neither the server nor the reader waits for the other. */
final class BackgroundCommitter implements AutoCloseable {
    private static final long CHECK_INTERVAL_MILLIS = 1000;

    private final BatchCommitter committer;
    private @Nullable BackgroundWork work;

    BackgroundCommitter(BatchCommitter committer) {
        this.committer = committer;
    }

    /** Logs in while the first batch is collected. Later calls do nothing. */
    void logInEarly() {
        if (work == null) {
            work = BackgroundWork.start("login", committer::logIn);
        }
    }

    /** Returns once the batch before this one is stored. */
    void submit(List<Change> batch, long maxDeferredBytes) {
        await();
        work = BackgroundWork.start("commit", () -> committer.store(batch, maxDeferredBytes));
    }

    /** Returns once each deferred change is stored or rejected. */
    void resolveDeferred() {
        await();
        work = BackgroundWork.start("commit", committer::resolveDeferred);
        await();
    }

    boolean commitsAreSlow() {
        return committer.commitsAreSlow();
    }

    /** Returns once all that was submitted is stored. */
    void await() {
        try {
            join();
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
        throwIfFailed();
    }

    void throwIfFailed() {
        if (work != null) {
            work.throwIfFailed();
        }
    }

    /** Waits even when interrupted, since an attempt that follows this one must not be overtaken by its last batch. */
    @Override
    public void close() {
        boolean interrupted = false;
        while (work != null) {
            try {
                join();
                break;
            } catch (InterruptedException e) {
                interrupted = true;
                work.interrupt();
            }
        }
        committer.close();
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void join() throws InterruptedException {
        while (work != null && !work.endsWithin(CHECK_INTERVAL_MILLIS)) {
            committer.abortIfStuck();
        }
    }
}
