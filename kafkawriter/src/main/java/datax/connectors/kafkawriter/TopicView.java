package datax.connectors.kafkawriter;

import static java.util.stream.Collectors.joining;

import datax.connectors.format.Codec;
import datax.connectors.format.Decoder;
import datax.connectors.format.Format;
import datax.connectors.format.Projection;
import datax.connectors.format.Serialized;
import datax.connectors.format.Struct;
import datax.connectors.options.Json;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Utf8;
import datax.connectors.row.value.Values;
import datax.connectors.spi.TargetView;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Shows the messages that a topic would get. */
final class TopicView implements TargetView {
    private static final int MAX_LENGTH = 4000;

    private final MessageLayout layout;
    private final TopicRules rules;
    private final Codec codec;
    private final Format format;

    TopicView(MessageLayout layout, TopicRules rules, Codec codec, Format format) {
        this.layout = layout;
        this.rules = rules;
        this.codec = codec;
        this.format = format;
    }

    @Override
    public String name() {
        return "topic " + layout.topic;
    }

    @Override
    public List<String> headings() {
        List<String> headings = new ArrayList<>(Arrays.asList("key", "value"));
        if (hasHeaders()) {
            headings.add("headers");
        }
        if (layout.timestampColumn != null) {
            headings.add("timestamp");
        }
        return headings;
    }

    @Override
    public boolean isTabular() {
        return false;
    }

    @Override
    public Formatter newFormatter(JobZone zone) {
        MessageBuilder messages = new MessageBuilder(layout, codec, rules, zone);
        Decoder decoder = codec.newDecoder();
        return row -> textsOf(messages.build(row), decoder);
    }

    private boolean hasHeaders() {
        return layout.copiesMessages || !layout.headers.isEmpty();
    }

    private List<String> textsOf(ProducerRecord<byte[], byte[]> message, Decoder decoder) {
        List<String> texts = new ArrayList<>();
        texts.add(partOf(message.key(), true, decoder));
        texts.add(message.value() == null ? "(none, so this is a tombstone)" : partOf(message.value(), false, decoder));
        if (hasHeaders()) {
            texts.add(Arrays.stream(message.headers().toArray())
                    .map(header -> header.key() + "=" + textOf(header.value()))
                    .collect(joining(", ")));
        }
        if (layout.timestampColumn != null) {
            texts.add(
                    message.timestamp() == null
                            ? "(the time of sending)"
                            : Instant.ofEpochMilli(message.timestamp()).toString());
        }
        return texts;
    }

    /** Messages with a schema are binary or long, and hide the digits of a decimal. So their fields are shown. */
    private String partOf(byte @Nullable [] bytes, boolean isKey, Decoder decoder) {
        try {
            Struct struct = bytes != null && format.hasTypes()
                    ? decoder.open(new Serialized(bytes, layout.topic, isKey, null))
                    : null;
            return struct == null ? textOf(bytes) : fieldsOf(struct);
        } catch (BadValue e) {
            return textOf(bytes);
        }
    }

    private String fieldsOf(Struct struct) throws BadValue {
        List<String> names = Schema.of(struct.fields()).names();
        @Nullable Object[] values = struct.read(Projection.all(names));
        Map<String, @Nullable String> fields = new LinkedHashMap<>();
        for (int i = 0; i < names.size(); i++) {
            Object value = values[i];
            fields.put(names.get(i), value == null || value instanceof NoValue ? null : Values.text(value));
        }
        return "(" + format.name() + ", decoded) " + shortened(Json.write(fields));
    }

    private static String textOf(byte @Nullable [] bytes) {
        if (bytes == null) {
            return "(none)";
        }
        try {
            return shortened(Utf8.decode(bytes, 0, bytes.length));
        } catch (BadValue e) {
            return "(base64) " + shortened(Values.text(bytes));
        }
    }

    private static String shortened(String text) {
        return text.length() <= MAX_LENGTH
                ? text
                : text.substring(0, MAX_LENGTH) + "... (" + text.length() + " characters)";
    }
}
