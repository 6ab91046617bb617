package datax.connectors.testing.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Topic;
import datax.connectors.testing.services.Wait;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.junit.jupiter.api.Test;

/** What holds for each format that carries its schema. */
abstract class TypedFormatEndToEnd extends KafkaReaderEndToEnd {
    /** The parameters that choose the format, in either plugin. */
    abstract String format();

    /** A row with a value of each type, and one of NULLs, keyed by id. */
    Job writeEveryType() throws IOException {
        return csvToKafka("""
                        1,-7,2147483647,99999999999999.99,1.50,0.1,0.833333482887588,true,é😀,AP+A,0001-01-01,23:59:59.999,2024-03-31 02:30:00.123,1969-12-31 23:59:59.999999,9999-12-31 23:59:59.9999999
                        9223372036854775807,,,,,,,,N,N,,,,,
                        """)
                .reader("nullFormat: 'N'")
                .timeZone("Europe/Berlin")
                .writer(format())
                .writer("""
                        keyColumns: ['id'], column: [{name: 'id', type: 'long'}, {name: 'small', type: 'short'},
                        {name: '/VSO/R_PKGRP', type: 'int'}, {name: 'amount', type: 'decimal(16,2)'},
                        {name: 'free', type: 'decimal'}, {name: 'f', type: 'float'}, {name: 'd', type: 'double'},
                        {name: 'flag', type: 'boolean'}, {name: 'text', type: 'string'}, {name: 'raw', type: 'bytes'},
                        {name: 'day', type: 'date'}, {name: 'time', type: 'time(3)'}, {name: 'ms', type: 'timestamp(3)'},
                        {name: 'us', type: 'timestamp(6)'}, {name: 'fine', type: 'timestamp(7)'}]
                        """);
    }

    /** The rows that the reader makes, as kafkawriter writes them in JSON. */
    List<String> readAsJson(Job job) throws IOException {
        Topic copy = KAFKA.broker().topic(topic.name() + "-copy").create(1);
        succeed(job.reader(format())
                .writer("bootstrapServers: '%s', topic: '%s', format: 'json'"
                        .formatted(KAFKA.broker().address(), copy.name())));
        return copy.values();
    }

    @Test
    void aTableComesBackEqualThroughATopic() throws IOException {
        // Logical types have neither Julian leap days nor the end of the day.
        List<TypeCase> cases = TypeCase.ALL.stream()
                .filter(type -> !Set.of("'1500-02-29'", "'24:00:00'").contains(type.literal()))
                .toList();
        String definition = IntStream.range(0, cases.size())
                .mapToObj(i -> "C" + i + " " + cases.get(i).type())
                .collect(joining(", ", "(\"/VSO/R_PKGRP\" INTEGER PRIMARY KEY, \"due\" DATE NOT NULL, ", ")"));
        String source = HanaEndToEnd.table(
                definition,
                cases.stream().map(TypeCase::literal).collect(joining(", ", "1, '1989-05-11', ", "")),
                "2, '2024-02-29'" + ", NULL".repeat(cases.size()));
        String target = HanaEndToEnd.HANA.name("COPY");
        topic.create(1);
        succeed(HanaEndToEnd.fromHana(source, "kafkawriter")
                .timeZone("Asia/Shanghai")
                .writer(format())
                .writer("emptyAsNull: true")
                .writer("bootstrapServers: '%s', topic: '%s'"
                        .formatted(KAFKA.broker().address(), topic.name())));
        Job load = HanaWriterEndToEnd.into(fromKafka("hanawriter"), target)
                .timeZone("Pacific/Apia")
                .reader(format())
                .reader("tombstones: 'delete'")
                .writer("createTable: true, writeMode: 'upsert'");

        succeed(load);

        // With emptyAsNull, the empty date is sent as NULL.
        List<String> rows = HanaWriterEndToEnd.rowsOf(source).stream()
                .map(row -> row.replace("0000-00-00", "null"))
                .toList();
        assertThat(HanaWriterEndToEnd.rowsOf(target)).hasSize(2).isEqualTo(rows);
        assertThat(definitionOf(target)).hasSize(cases.size() + 2).isEqualTo(definitionOf(source));

        sendBytes(messages().get(0).key(), null);
        succeed(load);
        assertThat(HanaWriterEndToEnd.rowsOf(target)).containsExactly(rows.get(1));
    }

    @Test
    void aCopyKeepsItsInstantsAndGivesATombstoneTheKeyOfItsRow() throws IOException {
        topic.create(1);
        succeed(
                csvToKafka("1.5,2024-10-27T02:30:00.5+01:00\n")
                        .writer(format())
                        .writer(
                                "keyColumns: ['id'], column: [{name: 'id', type: 'decimal(5,2)'}, {name: 'at', type: 'timestamptz(3)'}]"));
        sendBytes(messages().get(0).key(), null);
        Topic relay = KAFKA.broker().topic(topic.name() + "-relay").create(1);

        succeed(toTopic(relay)
                .timeZone("Asia/Shanghai")
                .reader(format())
                .reader("tombstones: 'delete'")
                .writer(format()));

        List<ConsumerRecord<byte[], byte[]>> relayed = messagesOf(relay);
        assertThat(relayed).map(message -> message.value() == null).containsExactly(false, true);
        assertThat(relayed.get(1).key()).isNotEmpty().isEqualTo(relayed.get(0).key());
        assertThat(readAsJson(fromKafka("kafkawriter").reader("topic: '" + relay.name() + "'")))
                .containsExactly("{\"id\":1.50,\"at\":\"2024-10-27T01:30:00.5Z\"}");
    }

    private static List<List<String>> definitionOf(String table) {
        return HanaEndToEnd.HANA.query(
                "SELECT COLUMN_NAME, DATA_TYPE_NAME, LENGTH, SCALE, IS_NULLABLE FROM SYS.TABLE_COLUMNS WHERE TABLE_NAME = '"
                        + table.replaceFirst(".*\\.", "") + "' ORDER BY POSITION");
    }

    void sendBytes(byte[] key, byte[] value) {
        try (var producer = new KafkaProducer<>(
                Map.<String, Object>of("bootstrap.servers", KAFKA.broker().address()),
                new ByteArraySerializer(),
                new ByteArraySerializer())) {
            producer.send(new ProducerRecord<>(topic.name(), key, value));
        }
    }

    List<ConsumerRecord<byte[], byte[]>> messages() {
        return messagesOf(topic);
    }

    private static List<ConsumerRecord<byte[], byte[]>> messagesOf(Topic source) {
        List<ConsumerRecord<byte[], byte[]>> messages = new ArrayList<>();
        long count = source.size();
        try (var consumer = new KafkaConsumer<>(
                Map.<String, Object>of("bootstrap.servers", KAFKA.broker().address()),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer())) {
            consumer.assign(source.partitions());
            consumer.seekToBeginning(source.partitions());
            Wait.until("all messages were read", () -> {
                consumer.poll(Duration.ofMillis(50)).forEach(messages::add);
                return messages.size() == count;
            });
        }
        return messages;
    }
}
