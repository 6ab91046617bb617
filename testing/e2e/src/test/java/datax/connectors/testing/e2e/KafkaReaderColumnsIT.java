package datax.connectors.testing.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.Topic;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.junit.jupiter.api.Test;

class KafkaReaderColumnsIT extends KafkaReaderEndToEnd {
    private Topic copy;

    private Job toCopy(String format) {
        if (copy == null) {
            copy = KAFKA.broker().topic("copy-" + topic.name()).create(1);
        }
        return fromKafka("kafkawriter")
                .writer("bootstrapServers: '%s', topic: '%s', format: '%s'"
                        .formatted(KAFKA.broker().address(), copy.name(), format));
    }

    @Test
    void picksFieldsConstantsAndMetadata() throws IOException {
        topic.create(1, Map.of("retention.ms", "-1"));
        RecordHeaders headers = new RecordHeaders();
        headers.add("a", "1".getBytes(UTF_8)).add("b", new byte[] {-1}).add("a", "2".getBytes(UTF_8));
        String value = """
                {"n":99999999999999.99,"tiny":1E-8,"who":{"name":"王","tags":[1.50, 2]},"a.b":true,"none":null,"at":"2024-03-31T02:30:00.1234567"}""";
        send(List.of(new ProducerRecord<>(topic.name(), 0, 1_711_852_200_500L, "k", value, headers)));

        assertThat(rows(print(
                                "'n'",
                                "1",
                                "'who.name'",
                                "'who.tags'",
                                "'a.b'",
                                "'none'",
                                "{name: 'missing', optional: true}",
                                "{name: 'at', type: 'timestamp'}",
                                "\"'erp'\"",
                                "'__key__'",
                                "'__partition__'",
                                "'__offset__'",
                                "'__timestamp__'",
                                "{name: '__timestamp__', type: 'long'}",
                                "'__headers__'")
                        .reader("timeZone: 'UTC'")))
                .containsExactly(
                        "99999999999999.99|0.00000001|王|[1.50, 2]|true|null|null|2024-03-31 02:30:00.1234567|erp|k|0|0|"
                                + "2024-03-31 02:30:00.5|1711852200500|{\"a\":[\"1\",\"2\"],\"b\":{\"base64\":\"/w==\"}}");
    }

    @Test
    void aFieldThatComesLaterDoesNotVanish() throws IOException {
        topic.create(1);
        Job job = toCopy("json").reader("format: 'json'");
        succeed(job);
        send("{\"a\":1}", "{\"b\":2.50,\"a\":2}");
        succeed(job);
        assertThat(copy.values()).containsExactly("{\"a\":1,\"b\":null}", "{\"a\":2,\"b\":2.50}");

        send(IntStream.range(0, 1500)
                .mapToObj(i -> i == 700 ? "{\"a\":1,\"rare\":1}" : "{\"a\":1}")
                .toArray(String[]::new));
        assertFails(job).contains("offset 702", "rare", "List the fields");
    }

    @Test
    void fieldsInDifferentPlacesAreRefusedByAWriterThatGoesByPosition() throws IOException {
        topic.create(1);
        send("{\"id\":1,\"qty\":5}", "{\"id\":2,\"price\":3,\"qty\":4}");

        assertFails(print().reader("format: 'json', column: []")).contains("in different places", "price");
    }

    @Test
    void malformedMessagesAreBadRecordsAndTombstonesAreCounted() throws IOException {
        topic.create(1);
        send(
                "{\"a\":1}",
                "{\"a\":",
                "[1]",
                "{\"b\":" + "[".repeat(200) + "]".repeat(200) + "}",
                "{\"a\":\"" + "x".repeat(2000) + "\"}",
                null,
                "{\"a\":2}");
        Job job = print("'a'").reader("maxMessageBytes: 1000, rejectFile: 'rejects.jsonl'");
        assertFails(job).contains("topic " + topic.name() + " partition 0 offset 1", "is not a JSON message");

        Outcome outcome = succeed(job.setting("errorLimit: {record: 4}"));
        assertThat(rowsOf(outcome)).containsExactly("1", "2");
        assertThat(outcome.output()).contains("Skipped 1 tombstone");
        assertThat(Files.readAllLines(folder.resolve("rejects.jsonl")))
                .satisfiesExactly(
                        reject -> assertThat(reject).contains("offset 1", "\"record\":[null,\"{\\\"a\\\":\"]"),
                        reject -> assertThat(reject).contains("offset 2", "not an object"),
                        reject -> assertThat(reject).contains("offset 3", "depth"),
                        reject -> assertThat(reject).contains("offset 4", "maxMessageBytes"));
    }

    @Test
    void textComesBackAsItWasWritten() throws IOException {
        topic.create(1);
        Job write =
                csvToKafka("1,NULL,,a@,\"say \"\"hi\"\"\",\"a\nb @@\",\\N\n").reader("nullFormat: 'NULL'");
        String names = "column: ['a', 'b', 'c', 'd', 'e', 'f', 'g']";
        succeed(write.writer("fieldDelimiter: '@@'"));
        succeed(write.writer("fieldDelimiter: ' ', lineDelimiter: '\\n'"));

        succeed(toCopy("json").reader("fieldDelimiter: '@@', end: 1").writer(names));
        succeed(toCopy("json").reader("format: 'text', fieldDelimiter: ' ', begin: 1, " + names));

        String row = """
                {"a":"1","b":null,"c":"","d":"a@","e":"say \\"hi\\"","f":"a\\nb @@","g":"\\\\N"}""";
        assertThat(copy.values()).containsExactly(row, row);
    }

    @Test
    void rawCopiesWholeMessages() throws IOException {
        topic.create(1);
        RecordHeaders headers = new RecordHeaders();
        headers.add("trace", "7".getBytes(UTF_8)).add("none", null);
        send(List.of(
                new ProducerRecord<>(topic.name(), 0, "k", "a\t\"b\"\n", headers), keyed("k", null), keyed(null, "")));

        succeed(toCopy("raw").reader("format: 'raw'"));
        assertThat(copy.messages())
                .extracting(message -> message.key() + "=" + message.value() + message.headers())
                .containsExactly("k=a\t\"b\"\n{trace=7, none=null}", "k=null{}", "null={}");

        succeed(toCopy("raw")
                .reader("format: 'raw', column: ['__key__', '__value__']")
                .writer("keyColumns: '__key__', valueIndex: '__value__'"));
        assertThat(copy.messages().subList(3, 6))
                .extracting(message -> message.key() + "=" + message.value())
                .containsExactly("k=a\t\"b\"\n", "k=null", "null=");
    }

    @Test
    void aReadersFaultIsNotBlamedOnTheWriter() throws IOException {
        topic.create(1);
        send("{\"a\":\"" + "x".repeat(200) + "\"}");

        assertFails(toCopy("json").reader("format: 'json', maxMessageBytes: 100"))
                .contains("maxMessageBytes is 100")
                .doesNotContain("needs a name");
        assertFails(toCopy("json").reader("format: 'jason'")).contains("jason").doesNotContain("needs a name");
    }

    @Test
    void whatAPollInflatesToIsBounded() throws IOException {
        topic.create(2);
        String filler = "x".repeat(576 << 10);
        try (var producer = producer(Map.of("compression.type", "zstd", "batch.size", 900_000, "linger.ms", 100))) {
            IntStream.range(0, 600)
                    .forEach(id -> producer.send(new ProducerRecord<>(
                            topic.name(),
                            id % 2,
                            "k",
                            "{\"id\":" + id + ",\"v\":\"" + filler + "\"}",
                            new RecordHeaders().add("h", new byte[1]))));
        }

        Outcome outcome = host.run(print("'id'").save(), launch().withJvmOptions(List.of("-Xms128m", "-Xmx128m")));

        assertThat(rowsOf(outcome.requireSuccess()))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, 600).mapToObj(Integer::toString).toList());
    }
}
