package datax.connectors.runner.probe;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.spi.Writer;
import com.alibaba.datax.common.util.Configuration;
import java.util.Collections;
import java.util.List;
import java.util.TimeZone;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes up to {@code take} rows, the first {@code bad} as bad, and logs what its host shows it. */
public class ProbeWriter extends Writer {
    private static final Logger LOG = LoggerFactory.getLogger(ProbeWriter.class);

    public static class Job extends Writer.Job {
        @Override
        public void preCheck() {
            Probe.enter(this, "preCheck");
            LOG.info("dryRun={}", getPluginJobConf().get("dryRun"));
        }

        @Override
        public void init() {
            Probe.enter(this, "init");
            LOG.info("peer={} {}", getPeerPluginName(), getPeerPluginJobConf().getInternal());
            LOG.info("zone={}", TimeZone.getDefault().getID());
            LOG.info("jackson={}", getClass().getResource("/com/fasterxml/jackson/core/JsonFactory.class"));
        }

        @Override
        public void prepare() {
            Probe.enter(this, "prepare");
        }

        @Override
        public List<Configuration> split(int tasks) {
            Probe.enter(this, "split");
            return Collections.nCopies((int) Probe.number(this, "tasks", tasks), getPluginJobConf());
        }

        @Override
        public void post() {
            Probe.enter(this, "post");
        }

        @Override
        public void destroy() {
            Probe.enter(this, "destroy");
        }
    }

    public static class Task extends Writer.Task {
        @Override
        public void init() {
            Probe.enter(this, "init");
        }

        @Override
        public void prepare() {
            Probe.enter(this, "prepare");
        }

        @Override
        public void startWrite(RecordReceiver receiver) {
            Probe.enter(this, "start");
            long take = Probe.number(this, "take", Long.MAX_VALUE);
            long bad = Probe.number(this, "bad", 0);
            for (long row = 0; row < take; row++) {
                Record record = receiver.getFromReader();
                if (record == null) {
                    logEnd();
                    return;
                }
                if (row < bad) {
                    getTaskPluginCollector().collectDirtyRecord(record, "row " + row + " does not fit");
                }
            }
        }

        private void logEnd() {
            try {
                Object collector = getTaskPluginCollector();
                Configuration job = (Configuration)
                        collector.getClass().getMethod("getConfiguration").invoke(collector);
                Object counters =
                        collector.getClass().getMethod("getCommunication").invoke(collector);
                var counter = counters.getClass().getMethod("getLongCounter", String.class);
                LOG.info(
                        "end of records: limit={} readFailed={} writeFailed={}",
                        job.get("job.setting.errorLimit.record"),
                        counter.invoke(counters, "readFailedRecords"),
                        counter.invoke(counters, "writeFailedRecords"));
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }

        @Override
        public void post() {
            Probe.enter(this, "post");
        }

        @Override
        public void destroy() {
            Probe.enter(this, "destroy");
        }
    }
}
