package datax.connectors.testing.databases.oracle;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.runner.job.JobFailure;
import datax.connectors.runner.job.JobFile;
import datax.connectors.runner.job.Purpose;
import datax.connectors.runner.lifecycle.JobPhases;
import datax.connectors.runner.lifecycle.Mode;
import datax.connectors.runner.plugin.Plugin;
import datax.connectors.runner.plugin.PluginFolder;
import datax.connectors.runner.task.Counts;
import datax.connectors.runner.task.Split;
import datax.connectors.runner.task.TaskContext;
import datax.connectors.runner.task.TaskPair;
import datax.connectors.runner.task.Throttle;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Runs jobs of the packaged jdbcreader and jdbcwriter through the phases of datax-run, in this JVM. */
final class InProcessRunner {
    private static final Duration JOB_TIMEOUT = Duration.ofMinutes(2);

    private final Plugin reader;
    private final Plugin writer;

    /** {@code errorCode} is empty after a success, and OTHER for an exception that no plugin has classified. */
    record Result(String errorCode, String message) {
        boolean isSuccess() {
            return errorCode.isEmpty();
        }
    }

    InProcessRunner(Path standaloneDirectory) {
        PluginFolder plugins = new PluginFolder(standaloneDirectory.resolve("plugin"));
        reader = plugins.reader("jdbcreader");
        writer = plugins.writer("jdbcwriter");
    }

    /** The message of the result includes what the job has printed, such as the report of --verify. */
    Result run(Map<String, Object> jobFile, Purpose purpose) throws InterruptedException {
        JobFile job = JobFile.of("job.json", jobFile);
        TaskContext context = new TaskContext(
                job, reader, writer, new Counts(), new Throttle(job.settings().jobSpeed()));
        JobPhases phases = new JobPhases(context, splits -> runTasks(context, splits), new Mode(purpose, 0));
        PrintStream standardOutput = System.out;
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setOut(new PrintStream(output, true, UTF_8));
        try {
            phases.run();
            return new Result("", output.toString(UTF_8));
        } catch (JobFailure e) {
            return new Result(JobFailure.codeOf(e), output.toString(UTF_8) + e.getMessage());
        } finally {
            System.setOut(standardOutput);
            phases.destroy();
        }
    }

    /** Runs the splits in groups of one split per channel. */
    private static void runTasks(TaskContext context, List<Split> splits) throws InterruptedException {
        int channels = context.job().settings().channels();
        long deadline = System.nanoTime() + JOB_TIMEOUT.toNanos();
        for (int start = 0; start < splits.size(); start += channels) {
            List<TaskPair> tasks = splits.stream()
                    .skip(start)
                    .limit(channels)
                    .map(split -> new TaskPair(context, split))
                    .toList();
            try {
                awaitSuccess(tasks, deadline);
            } catch (ExecutionException | TimeoutException e) {
                tasks.forEach(task -> task.fail(new JobFailure("the job was stopped")));
                for (TaskPair task : tasks) {
                    task.awaitEnd(Math.min(deadline, System.nanoTime() + TimeUnit.SECONDS.toNanos(2)));
                }
                throw e.getCause() instanceof JobFailure failure ? failure : new JobFailure(e.toString(), e);
            }
        }
    }

    /** Throws as soon as any task has failed. */
    private static void awaitSuccess(List<TaskPair> tasks, long deadline)
            throws InterruptedException, ExecutionException, TimeoutException {
        List<CompletableFuture<Void>> running =
                new ArrayList<>(tasks.stream().map(TaskPair::start).toList());
        while (!running.isEmpty()) {
            CompletableFuture.anyOf(running.toArray(CompletableFuture<?>[]::new))
                    .get(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            running.removeIf(task -> task.isDone() && !task.isCompletedExceptionally());
        }
    }
}
