package datax.connectors.testing.connect;

import static java.util.stream.Collectors.joining;

import java.util.Date;
import java.util.HexFormat;
import org.apache.kafka.connect.data.Schema;
import org.apache.kafka.connect.data.Struct;
import org.apache.kafka.connect.sink.SinkRecord;
import org.jspecify.annotations.Nullable;

/** Spells out the Java values that a sink gets. A struct's own text leaves out types, milliseconds and bytes. */
public final class Describe extends PlainTransformation<SinkRecord> {
    @Override
    public SinkRecord apply(SinkRecord record) {
        String line = describe(record.key()) + " " + describe(record.value());
        return record.newRecord(
                record.topic(), record.kafkaPartition(), null, null, Schema.STRING_SCHEMA, line, record.timestamp());
    }

    private static String describe(@Nullable Object value) {
        if (value instanceof Struct struct) {
            return struct.schema().fields().stream()
                    .map(field -> field.name() + "=" + describe(struct.get(field)))
                    .collect(joining(", ", "{", "}"));
        }
        if (value instanceof Date date) {
            return "Date:" + date.toInstant();
        }
        if (value instanceof byte[] bytes) {
            return "bytes:" + HexFormat.of().formatHex(bytes);
        }
        return value == null ? "null" : value.getClass().getSimpleName() + ":" + value;
    }
}
