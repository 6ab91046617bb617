package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.TestingKafka;
import datax.connectors.testing.services.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The default delivery: a job that succeeds has stored every row once. */
class KafkaWriterDeliveryIT extends EndToEnd {
    /** As DataX users commonly write it. */
    private static final String COMMON_JOB = """
            {"setting":{},"job":{"setting":{"speed":{"channel":2}},"content":[{"reader":{"name":"txtfilereader",\
            "parameter":{"path":["data.txt"],"encoding":"UTF-8","column":[],"fieldDelimiter":","}},\
            "writer":{"name":"kafkawriter","parameter":{"topic":"behavior_test","bootstrapServers":"127.0.0.1:9092",\
            "fieldDelimiter":","}}}]}}
            """;

    @Test
    void theCommonJobRunsUnchangedOnABrokerThatCreatesTopics() throws IOException {
        List<String> rows = List.of("1,Zürich,view", "2,上海,buy");
        Files.write(folder.resolve("data.txt"), rows);

        try (TestingKafka kafka = TestingKafka.builder().start()) {
            Path job = Files.writeString(
                    folder.resolve("job.json"), COMMON_JOB.replace("127.0.0.1:9092", kafka.address()));
            host.run(job, launch()).requireSuccess();

            assertThat(kafka.topic("behavior_test").values()).isEqualTo(rows);
        }
    }

    @Test
    void threeMillionRowsFromThreeTasksArriveOnce() throws IOException {
        int rows = 3_000_000;
        topic.create(4);

        succeed(toKafka("txtfilereader", dealToFiles(numbers(rows), 3)).channels(2));

        BitSet seen = new BitSet();
        topic.forEach(message -> seen.set(Integer.parseInt(message.value())));
        assertThat(seen.get(1, rows + 1).cardinality()).isEqualTo(rows);
        assertThat(topic.size()).isEqualTo(rows);
    }

    @Test
    void aJobOutlivesABrokerRestartButNotItsLoss() throws IOException {
        try (TestingKafka kafka = TestingKafka.builder().start()) {
            Topic topic = kafka.topic("outage").create(1);
            List<String> rows = numbers(4000);
            Job job = csvToKafka(rows)
                    .rowsPerSecond(1000)
                    .writer("bootstrapServers: '%s', topic: 'outage'".formatted(kafka.address()));

            try (ChildProcess patient = start(job)) {
                patient.runUntil("the first rows arrived", () -> topic.size() > 0);
                kafka.restart();
                patient.await().requireSuccess();
            }
            assertThat(topic.values()).isEqualTo(rows);

            try (ChildProcess impatient = start(job.setting("errorLimit: {record: 1000000}")
                    .writer("properties: {'delivery.timeout.ms': 4000, 'request.timeout.ms': 3000}"))) {
                impatient.runUntil("more rows arrived", () -> topic.size() > rows.size());
                kafka.kill();
                assertFailed(impatient.await()).contains("delivery.timeout.ms");
            }
        }
    }
}
