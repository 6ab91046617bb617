package datax.connectors.kafkawriter;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.format.MessageSchema;
import datax.connectors.kafka.WholeMessage;
import datax.connectors.row.Row;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.NamedColumns;
import datax.connectors.spi.SourceInfo;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Which columns go into which part of a message, and in what form. */
final class MessageLayout implements Serializable {
    private static final Logger LOG = LoggerFactory.getLogger(MessageLayout.class);
    private static final List<String> WHOLE_ROW = Collections.singletonList("*");
    private static final List<String> NO_KEY = Collections.singletonList("__none__");

    final String topic;
    final RowShape shape;
    final MessagePart value;
    final @Nullable MessagePart key;
    final Map<String, MessagePart> headers = new LinkedHashMap<>();
    final @Nullable Integer timestampColumn;
    final boolean allowsExpired;
    final @Nullable Integer partition;

    /** Whether the format has a type for instants, or the job asks for them. */
    final boolean hasInstants;

    /** Whether the rows are a {@link WholeMessage} each. */
    final boolean copiesMessages;

    /** Whether a message's value is the very one that kafkareader read, so that its tombstones belong in the copy. */
    final boolean copiesValues;

    /** Whether some of the {@linkplain Row#undecoded undecoded} texts of a row can go into the value as they are. */
    final boolean takesUndecoded;

    MessageLayout(KafkaWriterConfig config, SourceInfo reader, JobZone zone) {
        topic = config.topic.nameFor(reader.label());
        shape = new RowShape(reader, config.columns, config.format, config.emptyAsNull, zone);
        partition = config.partition.orElse(null);
        allowsExpired = config.allowExpired;
        takesUndecoded = config.format.takesUndecoded() && !shape.convertsAllColumns();
        hasInstants = config.format.hasTypes()
                || config.columns.stream()
                        .anyMatch(column -> column.type()
                                .filter(type -> type.kind() == Kind.TIMESTAMPTZ)
                                .isPresent());
        copiesMessages = config.format.isOpaque()
                && reader.has(SourceInfo.Trait.MESSAGES)
                && config.keyColumns.isEmpty()
                && NamedColumns.standsForAll(config.columns);
        if (shape.isVacant()) {
            value = MessagePart.constant("");
            key = value;
            timestampColumn = null;
            copiesValues = false;
            return;
        }
        value = valuePart(config);
        key = copiesMessages ? MessagePart.raw(shape.schema(), WholeMessage.KEY) : keyPart(config, reader);
        copiesValues = config.format.isOpaque()
                && key != null
                && reader.schema().label(value.positions.get(0)).equals(WholeMessage.VALUE_COLUMN)
                && (copiesMessages || reader.schema().size() > 1);
        config.headers.forEach((name, source) -> headers.put(
                name, source.isColumn ? rawColumn("headers", source.text) : MessagePart.constant(source.text)));
        timestampColumn = config.timestampColumn
                .map(name -> shape.schema().resolve("timestampColumn", name))
                .orElse(null);
        if (timestampColumn != null && shape.needsZoneForInstant(timestampColumn)) {
            zone.requireUsable();
        }
    }

    /** Those of the value and of the key, as far as the format encodes them. */
    List<MessageSchema> schemas() {
        return Stream.of(value, key)
                .filter(Objects::nonNull)
                .map(part -> part.schema)
                .filter(Objects::nonNull)
                .collect(toList());
    }

    /** The reader's columns from which the key is made. A copied key is made of none. */
    List<Integer> keyColumns() {
        return key == null || copiesMessages ? Collections.emptyList() : key.positions;
    }

    /** Whether the key, a header or the timestamp depends on this column. */
    boolean usesBesideValue(int position) {
        return (key != null && key.holds(position))
                || headers.values().stream().anyMatch(header -> header.holds(position))
                || Objects.equals(timestampColumn, position);
    }

    private MessagePart valuePart(KafkaWriterConfig config) {
        Schema schema = shape.schema();
        if (!config.format.isOpaque()) {
            return MessagePart.wholeRow(MessageSchema.ofValues(topic, schema));
        }
        if (config.valueColumn.isPresent()) {
            return rawColumn("valueIndex", config.valueColumn.get());
        }
        if (schema.size() > 1) {
            throw ErrorCode.OPTION.error(
                    "valueIndex: format raw sends one column. Choose it from " + schema.names() + ".");
        }
        return copiesMessages ? MessagePart.raw(schema, WholeMessage.VALUE) : MessagePart.onlyColumn(schema);
    }

    private @Nullable MessagePart keyPart(KafkaWriterConfig config, SourceInfo reader) {
        Schema schema = shape.schema();
        if (config.keyColumns.equals(WHOLE_ROW)) {
            // Where a key has no schema of its own, it has the very bytes of a value.
            return MessagePart.wholeRow(
                    config.format.hasTypes()
                            ? MessageSchema.ofKeys(topic, schema)
                            : MessageSchema.ofValues(topic, schema));
        }
        if (config.keyColumns.equals(NO_KEY)) {
            return null;
        }
        List<Integer> positions = config.keyColumns.isEmpty()
                ? schema.key()
                : config.keyColumns.stream()
                        .map(name -> schema.resolve("keyColumns", name))
                        .collect(toList());
        List<String> omittedKeyColumns = reader.getDefinition().omittedKeyColumns;
        if (positions.isEmpty() && !omittedKeyColumns.isEmpty()) {
            String message = "keyColumns: the reader does not select the primary key columns " + omittedKeyColumns
                    + " of " + reader.label() + ", so the messages of topic " + topic + " would have no key."
                    + " Select these columns, or set keyColumns to other columns, or to \"__none__\" for no key.";
            // Only the key tells a consumer which earlier message a change replaces.
            if (reader.has(SourceInfo.Trait.DELTA)) {
                throw ErrorCode.OPTION.error(message);
            }
            LOG.warn(message);
        }
        if (positions.isEmpty()) {
            return null;
        }
        Schema keySchema = Schema.of(positions.stream()
                .map(i -> schema.isKnown() ? schema.field(i) : Field.of(schema.label(i), null))
                .collect(toList()));
        if (config.format.hasNames() && keySchema.repeatedName().isPresent()) {
            throw ErrorCode.OPTION.error(
                    "keyColumns: " + keySchema.repeatedName().get() + " is listed twice.");
        }
        LOG.info("Messages of topic {} are keyed by {}.", topic, String.join(", ", keySchema.names()));
        return positions.size() == 1 && !config.format.hasTypes()
                ? MessagePart.raw(schema, positions.get(0))
                : MessagePart.columns(positions, MessageSchema.ofKeys(topic, keySchema));
    }

    private MessagePart rawColumn(String option, String reference) {
        return MessagePart.raw(shape.schema(), shape.schema().resolve(option, reference));
    }
}
