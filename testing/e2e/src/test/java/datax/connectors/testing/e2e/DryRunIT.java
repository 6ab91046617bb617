package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Job;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DryRunIT extends HanaEndToEnd {
    @Test
    void printsThePlanForTheJobsChannelsAndChangesNothing() throws IOException {
        assumeLocalRunner();
        String table = table(
                "(ID INT PRIMARY KEY, AMOUNT DECIMAL(9,2))",
                numbers(60).stream().map(id -> id + ", 1.5").toArray(String[]::new));
        Path state = folder.resolve("state.json");
        Job job = toKafka(table)
                .reader("splitPk: 'ID', splitFactor: 1")
                .reader("incremental: {column: 'ID', lookback: 0, stateFile: %s}".formatted(quoted(state.toString())))
                .writer("format: 'json', createTopic: {partitions: 2}")
                .channels(3)
                .setting("dryRun: true");

        assertThat(succeed(job).output())
                .contains(
                        "AMOUNT DECIMAL(9,2)",
                        "3 task(s) for 3 channel(s)",
                        "its watermark will be 60",
                        "is to be created");
        assertThat(topic.exists()).isFalse();
        assertThat(state).doesNotExist();
    }
}
