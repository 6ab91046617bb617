package datax.connectors.runner.task;

import datax.connectors.runner.job.JobFile;
import datax.connectors.runner.plugin.Plugin;
import datax.connectors.runner.plugin.PluginFolder;
import java.util.TimeZone;

/** What a job's tasks share within one JVM. */
public record TaskContext(JobFile job, Plugin reader, Plugin writer, Counts counts, Throttle throttle) {
    /** Loads the plugins, and gives the JVM the job's time zone, in which DataX's date columns are read. */
    public static TaskContext load(JobFile job, PluginFolder plugins) {
        // TimeZone takes an id such as UTC+08:00 for GMT, but understands the bare offset.
        job.settings().timeZone().ifPresent(zone -> TimeZone.setDefault(TimeZone.getTimeZone(zone.normalized())));
        return new TaskContext(
                job,
                plugins.reader(job.reader().name()),
                plugins.writer(job.writer().name()),
                new Counts(),
                new Throttle(job.settings().jobSpeed()));
    }
}
