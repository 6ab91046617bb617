package datax.connectors.kafkawriter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import datax.connectors.error.Excerpt;
import datax.connectors.format.Codec;
import datax.connectors.format.Decoder;
import datax.connectors.format.Format;
import datax.connectors.format.Projection;
import datax.connectors.format.Serialized;
import datax.connectors.format.Struct;
import datax.connectors.kafka.Cluster;
import datax.connectors.kafka.Poller;
import datax.connectors.options.Json;
import datax.connectors.row.KeyText;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Utf8;
import datax.connectors.spi.HeapShare;
import datax.connectors.spi.StoredRows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.Headers;
import org.jspecify.annotations.Nullable;

/**
 * The messages of one table's topic, as rows: the fields of the value, the headers that come from the source, and then the bytes of the key,
 * by which Kafka itself tells keys apart. A source's row is encoded and decoded again, so that it is compared in the format's own types.
 */
final class StoredTopic implements StoredRows {
    private static final Origin ORIGIN = Origin.ofTable(0);
    private static final Duration TIMEOUT = Duration.ofMinutes(2);
    private static final int FETCH_BYTES = 4 << 20;

    private final TargetTopic target;
    private final Cluster cluster;
    private final Codec codec;
    /** Empty where the value is compared as a whole. */
    private final List<String> fields;

    StoredTopic(TargetTopic target, Cluster cluster, Codec codec, Format format) {
        this.target = target;
        this.cluster = cluster;
        this.codec = codec;
        fields = format.hasNames() && !target.layout.shape.isVacant()
                ? target.layout.shape.schema().names()
                : Collections.emptyList();
    }

    @Override
    public String name() {
        return "topic " + target.name;
    }

    @Override
    public List<String> columns() {
        List<String> columns = new ArrayList<>(fields.isEmpty() ? Collections.singletonList("the value") : fields);
        if (hasHeaders()) {
            columns.add("the headers");
        }
        if (hasKey()) {
            columns.add("the key");
        }
        return columns;
    }

    @Override
    public List<Integer> key() {
        return isKeyed() ? Collections.singletonList(columns().size() - 1) : Collections.emptyList();
    }

    @Override
    public boolean keepsHistory() {
        return true;
    }

    @Override
    public Converter newConverter(JobZone zone) {
        MessageBuilder messages = new MessageBuilder(target.layout, codec, TopicRules.none(target.name), zone);
        Rows rows = new Rows();
        return source -> {
            ProducerRecord<byte[], byte[]> message = messages.build(source);
            return rows.of(message.key(), message.value(), message.headers());
        };
    }

    @Override
    public void scan(JobZone zone, Consumer<Row> action) {
        if (target.isMissing()) {
            return;
        }
        Rows rows = new Rows();
        try (Poller poller = new Poller(cluster.client(), TIMEOUT, FETCH_BYTES, HeapShare.among(2))) {
            poller.read(
                    target.ranges(),
                    messages -> messages.forEach(
                            message -> action.accept(rows.of(message.key(), message.value(), message.headers()))));
        }
    }

    @Override
    public String describeKey(List<@Nullable Object> values) {
        if (!isKeyed() || values.get(0) == null) {
            return StoredRows.super.describeKey(values);
        }
        byte[] key = (byte[]) requireNonNull(values.get(0));
        Serialized part = new Serialized(key, target.name, true, null);
        try {
            Decoder decoder = codec.newDecoder();
            Struct named = decoder.formOf(part) == Decoder.KeyForm.NAMED ? decoder.open(part) : null;
            if (named != null) {
                List<String> names = Schema.of(named.fields()).names();
                return KeyText.of(names, Arrays.asList(named.read(Projection.all(names))));
            }
            return "key " + Excerpt.of(Utf8.decode(key, 0, key.length));
        } catch (BadValue e) {
            return StoredRows.super.describeKey(values);
        }
    }

    private boolean hasHeaders() {
        return target.layout.copiesMessages
                || target.layout.headers.values().stream().anyMatch(part -> !part.positions.isEmpty());
    }

    /** A constant header, such as the day of the load, says nothing of a row. */
    private boolean isFromSource(Header header) {
        MessagePart own = target.layout.headers.get(header.key());
        return own == null ? target.layout.copiesMessages : !own.positions.isEmpty();
    }

    /** Each byte of a value becomes one character, so no two values look the same. */
    private String textOf(Headers headers) {
        List<List<@Nullable String>> pairs = new ArrayList<>();
        for (Header header : headers) {
            if (isFromSource(header)) {
                pairs.add(Arrays.asList(
                        header.key(), header.value() == null ? null : new String(header.value(), ISO_8859_1)));
            }
        }
        return Json.write(pairs);
    }

    private boolean hasKey() {
        return target.layout.key != null;
    }

    /** Copied messages may lack their keys, so they are compared one by one. */
    private boolean isKeyed() {
        return hasKey() && !target.layout.copiesMessages;
    }

    /** Makes rows of one task's messages. */
    private final class Rows {
        private final Decoder decoder = codec.newDecoder();
        private final Projection projection = Projection.all(fields);
        private final int width = columns().size();
        private final boolean hasHeaders = hasHeaders();

        Row of(byte @Nullable [] key, byte @Nullable [] value, Headers headers) {
            @Nullable Object[] row = new Object[width];
            if (value != null) {
                fill(row, value);
            }
            if (hasHeaders) {
                row[Math.max(1, fields.size())] = textOf(headers);
            }
            if (hasKey()) {
                row[width - 1] = key;
            }
            return new Row(ORIGIN, 0, value == null && isKeyed() ? RowKind.DELETE : RowKind.UPSERT, row);
        }

        /** A message that cannot be decoded is compared by its bytes. */
        private void fill(@Nullable Object[] row, byte[] value) {
            try {
                Struct struct = fields.isEmpty() ? null : decoder.open(new Serialized(value, target.name, false, null));
                if (struct == null) {
                    row[0] = Utf8.decode(value, 0, value.length);
                    return;
                }
                @Nullable Object[] decoded = struct.read(projection);
                for (int i = 0; i < fields.size(); i++) {
                    row[i] = decoded[i] == NoValue.ABSENT ? null : decoded[i];
                }
            } catch (BadValue e) {
                row[0] = value;
            }
        }
    }
}
