package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.LocalRunner;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.StockDataX;
import datax.connectors.testing.services.Topic;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** An instant meets the job's zone only in a target that has no instants. */
class InstantsIT extends KafkaReaderEndToEnd {
    private static final String CONNECT_TIMESTAMP = """
            {"schema":{"type":"struct","fields":[{"field":"at","type":"int64","name":"org.apache.kafka.connect.data.Timestamp"}]},"payload":{"at":1700000000000}}""";
    private static final String AS_TIMESTAMP = "{name: 'at', type: 'timestamp'}";

    @Test
    void aConnectTimestampKeepsItsNumberAndIsInUtcUnlessTheJobNamesAZone() throws IOException {
        topic.create(1);
        send(CONNECT_TIMESTAMP);
        Topic copy = KAFKA.broker().topic(topic.name() + "-copy").create(1);
        succeed(toTopic(copy)
                .reader("format: 'connect-json'")
                .writer("format: 'connect-json'")
                .timeZone("Asia/Shanghai"));
        assertThat(copy.values()).singleElement().asString().endsWith("\"payload\":{\"at\":1700000000000}}");

        String table = HanaEndToEnd.table("(AT SECONDDATE)");
        Job load = HanaWriterEndToEnd.into(fromKafka("hanawriter"), table).reader("format: 'connect-json'");
        onMachineIn("America/Lima", load).requireSuccess();
        onMachineIn("America/Lima", load.timeZone("GMT+8")).requireSuccess();
        assertThat(HanaWriterEndToEnd.rowsOf(table))
                .map(row -> row.substring(0, 19))
                .containsExactly("2023-11-14 22:13:20", "2023-11-15 06:13:20");
    }

    @Test
    void aJobThatNeedsAZoneGetsTheMachinesOrIsRefused() throws IOException {
        topic.create(1);
        send("{\"at\":\"2024-07-01T00:00:00Z\"}");

        assertThat(rowsOf(onMachineIn("Asia/Shanghai", print(AS_TIMESTAMP)).requireSuccess()))
                .containsExactly("2024-07-01 08:00:00");
        Outcome inBerlin = onMachineIn("Europe/Berlin", print(AS_TIMESTAMP));
        if (host instanceof StockDataX) {
            assertFailed(inBerlin).contains("timeZone: ", "Europe/Berlin");
        } else {
            assertThat(rowsOf(inBerlin.requireSuccess())).containsExactly("2024-07-01 02:00:00");
        }
    }

    @Test
    void theRepeatedHourIsABadRecordUnlessTheJobChoseItsZone() throws IOException {
        assumeTrue(host instanceof LocalRunner, "The default zone of stock DataX has no daylight saving");
        topic.create(1);
        send("{\"at\":\"2024-10-27T01:30:00Z\"}");

        assertFailed(onMachineIn("Europe/Berlin", print(AS_TIMESTAMP))).contains("column at", "repeats");
        assertThat(rows(print(AS_TIMESTAMP).timeZone("Europe/Berlin"))).containsExactly("2024-10-27 02:30:00");
    }

    private Outcome onMachineIn(String zone, Job job) throws IOException {
        return host.run(job.save(), launch().withEnvironment(Map.of("TZ", zone)));
    }
}
