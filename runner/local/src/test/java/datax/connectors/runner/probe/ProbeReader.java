package datax.connectors.runner.probe;

import com.alibaba.datax.common.element.LongColumn;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.element.StringColumn;
import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.spi.Reader;
import com.alibaba.datax.common.util.Configuration;
import java.util.Collections;
import java.util.List;
import org.slf4j.LoggerFactory;

/** Each of {@code tasks} tasks sends {@code rows} rows of a number and {@code text}, the first {@code bad} as bad. */
public class ProbeReader extends Reader {
    public static class Job extends Reader.Job {
        @Override
        public void preCheck() {
            Probe.enter(this, "preCheck");
        }

        @Override
        public void init() {
            Probe.enter(this, "init");
            LoggerFactory.getLogger("org.example.client").warn("chatter of a library");
        }

        @Override
        public void prepare() {
            Probe.enter(this, "prepare");
        }

        @Override
        public List<Configuration> split(int channels) {
            Probe.enter(this, "split");
            return Collections.nCopies((int) Probe.number(this, "tasks", channels), getPluginJobConf());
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

    public static class Task extends Reader.Task {
        @Override
        public void init() {
            Probe.enter(this, "init");
        }

        @Override
        public void prepare() {
            Probe.enter(this, "prepare");
        }

        @Override
        public void startRead(RecordSender sender) {
            Probe.enter(this, "start");
            long rows = Probe.number(this, "rows", 3);
            long bad = Probe.number(this, "bad", 0);
            String text = (String) getPluginJobConf().get("text");
            for (long row = 0; row < rows; row++) {
                Record record = sender.createRecord();
                record.addColumn(new LongColumn(getTaskId() * rows + row));
                record.addColumn(new StringColumn(text));
                if (row < bad) {
                    getTaskPluginCollector().collectDirtyRecord(record, "row " + row + " is bad");
                } else {
                    sender.sendToWriter(record);
                }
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
