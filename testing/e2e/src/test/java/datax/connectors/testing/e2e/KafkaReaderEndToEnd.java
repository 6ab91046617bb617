package datax.connectors.testing.e2e;

import static java.util.stream.Collectors.joining;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.Topic;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;

/** Jobs from the test's topic, which an ordinary producer fills. */
abstract class KafkaReaderEndToEnd extends EndToEnd {
    /** Sets a row apart from the host's log, and its columns from each other. */
    private static final String MARK = "¦";

    final String group = "group-" + topic.name();

    static KafkaProducer<String, String> producer(Map<String, Object> settings) {
        Map<String, Object> all = new HashMap<>(settings);
        all.put("bootstrap.servers", KAFKA.broker().address());
        return new KafkaProducer<>(all, new StringSerializer(), new StringSerializer());
    }

    static Admin admin() {
        return Admin.create(Map.of("bootstrap.servers", KAFKA.broker().address()));
    }

    /** Sends the values to partition 0. */
    void send(String... values) {
        send(Stream.of(values)
                .map(value -> new ProducerRecord<String, String>(topic.name(), 0, null, value))
                .toList());
    }

    void send(List<ProducerRecord<String, String>> messages) {
        try (var producer = producer(Map.of())) {
            messages.forEach(producer::send);
        }
    }

    ProducerRecord<String, String> keyed(String key, String value) {
        return new ProducerRecord<>(topic.name(), key, value);
    }

    Job fromKafka(String writer) {
        return Job.of("kafkareader", writer)
                .reader("bootstrapServers: '%s', topic: '%s'"
                        .formatted(KAFKA.broker().address(), topic.name()));
    }

    Job toTopic(Topic target) {
        return fromKafka("kafkawriter")
                .writer("bootstrapServers: '%s', topic: '%s'"
                        .formatted(KAFKA.broker().address(), target.name()));
    }

    /** A job that prints the columns; see {@link #rows}. */
    Job print(String... columns) {
        return fromKafka("streamwriter")
                .reader(Stream.concat(Stream.of("{value: ''}"), Stream.of(columns))
                        .collect(joining(", ", "column: [", "]")))
                .writer("fieldDelimiter: '" + MARK + "'");
    }

    /** Prints each message's value. */
    Job printValues() {
        return print("'__value__'");
    }

    Job resuming(Job job) {
        return job.reader("groupId: '" + group + "'");
    }

    /** What a job from {@link #print} prints, with | between the columns. */
    List<String> rows(Job job) throws IOException {
        return rowsOf(succeed(job));
    }

    static List<String> rowsOf(Outcome outcome) {
        return outcome.output()
                .lines()
                .filter(line -> line.startsWith(MARK))
                .map(line -> line.substring(1).replace(MARK, "|"))
                .toList();
    }

    /** The group's offsets, by partition number. */
    Map<Integer, Long> committed() throws Exception {
        try (Admin admin = admin()) {
            return admin.listConsumerGroupOffsets(group).partitionsToOffsetAndMetadata().get().entrySet().stream()
                    .collect(Collectors.toMap(
                            entry -> entry.getKey().partition(),
                            entry -> entry.getValue().offset()));
        }
    }
}
