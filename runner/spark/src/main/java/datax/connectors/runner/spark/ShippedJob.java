package datax.connectors.runner.spark;

import datax.connectors.runner.job.JobFile;
import datax.connectors.runner.task.Counts;
import datax.connectors.runner.task.TaskContext;
import datax.connectors.runner.task.Throttle;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TimeZone;
import org.jspecify.annotations.Nullable;

/** What an executor needs to know of the job. It may hold passwords, so it has no {@code toString}. */
final class ShippedJob implements Serializable {
    /** An application runs one job, so an executor loads its plugins once. */
    private static @Nullable TaskContext loaded;

    private final Map<String, Object> json = new LinkedHashMap<>();
    private final TimeZone driverZone = TimeZone.getDefault();
    private final ShippedFiles files;
    private final int tasksAtOnce;

    ShippedJob(JobFile job, ShippedFiles files, int tasksAtOnce) {
        ((Map<?, ?>) job.whole().getInternal()).forEach((key, value) -> json.put(key.toString(), value));
        this.files = files;
        this.tasksAtOnce = tasksAtOnce;
    }

    /** A context for one attempt, with counts of its own and an even share of the job's speed. */
    TaskContext newContext() {
        TaskContext shared = load(this);
        Throttle throttle = new Throttle(shared.job().settings().jobSpeed().dividedBy(tasksAtOnce));
        return new TaskContext(shared.job(), shared.reader(), shared.writer(), new Counts(), throttle);
    }

    private static synchronized TaskContext load(ShippedJob job) {
        if (loaded == null) {
            TimeZone.setDefault(job.driverZone);
            loaded = TaskContext.load(JobFile.of("the job", job.json), job.files.plugins());
        }
        return loaded;
    }
}
