package datax.connectors.error;

import java.time.Duration;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Puts a limit on a call that has none of its own, or too long a one. */
public final class TimeLimit {
    private TimeLimit() {}

    /** Tells whether the call ended in time. If not, it is interrupted and left behind on a daemon thread. */
    public static boolean run(String name, Duration limit, Runnable call) {
        FutureTask<?> task = new FutureTask<>(call, true);
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        thread.start();
        try {
            task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException e) {
            return false;
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof RuntimeException
                    ? (RuntimeException) e.getCause()
                    : new IllegalStateException(e);
        } finally {
            task.cancel(true);
        }
    }
}
