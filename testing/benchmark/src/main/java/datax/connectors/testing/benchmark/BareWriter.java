package datax.connectors.testing.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.spi.Writer;
import com.alibaba.datax.common.util.Configuration;
import java.util.Collections;
import java.util.List;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The least that a DataX plugin can do to send a message for each record: it looks at no column, and sends one fixed
 * line with the {@link BareProducer}'s settings. What it adds to a job is the cost of Kafka's client and broker.
 */
public final class BareWriter extends Writer {
    public static final class Job extends Writer.Job {
        @Override
        public void init() {}

        @Override
        public List<Configuration> split(int tasks) {
            return Collections.nCopies(tasks, getPluginJobConf());
        }

        @Override
        public void destroy() {}
    }

    public static final class Task extends Writer.Task {
        @Override
        public void init() {}

        @Override
        @SuppressWarnings("FutureReturnValueIgnored") // The benchmark counts the topic.
        public void startWrite(RecordReceiver records) {
            String topic = parameter("topic");
            byte[] line = parameter("line").getBytes(UTF_8);
            try (var producer = BareProducer.connect(parameter("bootstrapServers"))) {
                while (records.getFromReader() != null) {
                    producer.send(new ProducerRecord<>(topic, line));
                }
            }
        }

        @Override
        public void destroy() {}

        private String parameter(String name) {
            return String.valueOf(getPluginJobConf().get(name));
        }
    }
}
