package datax.connectors.kafkareader;

import static java.util.Objects.requireNonNull;

import datax.connectors.format.FieldPath;
import datax.connectors.format.Projection;
import datax.connectors.format.Struct;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** The first and the last messages of a job, where they are no change events. */
final class MessageSample implements Sample {
    private final KafkaReaderConfig config;
    private MessageDecoder messages;
    private final FieldSample fields;

    /** The rows before they are exploded, until one has shown the list. */
    private final FieldSample outerFields;

    private final EnvelopeCheck envelopes;
    private final Set<List<String>> keys = new HashSet<>();
    private final Set<Integer> textWidths = new HashSet<>();
    private int readable;
    private @Nullable ConsumerRecord<byte[], byte[]> example;
    private @Nullable Struct exampleRow;
    private @Nullable String firstFault;
    private @Nullable String firstTombstone;

    MessageSample(KafkaReaderConfig config) {
        this.config = config;
        messages = new MessageDecoder(config.codec, config.maxMessageBytes);
        fields = new FieldSample(config.format.hasTypes(), config.pickedNames(), config.explode);
        outerFields = new FieldSample(
                false,
                config.explode == null ? Collections.emptyList() : Collections.singletonList(config.explode.toString()),
                null);
        envelopes = new EnvelopeCheck(config);
    }

    @Override
    public void take(RangeScan scan, SampleWindows windows) {
        scan.sample(Arrays.asList(windows.heads, windows.tails), this::add);
        // A run with nothing new, or with only tombstones, has the columns of the one before.
        if (readable == 0) {
            scan.sample(Collections.singletonList(windows.before), message -> add(message, false));
        }
    }

    @Override
    public void add(ConsumerRecord<byte[], byte[]> message) {
        add(message, true);
    }

    @Override
    public FieldSample fields() {
        return fields;
    }

    @Override
    public List<String> keyNames() {
        return keys.size() == 1 ? keys.iterator().next() : Collections.emptyList();
    }

    @Override
    public Optional<String> whyUnreadable() {
        return readable > 0 ? Optional.empty() : Optional.ofNullable(firstFault);
    }

    @Override
    public Optional<String> objection() {
        ProjectionCheck check = new ProjectionCheck(config.fieldPicks(), config.format);
        if (!config.format.hasNames()) {
            return readable > 1 && textWidths.size() == 1
                    ? check.objectionToText(requireNonNull(exampleRow))
                    : Optional.empty();
        }
        if (config.explode != null && outerFields.hasRows() && !showsList(config.explode)) {
            return Optional.of("explode: no sampled message has a field " + config.explode
                    + ", so the job would give no rows. The messages have "
                    + ProjectionCheck.some(outerFields.knownPaths()) + ".");
        }
        Optional<String> lostOperation = envelopes.objection(fields);
        return lostOperation.isPresent()
                ? lostOperation
                : check.objection(fields, true).map(objection -> objection + envelopes.hint());
    }

    @Override
    public void releaseBuffers(long maxBytes) {
        // A decoder references the last message that it has parsed.
        messages = new MessageDecoder(config.codec, config.maxMessageBytes);
        if (example != null && example.serializedValueSize() > maxBytes) {
            example = null;
            exampleRow = null;
        }
    }

    /** Empty unless the messages are change events, and then it names the format for them. */
    String hint() {
        return envelopes.hint();
    }

    /** The first message that could be read, unless {@link #releaseBuffers} has dropped it. */
    Optional<ConsumerRecord<byte[], byte[]>> example() {
        return Optional.ofNullable(example);
    }

    /** The first row of the {@link #example}. */
    Struct exampleRow() {
        return requireNonNull(exampleRow);
    }

    /** The place of a tombstone within the ranges. */
    Optional<String> tombstone() {
        return Optional.ofNullable(firstTombstone);
    }

    private void add(ConsumerRecord<byte[], byte[]> message, boolean inRange) {
        try {
            messages.checkSize(message);
            addKey(message);
            List<Struct> rows = messages.rowsOf(message);
            if (rows == null) {
                if (inRange && firstTombstone == null && message.key() != null) {
                    firstTombstone = MessageOutput.placeOf(message);
                }
                throw new BadValue("it is a tombstone, which has no fields");
            }
            for (Struct row : rows) {
                addOuter(message, row);
            }
        } catch (BadValue e) {
            firstFault = firstFault == null ? MessageOutput.placeOf(message) + ": " + e.reason() : firstFault;
        }
    }

    private void addKey(ConsumerRecord<byte[], byte[]> message) {
        try {
            Struct key = messages.namedKeyOf(message);
            keys.add(
                    key == null
                            ? Collections.emptyList()
                            : Schema.of(key.fields()).names());
        } catch (BadValue e) {
            // A damaged key tells nothing of the others.
        }
    }

    private void addOuter(ConsumerRecord<byte[], byte[]> message, Struct outer) throws BadValue {
        envelopes.add(outer);
        if (config.explode == null) {
            addRow(message, outer);
            return;
        }
        if (!showsList(config.explode)) {
            outerFields.add(outer);
        }
        for (Struct row : outer.explode(config.explode)) {
            addRow(message, row);
        }
    }

    private boolean showsList(FieldPath list) {
        return outerFields.field(list.toString()).isPresent();
    }

    private void addRow(ConsumerRecord<byte[], byte[]> message, Struct row) throws BadValue {
        if (!config.format.hasNames()) {
            textWidths.add(row.read(Projection.all(Collections.emptyList())).length);
        } else if (fields.add(row).isEmpty()) {
            return;
        }
        if (readable++ == 0) {
            example = message;
            exampleRow = row;
        }
    }
}
