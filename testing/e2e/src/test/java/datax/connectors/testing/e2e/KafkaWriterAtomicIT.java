package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A {@code read_committed} consumer sees all of an atomic job or none of it. */
class KafkaWriterAtomicIT extends EndToEnd {
    @BeforeEach
    void createTopic() {
        topic.create(2);
    }

    @Test
    void commitsNoRowsAndOneRow() throws IOException {
        succeed(atomic(csvToKafka("id\n").reader("skipHeader: true")));
        assertThat(topic.values()).isEmpty();

        succeed(atomic(csvToKafka("1\n")));
        assertThat(topic.values()).containsExactly("1");
    }

    @Test
    void commitsAllChannelsTogether() throws IOException {
        List<String> rows = numbers(30_000);

        succeed(atomic(toKafka("csvreader", dealToFiles(rows, 5)).channels(3)));

        assertThat(topic.values().stream()
                        .sorted(Comparator.comparing(Integer::valueOf))
                        .toList())
                .isEqualTo(rows);
    }

    @Test
    void aFailureHidesWhatOtherTasksHaveWritten() throws IOException {
        Path files = dealToFiles(numbers(30_000), 3);
        Files.writeString(folder.resolve("part-2.csv"), "not a number\n", StandardOpenOption.APPEND);

        assertFails(atomic(
                        toKafka("csvreader", files).reader(columnTypes("long")).channels(2)))
                .contains("not a number");

        assertThat(topic.size()).isPositive();
        assertAborted();
    }

    @Test
    void skipsAnOversizedRowWithinErrorLimit() throws IOException {
        succeed(atomic(csvToKafka(List.of("first", "x".repeat(2_000_000), "third")))
                .setting("errorLimit: {record: 1}"));

        assertThat(topic.values()).containsExactlyInAnyOrder("first", "third");
    }

    @Test
    void aRerunClearsWhatAKilledRunLeftOpen() throws IOException {
        try (ChildProcess job = startWriting()) {
            job.kill();
        }
        assertThat(topic.hasOpenTransaction()).isTrue();
        assertThat(topic.values()).isEmpty();

        succeed(atomic(csvToKafka("rerun\n")));

        assertThat(topic.values()).containsExactly("rerun");
    }

    @Test
    void ctrlCCommitsNothing() throws IOException {
        try (ChildProcess job = startWriting()) {
            job.interrupt();

            Outcome outcome = job.await();
            assertThat(outcome.exitCode()).as(outcome::output).isNotZero();
        }
        assertThat(topic.values()).isEmpty();
    }

    @Test
    void aJobThatOutlastsItsTransactionSaysSo() throws IOException {
        assertFails(longJob().writer("transactionTimeout: '1s'")).contains("transactionTimeout");

        assertAborted();
    }

    @Test
    void aTimeoutAboveTheBrokersMaximumIsRefused() throws IOException {
        assertFails(atomic(csvToKafka("1\n")).writer("transactionTimeout: '2h'"))
                .contains("transactionTimeout", "transaction.max.timeout.ms");
    }

    private void assertAborted() {
        Wait.until("the transaction ended", () -> !topic.hasOpenTransaction());
        assertThat(topic.values()).isEmpty();
    }

    private ChildProcess startWriting() throws IOException {
        ChildProcess job = start(longJob());
        job.runUntil("the first rows were sent", () -> topic.size() > 0);
        return job;
    }

    /** Would take half a minute. */
    private Job longJob() throws IOException {
        return atomic(csvToKafka(numbers(30_000))).rowsPerSecond(1000);
    }

    private Job atomic(Job job) {
        return job.writer("delivery: 'atomic', transactionalId: '" + topic.name() + "'");
    }
}
