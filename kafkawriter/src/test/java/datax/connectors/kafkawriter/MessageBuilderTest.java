package datax.connectors.kafkawriter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.error.ConnectorException;
import datax.connectors.kafka.WholeMessage;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.Utf8Fields;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.NumberStyle;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.Rows;
import java.io.ByteArrayOutputStream;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MessageBuilderTest {
    private static final Schema ORDERS =
            Rows.schema("client string", "id long", "note string").withKey(List.of(0, 1));

    private Map<String, String> topicConfig = Map.of("retention.ms", "-1");
    private JobZone zone = JobZone.named(ZoneId.of("Asia/Shanghai"));

    static KafkaWriterConfig config(String options) {
        return new KafkaWriterConfig(KafkaWriterOptions.TABLE.parse(
                "kafkawriter", Jobs.parameters("'bootstrapServers': '127.0.0.1:1', 'topic': 't', " + options)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'fieldDelimiter': ','                                            | 100,7                     | 100,7,x
            'fieldDelimiter': ',', 'lineDelimiter': '$', 'keyColumns': '*'   | 100,7,x$                  | 100,7,x$
            'format': 'json'                                                 | {"client":"100","id":7}   | {"client":"100","id":7,"note":"x"}
            'format': 'json', 'keyColumns': 'ID', 'column': ['a', 'id', 'c'] | 7                         | {"a":"100","id":7,"c":"x"}
            'valueIndex': 2, 'keyColumns': '__none__'                        |                           | x
            """)
    void laysOutTheKeyAndTheValue(String options, String key, String value) throws BadValue {
        ProducerRecord<byte[], byte[]> message = builder(ORDERS, options).build(Rows.upsert("100", 7L, "x"));

        assertThat(text(message.key())).isEqualTo(key);
        assertThat(text(message.value())).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'format': 'text'",
                "'format': 'json'",
                "'format': 'connect-json'",
                "'valueIndex': 'note'",
                "'format': 'json', 'keyColumns': 'id'"
            })
    void aDeleteIsATombstoneWithTheKeyOfItsRow(String options) throws BadValue {
        MessageBuilder builder = builder(ORDERS, options);
        ProducerRecord<byte[], byte[]> tombstone = builder.build(Rows.delete("100", 7L, NoValue.ABSENT));

        assertThat(tombstone.value()).isNull();
        assertThat(tombstone.key())
                .isNotEmpty()
                .isEqualTo(builder.build(Rows.upsert("100", 7L, "x")).key());
    }

    @Test
    void jsonWithNoNamesIsRefused() {
        assertThatThrownBy(() -> builder(SourceInfo.ofWidth(2), "'format': 'json'"))
                .hasMessageContainingAll("a name for each column", "skipHeader");
    }

    @Test
    void anAbsentValueNeverBecomesNull() {
        assertThatThrownBy(() -> builder(ORDERS, "'keyColumns': 'note'").build(Rows.delete("100", 7L, NoValue.ABSENT)))
                .hasMessageContaining("no value for this column of the key");
        assertThatThrownBy(() -> builder(ORDERS, "'format': 'json'").build(Rows.upsert("100", 7L, NoValue.ABSENT)))
                .hasMessageContaining("has not sent the value");
    }

    @Test
    void aCopyKeepsItsKeyAndItsHeaders() throws BadValue {
        SourceInfo topic = SourceInfo.of(Rows.schema("__value__ bytes")).with(SourceInfo.Trait.MESSAGES, true);
        byte[] headers = WholeMessage.pack(List.of(
                new RecordHeader("a", new byte[] {'1'}),
                new RecordHeader("b", null),
                new RecordHeader("c", new byte[0])));
        ProducerRecord<byte[], byte[]> message = builder(topic, "'format': 'raw', 'headers': {'c': 'ours'}")
                .build(Rows.delete(NoValue.ABSENT, new byte[] {'k'}, headers));

        assertThat(message.key()).asString().isEqualTo("k");
        assertThat(message.value()).isNull();
        assertThat(message.headers())
                .map(header -> header.key() + "=" + text(header.value()))
                .containsExactly("a=1", "b=null", "c=ours");
    }

    @Test
    void aListedTypeConvertsACopyOfTheRow() throws BadValue {
        Row row = new Row(new Origin(0, "line ", List.of(NumberStyle.COMMA)), 1, RowKind.UPSERT, new Object[] {
            "1.234,5", NoValue.EMPTY_DATE
        });
        MessageBuilder builder = builder(
                Rows.schema("n string", "d date"),
                "'format': 'json', 'column': [{'name': 'n', 'type': 'decimal(6,2)'}, 'd'], 'headers': {'n': {'column': 0}}");
        ProducerRecord<byte[], byte[]> message = builder.build(row);

        assertThat(message.value()).asString().isEqualTo("{\"n\":1234.50,\"d\":\"0000-00-00\"}");
        assertThat(message.headers().lastHeader("n").value()).asString().isEqualTo("1234.50");
        assertThat(row.get(0)).isEqualTo("1.234,5");
    }

    @Test
    void anInstantKeepsItsNumberInAnyZone() throws BadValue {
        Row row = Rows.upsert(Instant.ofEpochMilli(1_700_000_000_000L).atOffset(ZoneOffset.UTC));
        ProducerRecord<byte[], byte[]> message = builder(
                        Rows.schema("at timestamptz(3)"), "'format': 'connect-json', 'timestampColumn': 'at'")
                .build(row);

        assertThat(message.value()).asString().endsWith("\"payload\":{\"at\":1700000000000}}");
        assertThat(message.timestamp()).isEqualTo(1_700_000_000_000L);
    }

    @ParameterizedTest
    @CsvSource({
        "1700000000000, 1700000000000",
        "20231115061320, 1700000000000",
        "2023-11-14T22:13:20Z, 1700000000000",
        "' ',"
    })
    void aTimestampIsATimeOrEpochMilliseconds(String text, Long expected) throws BadValue {
        assertThat(builder(Rows.schema("at"), "'timestampColumn': 0")
                        .build(Rows.upsert(text))
                        .timestamp())
                .isEqualTo(expected);
    }

    @Test
    void aWallClockTimestampNeedsAZoneThatIsTheSameOnEveryHost() {
        zone = JobZone.byDefault(ZoneOffset.ofHours(8), ZoneOffset.UTC);

        assertThatThrownBy(() -> builder(Rows.schema("at timestamp"), "'timestampColumn': 0"))
                .hasMessageStartingWith("timeZone:");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            cleanup.policy                 | compact | 1700000000000 | the key is NULL
            max.message.bytes              | 90      | 1700000000000 | too large for topic t
            retention.ms                   | 1000    | 1700000000000 | allowExpired
            message.timestamp.after.max.ms | 1000    | 9999-01-01    | further in the future
            retention.ms                   | -1      | -5            | before 1970
            retention.ms                   | -1      | 1700000000    | looks like seconds
            """)
    void whatTheTopicWouldRefuseOrDeleteIsNeverSent(String setting, String value, String timestamp, String reason) {
        topicConfig = Map.of(setting, value);

        assertThatThrownBy(
                        () -> builder(Rows.schema("at"), "'timestampColumn': 0").build(Rows.upsert(timestamp)))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a b | 'format': 'connect-json'                     | needs a type for each column
            a a | 'format': 'json'                             | two columns are named a
            a b | 'format': 'raw'                              | Choose it from [a, b]
            a b | 'column': ['a']                              | must name all the reader's columns
            a b | 'column': ['b', 'a']                         | b would get those of a
            a b | 'keyColumns': 'c'                            | there is no column "c"
            a b | 'format': 'json', 'keyColumns': ['a', 'A']   | a is listed twice
            """)
    void refusesALayoutThatCannotBeRight(String columns, String options, String reason) {
        assertThatThrownBy(() -> builder(Rows.schema(columns.split(" ")), options))
                .isInstanceOf(ConnectorException.class)
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'fieldDelimiter': ','",
                "'fieldDelimiter': ';'",
                "'fieldDelimiter': ',', 'quoting': false",
                "'fieldDelimiter': ',', 'nullFormat': ''",
                "'fieldDelimiter': ',,', 'lineDelimiter': '1'",
                "'fieldDelimiter': ',', 'keyColumns': [2, 0], 'headers': {'h': {'column': 1}}",
                "'keyColumns': '*'",
                "'timestampColumn': 1",
                "'column': ['a', {'name': 'b', 'type': 'long'}, 'c']",
                "'format': 'json'",
                "'format': 'json', 'keyColumns': '*'",
                "'format': 'json', 'column': ['a', 'b', 'c', 'd']",
                "'format': 'json', 'column': ['a', {'name': 'b', 'type': 'long'}, 'c']",
                "'format': 'json', 'keyColumns': [1, 2], 'headers': {'h': {'column': 0}}, 'column': ['a', {'name': 'b', 'type': 'long'}, 'c']",
                "'format': 'json', 'timestampColumn': 0, 'column': ['a', {'name': 'b', 'type': 'long'}, 'c']",
                "'format': 'connect-json', 'column': [{'name': 'a', 'type': 'string'}, {'name': 'b', 'type': 'long'}, {'name': 'c', 'type': 'string'}]",
                "'format': 'raw', 'valueIndex': 1"
            })
    void undecodedTextsGiveTheMessageOfTheirValues(String options) {
        List<String> pieces = List.of("1", "1", "1", "1", "1", "é", "😀", ",", ";", "\"", "\n", "\1", "\177", "\\N");
        Random random = new Random(4180);
        MessageBuilder builder = builder(Rows.schema("a", "b", "c"), options);
        for (int round = 0; round < 2000; round++) {
            ByteArrayOutputStream line = new ByteArrayOutputStream();
            int[] bounds = new int[6];
            for (int field = 0; field < 3; field++) {
                // Quotes and padding stand between a file's fields too.
                line.writeBytes((random.nextInt(9) == 0 ? " " : "").getBytes(UTF_8));
                bounds[2 * field] = line.size();
                // Jackson writes a long text in segments.
                random.ints(round % 200 == 0 ? 3000 : random.nextInt(3), 0, pieces.size())
                        .forEach(piece -> line.writeBytes(pieces.get(piece).getBytes(UTF_8)));
                bounds[2 * field + 1] = line.size();
                line.writeBytes((field < 2 || random.nextInt(9) == 0 ? "," : "").getBytes(UTF_8));
            }
            Utf8Fields texts = new Utf8Fields(line.toByteArray(), bounds);

            assertThat(outcomeOf(builder, new Row(Origin.ofTable(0), 1, texts)))
                    .isEqualTo(outcomeOf(builder, Rows.upsert(texts.toArray())));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            'format': 'text'                                                       | true
            'format': 'json', 'column': ['a', {'name': 'b', 'type': 'long'}]       | true
            'column': [{'name': 'a', 'type': 'int'}, {'name': 'b', 'type': 'int'}] | false
            'format': 'raw', 'valueIndex': 1                                       | false
            """)
    void asksForUndecodedRowsWhereItCanCopyAText(String options, boolean asks) {
        MessageLayout layout = new MessageLayout(config(options), SourceInfo.of(Rows.schema("a", "b")), zone);

        assertThat(layout.takesUndecoded).isEqualTo(asks);
    }

    private static String outcomeOf(MessageBuilder builder, Row row) {
        try {
            ProducerRecord<byte[], byte[]> message = builder.build(row);
            return Arrays.asList(text(message.key()), text(message.value()), message.headers(), message.timestamp())
                    .toString();
        } catch (BadValue e) {
            return e.getMessage();
        }
    }

    private MessageBuilder builder(Schema schema, String options) {
        return builder(SourceInfo.of(schema), options);
    }

    private MessageBuilder builder(SourceInfo source, String options) {
        KafkaWriterConfig config = config(options);
        return new MessageBuilder(
                Jobs.shipped(new MessageLayout(config, source, zone)),
                config.codec,
                new TopicRules("t", 1, topicConfig, Optional.empty()),
                zone);
    }

    private static String text(byte[] bytes) {
        return bytes == null ? null : new String(bytes, UTF_8);
    }
}
