package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Message;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What a message holds besides its value, and where it goes. */
class KafkaWriterMessagesIT extends EndToEnd {
    @Test
    void rowsOfOneKeyStayInOrderInOnePartition() throws IOException {
        topic.create(4);
        List<String> rows = IntStream.range(0, 1000)
                .mapToObj(row -> "k" + row % 20 + "," + row)
                .toList();

        succeed(csvToKafka(rows).writer("column: ['user', 'n'], keyColumns: ['user'], fieldDelimiter: ','"));

        List<Message> messages = topic.messages();
        assertThat(messages.stream().map(Message::partition).distinct()).hasSize(4);
        assertThat(messages.stream().collect(Collectors.groupingBy(Message::key)))
                .hasSize(20)
                .allSatisfy((key, ofKey) -> {
                    assertThat(ofKey.stream().map(Message::partition).distinct())
                            .hasSize(1);
                    assertThat(ofKey)
                            .extracting(Message::value)
                            .isEqualTo(rows.stream()
                                    .filter(row -> row.startsWith(key + ","))
                                    .toList());
                });
    }

    @Test
    void setsHeadersTimestampAndPartition() throws IOException {
        topic.create(3);
        Instant time = Instant.now().truncatedTo(ChronoUnit.MILLIS).minusSeconds(600);

        succeed(csvToKafka("region,at\nZürich," + time.toEpochMilli() + "\n")
                .reader("skipHeader: true, " + columnTypes("string", "long"))
                .writer("""
                        format: 'raw', valueIndex: 0, timestampColumn: 'at', partition: 2,
                        headers: {source: 'erp', region: {column: 'region'}}
                        """));

        assertThat(topic.messages())
                .containsExactly(new Message(2, null, "Zürich", Map.of("source", "erp", "region", "Zürich"), time));
    }

    @Test
    void readsAWallClockTimestampInTheJobsZoneAndRefusesOneThatHasExpired() throws IOException {
        topic.create(1);

        Job job = csvToKafka("2021-09-25 10:50:00.123\n")
                .reader("column: [{index: 0, type: 'date', format: 'yyyy-MM-dd HH:mm:ss.SSS'}]")
                .writer("timestampColumn: 0, timeZone: 'Asia/Kathmandu'");

        assertFails(job).contains("retention.ms", "allowExpired").doesNotContain("errorLimit");
        succeed(job.writer("allowExpired: true"));

        assertThat(topic.messages())
                .extracting(Message::timestamp)
                .containsExactly(Instant.parse("2021-09-25T05:05:00.123Z"));
    }

    @Test
    void aPartitionThatDoesNotExistIsRefused() throws IOException {
        topic.create(2);

        assertFailsPromptly(csvToKafka("1\n").writer("partition: 7")).contains("partition", "7", topic.name());
    }
}
