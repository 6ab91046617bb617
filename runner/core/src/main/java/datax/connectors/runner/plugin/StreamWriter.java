package datax.connectors.runner.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.exception.DataXException;
import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.spi.Writer;
import com.alibaba.datax.common.util.Configuration;
import datax.connectors.runner.job.JobFailure;
import datax.connectors.runner.job.PluginEntry;
import datax.connectors.runner.job.SettingValues;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Prints each record as a line of UTF-8 on standard output, like DataX's plugin of this name. */
public final class StreamWriter extends Writer {
    public static final String NAME = "streamwriter";
    static final String TEMPLATE = """
            {
              "name": "streamwriter",
              "parameter": {
                "print": true,
                "fieldDelimiter": "\\t"
              }
            }""";

    /** Whether this writer of a job fills standard output. */
    public static boolean prints(PluginEntry writer) {
        return writer.name().equals(NAME)
                && new SettingValues(writer.parameters()).flag("print").orElse(true);
    }

    private record Options(boolean print, String fieldDelimiter) {
        static Options of(Configuration parameters) {
            SettingValues values = new SettingValues((Map<?, ?>) parameters.getInternal());
            values.ignore("dryRun");
            values.flag("emptyAsNull"); // The reader applies it.
            values.ignore("encoding"); // DataX's template has it, and DataX ignores it too.
            boolean print = values.flag("print").orElse(true);
            Options options = new Options(
                    parameters.get("_host.printPreview") instanceof Boolean previews ? previews : print,
                    values.text("fieldDelimiter").orElse("\t"));
            if (!values.faults().isEmpty()) {
                throw new DataXException(new OptionFault(), String.join("\n  ", values.faults()));
            }
            return options;
        }
    }

    public static final class Job extends Writer.Job {
        @Override
        public void preCheck() {
            init();
        }

        @Override
        public void init() {
            Options.of(getPluginJobConf());
        }

        @Override
        public List<Configuration> split(int tasks) {
            return Collections.nCopies(tasks, getPluginJobConf());
        }

        @Override
        public void destroy() {}
    }

    public static final class Task extends Writer.Task {
        private static final int CHUNK_LENGTH = 8192;

        private final StringBuilder lines = new StringBuilder();

        @Override
        public void init() {}

        @Override
        public void startWrite(RecordReceiver receiver) {
            Options options = Options.of(getPluginJobConf());
            for (Record record = receiver.getFromReader(); record != null; record = receiver.getFromReader()) {
                if (options.print()) {
                    append(record, options.fieldDelimiter());
                }
            }
            flush();
        }

        private void append(Record record, String delimiter) {
            for (int i = 0; i < record.getColumnNumber(); i++) {
                Column column = record.getColumn(i);
                lines.append(i == 0 ? "" : delimiter).append(column == null ? null : column.asString());
            }
            if (lines.append(System.lineSeparator()).length() >= CHUNK_LENGTH) {
                flush();
            }
        }

        /** One write of whole lines, so that channels never mix within a line. */
        private void flush() {
            System.out.writeBytes(lines.toString().getBytes(UTF_8));
            lines.setLength(0);
            if (System.out.checkError()) {
                throw new JobFailure("cannot write to standard output: it is closed or full");
            }
        }

        @Override
        public void destroy() {}
    }
}
