package datax.connectors.testing.benchmark;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** {@code BROKERS TOPIC}: the least that a program can do to count a topic's messages, with kafkareader's settings. */
public final class BareConsumer {
    private BareConsumer() {}

    public static void main(String[] arguments) {
        System.out.println("Counted " + read(arguments[0], arguments[1], messages -> {}) + " messages");
    }

    /** Returns the number of messages. */
    static long read(String brokers, String topic, Consumer<ConsumerRecords<byte[], byte[]>> action) {
        Map<String, Object> settings = Map.of(
                "bootstrap.servers",
                brokers,
                "isolation.level",
                "read_committed",
                "fetch.max.bytes",
                4 << 20,
                "max.partition.fetch.bytes",
                4 << 20,
                "max.poll.records",
                2000,
                "fetch.max.wait.ms",
                20,
                "receive.buffer.bytes",
                -1);
        var consumer = new KafkaConsumer<>(settings, new ByteArrayDeserializer(), new ByteArrayDeserializer());
        List<TopicPartition> partitions = consumer.partitionsFor(topic).stream()
                .map(info -> new TopicPartition(info.topic(), info.partition()))
                .toList();
        consumer.assign(partitions);
        consumer.seekToBeginning(partitions);
        long total = consumer.endOffsets(partitions).values().stream()
                .mapToLong(Long::longValue)
                .sum();
        long count = 0;
        while (count < total) {
            var messages = consumer.poll(Duration.ofMillis(200));
            action.accept(messages);
            count += messages.count();
        }
        consumer.close(Duration.ZERO);
        return count;
    }
}
