package datax.connectors.testing.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.TestingConnect;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Format connect-json against a real Kafka Connect worker. */
class ConnectJsonIT extends TypedFormatEndToEnd {
    private static TestingConnect connect;

    @BeforeAll
    static void startWorker() throws IOException {
        connect = TestingConnect.start(
                KAFKA.broker(), List.of("-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8"), Map.of());
    }

    @AfterAll
    static void stopWorker() {
        connect.close();
    }

    @Override
    String format() {
        return "format: 'connect-json'";
    }

    @Test
    void connectReadsOurValues() throws IOException {
        topic.create(1);
        succeed(writeEveryType());
        Path file = Files.createFile(folder.resolve("sink.txt"));

        connect.run(
                topic.name(),
                TestingConnect.FILE_SINK,
                through("Describe", file, "topics"),
                () -> linesOf(file).size() == 2);

        assertThat(linesOf(file))
                .containsExactly(
                        "{id=Long:1} {id=Long:1, small=Short:-7, /VSO/R_PKGRP=Integer:2147483647, amount=BigDecimal:99999999999999.99,"
                                + " free=String:1.50, f=Float:0.1, d=Double:0.833333482887588, flag=Boolean:true, text=String:é😀,"
                                + " raw=bytes:00ff80, day=Date:0001-01-01T00:00:00Z, time=Date:1970-01-01T23:59:59.999Z,"
                                + " ms=Date:2024-03-31T02:30:00.123Z, us=String:1969-12-31T23:59:59.999999,"
                                + " fine=String:9999-12-31T23:59:59.9999999}",
                        "{id=Long:9223372036854775807} {id=Long:9223372036854775807, small=null, /VSO/R_PKGRP=null, amount=null,"
                                + " free=null, f=null, d=null, flag=null, text=null, raw=null, day=null, time=null, ms=null, us=null, fine=null}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"BASE64", "NUMERIC"})
    void weReadConnectsValues(String decimalFormat) throws IOException {
        topic.create(1);
        Path file = Files.writeString(
                folder.resolve("source.txt"), "7,-12345678901234567890.10,2024-03-31T23:30:00.123Z\n");
        Map<String, String> settings = new HashMap<>(through("MakeOrder", file, "topic"));
        settings.put("value.converter", "org.apache.kafka.connect.json.JsonConverter");
        settings.put("value.converter.decimal.format", decimalFormat);
        connect.run(topic.name(), TestingConnect.FILE_SOURCE, settings, () -> topic.size() == 1);

        assertThat(readAsJson(
                        fromKafka("kafkawriter").reader("timeZone: 'Asia/Kathmandu', column: ['*', 'customer.level']")))
                .containsExactly("""
                        {"id":7,"amount":-12345678901234567890.10,"at":"2024-04-01T05:15:00.123","day":"2024-03-31",\
                        "time":"23:30:00.123","customer":"{\\"name\\":\\"杭州\\",\\"level\\":-3}",\
                        "rates":"[-12345678901234567890.10]","notes":"[[1,0.5]]","remark":null,"customer.level":-3}""");
    }

    @Test
    void tombstonesDeleteByAKeyThatIsARecordOrOneValue() throws IOException {
        topic.create(1);
        String key = """
    {"schema":{"type":"struct","fields":[{"field":"id","type":"int32"}]},"payload":{"id":%d}}""";
        String change = """
    {"schema":{"type":"struct","fields":[{"field":"after","type":"struct","fields":[{"field":"id","type":"int32"}]}]},\
    "payload":{"after":{"id":%d}}}""";
        send(Stream.of(1, 2, 3)
                .map(id -> keyed(key.formatted(id), change.formatted(id)))
                .toList());
        send(List.of(keyed(key.formatted(1), null), keyed("{\"schema\":{\"type\":\"int32\"},\"payload\":3}", null)));
        String target = HanaEndToEnd.HANA.name("COPY");

        succeed(HanaWriterEndToEnd.into(fromKafka("hanawriter"), target)
                .reader(format())
                .reader(
                        "tombstones: 'delete', keyColumns: ['id'], column: [{name: 'id', field: 'after.id'}, '__offset__']")
                .writer("createTable: true, writeMode: 'upsert'"));

        assertThat(HanaWriterEndToEnd.rowsOf(target)).containsExactly("2,1");
    }

    @Test
    void unknownTypesAreRefusedUnlessThereAreNoRows() throws IOException {
        topic.create(1);
        Job job = fromKafka("kafkawriter")
                .reader("format: 'json', column: ['id']")
                .writer(format())
                .writer("bootstrapServers: '%s', topic: '%s', keyColumns: ['id']"
                        .formatted(KAFKA.broker().address(), topic.name()));
        succeed(job);

        send("{\"id\":1}");
        assertFails(job).contains("needs a type for each column", "[id]");
        assertThat(topic.size()).isOne();
    }

    private Map<String, String> through(String transformation, Path file, String topicSetting) {
        return Map.of(
                "file",
                file.toString(),
                topicSetting,
                topic.name(),
                "transforms",
                "only",
                "transforms.only.type",
                "datax.connectors.testing.connect." + transformation);
    }

    private static List<String> linesOf(Path file) {
        try {
            String text = new String(Files.readAllBytes(file), UTF_8);
            return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
