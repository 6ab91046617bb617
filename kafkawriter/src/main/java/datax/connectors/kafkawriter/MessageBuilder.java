package datax.connectors.kafkawriter;

import datax.connectors.format.Codec;
import datax.connectors.kafka.WholeMessage;
import datax.connectors.row.Row;
import datax.connectors.row.Utf8Fields;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.EmptyDates;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.Header;
import org.apache.kafka.common.header.internals.RecordHeader;
import org.jspecify.annotations.Nullable;

/** Turns one task's rows into messages that the topic will accept. */
final class MessageBuilder {
    /** Digits of these lengths are a date as in 20240331 or 20240331023000, and any others epoch milliseconds. */
    private static final Pattern EPOCH_MILLIS = Pattern.compile("\\s*(?!\\d{8}\\s*$|\\d{14}\\s*$)-?\\d+\\s*");

    private static final Pattern OTHER_UNIT = Pattern.compile("\\s*(\\d{9,10}|(19|20)\\d{10})\\s*");

    private final MessageLayout layout;
    private final TopicRules topic;
    private final JobZone zone;
    private final RowShape.Shaper shaper;
    private final MessagePart.Writer valueWriter;
    private final MessagePart.@Nullable Writer keyWriter;
    private final Map<String, MessagePart.Writer> headerWriters = new LinkedHashMap<>();

    /** It says for each column of the widest row so far whether the key, a header or the timestamp needs it. */
    private boolean[] usedBesideValue = {};

    MessageBuilder(MessageLayout layout, Codec codec, TopicRules topic, JobZone zone) {
        this.layout = layout;
        this.topic = topic;
        this.zone = zone;
        shaper = layout.shape.newShaper(zone);
        valueWriter = layout.value.newWriter(codec);
        keyWriter = layout.key == null ? null : layout.key.newWriter(codec);
        layout.headers.forEach((name, part) -> headerWriters.put(name, part.newWriter(codec)));
    }

    /** A delete becomes a tombstone. Its key is made just as that of any other row. */
    ProducerRecord<byte[], byte[]> build(Row row) throws BadValue {
        Utf8Fields texts = layout.takesUndecoded ? row.undecoded() : null;
        if (texts != null && layout.shape.convertsNoColumn() && valueWriter.isEncodedAlready(texts)) {
            shaper.checkSize(row);
            return messageOfRowBytes(texts);
        }
        if (row.isDelete()) {
            requireWholeKey(row);
        }
        @Nullable
        Object[] values =
                texts == null ? shaper.valuesOf(row) : shaper.valuesOf(row, texts, usedBesideValue(texts.size()));
        return message(keyOf(values), row.isDelete() ? null : valueWriter.bytesOf(values), values);
    }

    /** Decodes only what the key, the headers and the timestamp need. */
    private ProducerRecord<byte[], byte[]> messageOfRowBytes(Utf8Fields texts) throws BadValue {
        boolean[] used = usedBesideValue(texts.size());
        @Nullable Object[] values = new Object[texts.size()];
        for (int i = 0; i < values.length; i++) {
            if (used[i]) {
                values[i] = texts.get(i);
            }
        }
        return message(keyOf(values), texts.bytes(), values);
    }

    private byte @Nullable [] keyOf(@Nullable Object[] values) throws BadValue {
        return keyWriter == null ? null : keyWriter.bytesOf(values);
    }

    private boolean[] usedBesideValue(int width) {
        if (width > usedBesideValue.length) {
            usedBesideValue = new boolean[width];
            for (int i = 0; i < width; i++) {
                usedBesideValue[i] = layout.usesBesideValue(i);
            }
        }
        return usedBesideValue;
    }

    private ProducerRecord<byte[], byte[]> message(
            byte @Nullable [] key, byte @Nullable [] value, @Nullable Object[] values) throws BadValue {
        List<Header> headers = headers(values);
        topic.checkMessage(key, value, headers);
        return new ProducerRecord<>(topic.name, layout.partition, timestamp(values), key, value, headers);
    }

    private void requireWholeKey(Row delete) throws BadValue {
        for (int i = 0; i < delete.size(); i++) {
            if (delete.get(i) == NoValue.ABSENT && layout.key != null && layout.key.holds(i)) {
                throw new BadValue(
                                "the delete has no value for this column of the key. In keyColumns, name only columns of the source's key")
                        .inColumn(layout.shape.schema().label(i))
                        .needingOption();
            }
        }
    }

    private List<Header> headers(@Nullable Object[] values) throws BadValue {
        Object copied = layout.copiesMessages ? MessagePart.pick(values, WholeMessage.HEADERS) : null;
        if (headerWriters.isEmpty() && copied == null) {
            return Collections.emptyList();
        }
        List<Header> headers = new ArrayList<>();
        if (copied != null) {
            headers.addAll(WholeMessage.unpack(Values.bytes(copied)));
            headers.removeIf(header -> headerWriters.containsKey(header.key()));
        }
        for (Map.Entry<String, MessagePart.Writer> header : headerWriters.entrySet()) {
            headers.add(new RecordHeader(header.getKey(), header.getValue().bytesOf(values)));
        }
        return Collections.unmodifiableList(headers);
    }

    private @Nullable Long timestamp(@Nullable Object[] values) throws BadValue {
        Integer position = layout.timestampColumn;
        if (position == null) {
            return null;
        }
        try {
            Object given = MessagePart.pick(values, position);
            if (given == null
                    || given.equals(EmptyDates.TEXT)
                    || (given instanceof String && ((String) given).trim().isEmpty())) {
                return null;
            }
            long timestamp = epochMillis(given);
            topic.checkTimestamp(timestamp);
            if (!layout.allowsExpired) {
                topic.checkRetention(timestamp);
            }
            return timestamp;
        } catch (BadValue e) {
            throw e.inColumn(layout.shape.schema().label(position));
        }
    }

    private long epochMillis(Object given) throws BadValue {
        if (Values.kindOf(given).isDateOrTime()) {
            return Values.instant(given, zone).toEpochMilli();
        }
        String text = Values.text(given);
        if (OTHER_UNIT.matcher(text).matches()) {
            throw new BadValue(
                            text,
                            "would be a time in the 1970s as epoch milliseconds, and looks like seconds or yyyyMMddHHmm. Give milliseconds, or a date and time")
                    .needingOption();
        }
        return EPOCH_MILLIS.matcher(text).matches()
                ? Values.integer(given, Long.MIN_VALUE, Long.MAX_VALUE)
                : Values.instant(text, zone).toEpochMilli();
    }
}
