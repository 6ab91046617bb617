package datax.connectors.runner.local;

import datax.connectors.runner.job.JobFailure;
import datax.connectors.runner.lifecycle.Scheduler;
import datax.connectors.runner.task.Split;
import datax.connectors.runner.task.TaskContext;
import datax.connectors.runner.task.TaskPair;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Runs the splits in order in this JVM, as many at once as the job has channels. */
final class ThreadScheduler implements Scheduler {
    private static final Duration STOP_LIMIT = Duration.ofSeconds(2);

    private final TaskContext context;
    private final Set<TaskPair> running = new HashSet<>();
    private final BlockingQueue<Ended> ended = new LinkedBlockingQueue<>();

    private record Ended(TaskPair pair, @Nullable Throwable failure) {}

    ThreadScheduler(TaskContext context) {
        this.context = context;
    }

    @Override
    public void runAll(List<Split> splits) throws InterruptedException {
        try {
            for (Split split : splits) {
                if (running.size() == context.job().settings().channels()) {
                    awaitOne();
                }
                start(new TaskPair(context, split));
            }
            while (!running.isEmpty()) {
                awaitOne();
            }
        } finally {
            stopRunning();
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome goes to the queue.
    private void start(TaskPair pair) {
        running.add(pair);
        pair.start().whenComplete((nothing, failure) -> ended.add(new Ended(pair, failure)));
    }

    private void awaitOne() throws InterruptedException {
        Ended next = ended.take();
        Throwable failure = next.failure();
        if (failure != null) {
            throw failure instanceof JobFailure told ? told : new JobFailure(failure.toString(), failure);
        }
        running.remove(next.pair());
    }

    /** A task that is blocked in a socket ignores interrupts, so the wait is short. */
    private void stopRunning() throws InterruptedException {
        running.forEach(pair -> pair.fail(new JobFailure("the job was stopped")));
        long deadline = System.nanoTime() + STOP_LIMIT.toNanos();
        for (TaskPair pair : running) {
            pair.awaitEnd(deadline);
        }
    }
}
