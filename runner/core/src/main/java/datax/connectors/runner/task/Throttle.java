package datax.connectors.runner.task;

import datax.connectors.runner.job.JobFailure;
import datax.connectors.runner.job.Speed;
import java.util.concurrent.TimeUnit;

/** Holds the senders that share it to a speed, by giving each batch its own stretch of time. */
public final class Throttle {
    private static final int STEPS_PER_SECOND = 20;
    private static final double NANOS_PER_SECOND = 1e9;
    private static final long STEP_NANOS = (long) NANOS_PER_SECOND / STEPS_PER_SECOND;

    private final Speed speed;
    private long reservedUntil = System.nanoTime();

    public Throttle(Speed speed) {
        this.speed = speed;
    }

    /** Batches of this size keep a slow flow even. */
    long recordsPerStep() {
        return speed.records() / STEPS_PER_SECOND;
    }

    long bytesPerStep() {
        return speed.bytes() / STEPS_PER_SECOND;
    }

    /** Returns the nanoseconds to wait before sending. Idle time earns credit for one step at most. */
    synchronized long reserve(int records, long bytes) {
        double seconds = Math.max((double) records / speed.records(), (double) bytes / speed.bytes());
        long now = System.nanoTime();
        long delay = Math.max(reservedUntil - now, -STEP_NANOS) + (long) (seconds * NANOS_PER_SECOND);
        reservedUntil = now + delay;
        return delay;
    }

    static void sleep(long nanos) {
        try {
            TimeUnit.NANOSECONDS.sleep(nanos);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new JobFailure("the task was stopped", e);
        }
    }
}
