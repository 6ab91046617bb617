package datax.connectors.kafkareader;

import datax.connectors.kafka.WholeMessage;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Conversion;
import datax.connectors.row.value.EmptyDates;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Makes the values of one task's rows from the fields of their messages. */
final class RowDecoder {
    private final DecodingRules rules;
    private final OutputColumn[] columns;
    private final @Nullable Conversion[] conversions;
    private final @Nullable ValueFormat[] formats;
    private final JobZone zone;
    private final KeyDecoder keys;

    RowDecoder(DecodingRules rules, MessageDecoder messages, JobZone zone) {
        this.rules = rules;
        this.zone = zone;
        columns = rules.layout.columns.toArray(new OutputColumn[0]);
        conversions = Stream.of(columns)
                .map(column ->
                        column.converted ? Conversion.to(column.field.type().get(), zone) : null)
                .toArray(Conversion[]::new);
        formats = Stream.of(columns).map(OutputColumn::newFormat).toArray(ValueFormat[]::new);
        keys = new KeyDecoder(rules.layout, messages, rules.plainKeys);
    }

    /** For a message that is a plain row. A field that it lacks is NULL. */
    @Nullable
    Object[] upsert(ConsumerRecord<byte[], byte[]> message, @Nullable Object[] fields) throws BadValue {
        if (rules.wholeMessages) {
            return whole(message);
        }
        if (columns.length == 0) {
            return fields;
        }
        @Nullable Object[] row = rowOf(message, fields);
        for (int i = 0; i < row.length; i++) {
            if (row[i] == NoValue.ABSENT) {
                row[i] = null;
            }
        }
        if (rules.keySpelling.matters() && message.key() != null) {
            rules.keySpelling.requireSame(row, tombstone(message, keyOf(message)), rules.layout.columns);
        }
        return row;
    }

    /** A field that is absent stays so. */
    @Nullable
    Object[] rowOf(ConsumerRecord<byte[], byte[]> message, @Nullable Object[] fields) throws BadValue {
        return rowOf(message, fields, KeyDecoder.Key.NONE);
    }

    KeyDecoder.Key keyOf(ConsumerRecord<byte[], byte[]> message) throws BadValue {
        return rules.wholeMessages || rules.tombstones == Tombstones.COPY ? KeyDecoder.Key.NONE : keys.decode(message);
    }

    /** The columns of a tombstone's key, of its metadata and the constants. The other fields are absent. */
    @Nullable
    Object[] tombstone(ConsumerRecord<byte[], byte[]> message, KeyDecoder.Key key) throws BadValue {
        return rules.wholeMessages ? whole(message) : rowOf(message, key.fields, key);
    }

    private @Nullable Object[] rowOf(
            ConsumerRecord<byte[], byte[]> message, @Nullable Object[] fields, KeyDecoder.Key key) throws BadValue {
        @Nullable Object[] row = new Object[columns.length];
        for (int i = 0; i < row.length; i++) {
            row[i] = valueAt(i, message, fields, key);
        }
        return row;
    }

    /** In the order of {@link WholeMessage}. */
    private static @Nullable Object[] whole(ConsumerRecord<byte[], byte[]> message) {
        return new Object[] {
            message.value() == null ? NoValue.ABSENT : message.value(),
            message.key(),
            WholeMessage.pack(message.headers())
        };
    }

    private @Nullable Object valueAt(
            int position, ConsumerRecord<byte[], byte[]> message, @Nullable Object[] fields, KeyDecoder.Key key)
            throws BadValue {
        OutputColumn column = columns[position];
        try {
            boolean inKey = !key.columns.isEmpty() && key.columns.containsKey(position);
            Object value = inKey ? key.columns.get(position) : column.find(message, fields);
            if (inKey && key.plain && !column.converted) {
                value = rules.keySpelling.typed(position, column, value, zone);
            }
            if (value != null && Values.isInstant(value) && column.zonesInstants(rules.writerHasInstants)) {
                value = Values.wallClock(value, zone);
            }
            return convertValue(position, value);
        } catch (BadValue e) {
            throw e.inColumn(column.field.name());
        }
    }

    private @Nullable Object convertValue(int columnIndex, @Nullable Object value) throws BadValue {
        Conversion conversion = conversions[columnIndex];
        // The conversion would return NULL.
        if (conversion != null && (value == NoValue.EMPTY_DATE || EmptyDates.isEmptyDateText(value))) {
            Kind kind = columns[columnIndex].kind();
            if (kind.isDateOrTime()) {
                return NoValue.EMPTY_DATE;
            }
            return conversion.apply(value == NoValue.EMPTY_DATE ? EmptyDates.TEXT : value);
        }
        ValueFormat format = formats[columnIndex];
        Object parsed = format == null || value == null || value instanceof NoValue ? value : format.read(value);
        return conversion == null ? parsed : conversion.apply(parsed);
    }
}
