package datax.connectors.testing.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Inputs that are large in one way, in a heap that does not grow with them. */
class LargeInputIT extends EndToEnd {
    private Outcome runIn(String heap, Job job) throws IOException {
        return host.run(
                job.save(), launch().withJvmOptions(List.of("-XX:TieredStopAtLevel=1", "-Xms" + heap, "-Xmx" + heap)));
    }

    @Test
    void tasksDoNotEachCarryAWideSchema() throws IOException {
        topic.create(1);
        String header =
                IntStream.range(0, 3000).mapToObj(i -> "column_number_" + i).collect(joining(","));
        for (int file = 0; file < 200; file++) {
            Files.writeString(folder.resolve(file + ".csv"), header + "\n" + file + ",x".repeat(2999) + "\n");
        }

        runIn(
                        "96m",
                        toKafka("csvreader", folder.resolve("*.csv"))
                                .reader("skipHeader: true")
                                .channels(20))
                .requireSuccess();

        assertThat(topic.size()).isEqualTo(200);
    }

    @Test
    void aRowBeyondTheChannelsCapacityIsOneBadRecord() throws IOException {
        topic.create(1);
        Job job = csvToKafka(List.of("1,a", "2," + "x".repeat(2 << 20), "3,c"))
                .reader("rejectFile: 'rejects.jsonl'")
                .with("/core/transport/channel", "byteCapacity: " + (1 << 20));

        assertFails(job).contains("rows.csv line 2", "byteCapacity is 1048576");
        Outcome outcome = succeed(job.setting("errorLimit: {record: 1}"));

        assertThat(outcome.output()).hasSizeLessThan(100_000);
        assertThat(topic.values()).endsWith("1\ta", "3\tc");
        assertThat(Files.readAllLines(folder.resolve("rejects.jsonl")))
                .singleElement()
                .asString()
                .hasSizeGreaterThan(2 << 20);
    }
}
