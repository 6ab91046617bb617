package datax.connectors.spi;

import datax.connectors.error.ErrorCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** What one plugin's job and its tasks share in this JVM, such as a producer. It is closed when the run ends here. */
public final class RunScope implements AutoCloseable {
    /** Something to close at the end of the run, when tasks may still be using it. */
    public interface Resource {
        void close();
    }

    private final Map<Class<?>, Resource> resources = new LinkedHashMap<>();
    private final AtomicInteger runningTasks = new AtomicInteger();
    private boolean closed;

    /** The run's one resource of this class, which the first caller makes. */
    public synchronized <T extends Resource> T shared(Class<T> type, Supplier<T> factory) {
        if (closed) {
            throw ErrorCode.STOPPED.error("The job has ended.");
        }
        return type.cast(resources.computeIfAbsent(type, key -> factory.get()));
    }

    public void runTask(Runnable task) {
        runningTasks.incrementAndGet();
        try {
            task.run();
        } finally {
            runningTasks.decrementAndGet();
        }
    }

    /** The bytes that each of the tasks that run now may fill with rows. */
    public long heapShare() {
        return HeapShare.among(Math.max(1, runningTasks.get()));
    }

    @Override
    public void close() {
        List<Resource> open;
        synchronized (this) {
            closed = true;
            open = new ArrayList<>(resources.values());
            resources.clear();
        }
        open.forEach(Resource::close);
    }
}
