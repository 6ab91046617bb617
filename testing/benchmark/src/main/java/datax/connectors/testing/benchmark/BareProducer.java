package datax.connectors.testing.benchmark;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** {@code BROKERS TOPIC FILE}: the least that a program can do to send each line. What precedes a tab is the key. */
public final class BareProducer {
    /** What kafkawriter chooses for a topic of four partitions and the default size limit. */
    static final Map<String, String> SETTINGS = Map.of(
            "acks",
            "all",
            "enable.idempotence",
            "true",
            "batch.size",
            "786441",
            "linger.ms",
            "200",
            "max.request.size",
            "4194304",
            "send.buffer.bytes",
            "-1");

    private BareProducer() {}

    static Producer<byte[], byte[]> connect(String brokers) {
        Map<String, Object> settings = new HashMap<>(SETTINGS);
        settings.put("bootstrap.servers", brokers);
        return new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The benchmark counts the topic.
    public static void main(String[] arguments) throws IOException {
        try (var producer = connect(arguments[0]);
                InputStream in = Files.newInputStream(Path.of(arguments[2]))) {
            byte[] buffer = new byte[1 << 20];
            int kept = 0;
            for (int read; (read = in.read(buffer, kept, buffer.length - kept)) > 0; ) {
                int start = 0;
                byte[] key = null;
                int valueStart = 0;
                for (int at = 0; at < kept + read; at++) {
                    if (buffer[at] == '\t') {
                        key = Arrays.copyOfRange(buffer, start, at);
                        valueStart = at + 1;
                    } else if (buffer[at] == '\n') {
                        producer.send(
                                new ProducerRecord<>(arguments[1], key, Arrays.copyOfRange(buffer, valueStart, at)));
                        start = at + 1;
                        valueStart = start;
                    }
                }
                kept += read - start;
                System.arraycopy(buffer, start, buffer, 0, kept);
            }
        }
    }
}
