package datax.connectors.testing.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Outcome;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HdfsIT extends FileStoreExamples {
    @Override
    String scheme() {
        return "hdfs";
    }

    @Override
    ChildProcess startServer(int port) throws IOException {
        return Server.hdfs(port);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aTabOrALineBreakIsRefusedForText(int order) throws IOException {
        Partition partition = partition("2026-03-1" + order, "text");
        send(Order.NOT_FOR_TEXT.subList(order, order + 1));

        Outcome outcome = run("kafka-to-hdfs");

        assertThat(outcome.exitCode()).isNotZero();
        assertThat(outcome.output()).contains("column city", "fileType to orc");
        assertThat(partition.lines()).isEmpty();
    }

    @Test
    void theNullOfATextTableComesBackAsNull() throws IOException {
        partition("2026-03-05", "csv").writeText("1\t\\N\t\\N\t\\N\n2\t\t1.50\t2026-03-05\n");
        assertThat(sendBack().values())
                .containsExactly(new Order(1, null, null, null).json(), new Order(2, "", "1.50", "2026-03-05").json());
    }

    /** The hdfsreader of v202210 reads only the first split of a file, so the job must ask for a single one. */
    @Test
    void anOrcFileOfManyBlocksComesBackWhole() throws IOException {
        Partition partition = partition("2026-03-06", "orc");
        partition.writeOrcInSmallBlocks(40_000);
        assertThat(partition.files()).singleElement().matches(file -> file.getLen() > 4 * file.getBlockSize());
        assertThat(sendBack().size()).isEqualTo(40_000);
    }

    @Test
    void aFailedJobAddsNothingToThePartition() throws IOException {
        Partition partition = partition("2026-03-07", "orc");
        send(Order.PLAIN);
        send("7", new Order(7, "Oslo", "1", "not a date").json());
        assertThat(dataX.diagnosis(run("kafka-to-hdfs"))).contains("not a date");
        assertThat(partition.files()).isEmpty();
    }

    @Test
    void aMissingPartitionFailsTheJobAndTheRerunLosesNothing() throws IOException {
        parameters.putAll(Map.of("day", "2026-03-04", "fileType", "orc"));
        send(Order.PLAIN);
        assertThat(dataX.diagnosis(run("kafka-to-hdfs"))).contains("[/orders/day=2026-03-04] 不存在");

        Partition partition = partition("2026-03-04", "orc");
        run("kafka-to-hdfs").requireSuccess();
        assertThat(partition.orcRows()).containsExactlyInAnyOrderElementsOf(Order.PLAIN);
    }
}
