package datax.connectors.kafkareader;

import static java.util.Objects.requireNonNull;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.format.ChangeEvent;
import datax.connectors.format.Envelope;
import datax.connectors.format.Operation;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decides which of one task's change events count, and hands each to its table. */
final class ChangeEmitter {
    private static final String OTHER_TABLES = "message(s) of other tables";
    private static final Logger LOG = LoggerFactory.getLogger(ChangeEmitter.class);

    private final GroupRules rules;
    private final Truncates truncates;
    private final MessageDecoder messages;
    private final Envelope.Parser parser;
    private final TablePicks tables;
    private final MessageOutput output;
    private final JobZone zone;
    private final TableEmitter.@Nullable Shared shared;
    private final AtomicInteger trackedKeyCount = new AtomicInteger();
    /** By the position of the table within the group. */
    private final Map<Integer, TableEmitter> emitters = new HashMap<>();
    /** For each table that was dropped, the failure for the case that it gets rows again. */
    private final Map<String, ConnectorException> drops = new HashMap<>();
    /** Whether the targets may have rows from a run that read earlier messages. */
    private boolean resumes;
    /** The key of each partition's last message, where that was a delete. */
    private final Map<TopicPartition, byte[]> deletedKeys = new HashMap<>();

    /** The task reads so many {@code partitions}. */
    ChangeEmitter(GroupRules rules, MessageOutput output, JobZone zone, int partitions) {
        this.rules = rules;
        this.output = output;
        this.zone = zone;
        truncates = rules.truncates;
        messages = new MessageDecoder(rules.codec, rules.maxMessageBytes);
        parser = requireNonNull(rules.envelope).newParser();
        tables = rules.names.newPicks();
        shared = partitions > 1 ? new TableEmitter.Shared() : null;
    }

    /** For the message before a range, whose tombstone may be the first within it. */
    void recall(ConsumerRecord<byte[], byte[]> message) {
        resumes = true;
        try {
            rememberDelete(message, messages.eventOf(message, parser));
        } catch (BadValue e) {
            // The run whose range had it has reported it.
        }
    }

    void emit(ConsumerRecord<byte[], byte[]> message) {
        byte[] deletedKey = deletedKeys.isEmpty() ? null : deletedKeys.remove(partitionOf(message));
        try {
            ChangeEvent event = messages.eventOf(message, parser);
            rememberDelete(message, event);
            if (event == null) {
                emitTombstone(message, Arrays.equals(deletedKey, message.key()));
            } else if (isWanted(message, event)) {
                emitRows(message, event);
            }
        } catch (BadValue e) {
            rejectUnread(message, e);
        }
    }

    /** Ends the task. {@code secondPass} hands all its messages on once more, and runs only where that is needed. */
    void finish(Consumer<Consumer<ConsumerRecord<byte[], byte[]>>> secondPass) {
        Map<Integer, KeyMoves> moves = new HashMap<>();
        emitters.forEach(
                (position, emitter) -> emitter.crossingMoves().ifPresent(ofTable -> moves.put(position, ofTable)));
        if (!moves.isEmpty()) {
            LOG.info(
                    "Some messages change the key of a row."
                            + " The job reads the partitions once more, to apply the changes of the old keys in the right order.");
            secondPass.accept(message -> reorder(message, moves));
            moves.values().forEach(KeyMoves::rejectUndecided);
        }
    }

    private void reorder(ConsumerRecord<byte[], byte[]> message, Map<Integer, KeyMoves> moves) {
        try {
            ChangeEvent event = messages.eventOf(message, parser);
            if (event != null
                    && event.operation.hasRows()
                    && tables.admits(event.table)
                    && !truncates.undo(message, event)) {
                KeyMoves ofTable = moves.get(rules.names.positionOf(event.table));
                if (ofTable != null) {
                    ofTable.reorder(message, event);
                }
            }
        } catch (BadValue e) {
            // The first pass has reported it.
        }
    }

    private void rememberDelete(ConsumerRecord<byte[], byte[]> message, @Nullable ChangeEvent event) {
        if (event != null && event.operation == Operation.DELETE && message.key() != null) {
            deletedKeys.put(partitionOf(message), message.key());
        }
    }

    /** Counts the event if it is not. */
    private boolean isWanted(ConsumerRecord<byte[], byte[]> message, ChangeEvent event) throws BadValue {
        boolean truncate = event.operation == Operation.TRUNCATE;
        if (!event.operation.hasRows() && !truncate) {
            noteDrop(message, event);
            output.skip(event.operation == Operation.HEARTBEAT ? "heartbeat(s)" : "DDL statement(s)");
        } else if (!(truncate && event.table.isEmpty()) && !admits(event.table)) {
            output.skip(OTHER_TABLES);
        } else if (truncate && truncates.accepts(message)) {
            output.skip("accepted truncate(s)");
        } else if (rules.applied && isUndone(message, event)) {
            output.skip("message(s) before a truncate");
        } else if (truncate) {
            throw Truncates.refusal(message, event, rules.applied);
        } else {
            return true;
        }
        return false;
    }

    private void noteDrop(ConsumerRecord<byte[], byte[]> message, ChangeEvent event) throws BadValue {
        if (event.operation == Operation.DROP
                && rules.applied
                && hasHistory(event.table)
                && !truncates.accepts(message)
                && !isUndone(message, event)) {
            drops.put(event.table, Truncates.refusal(message, event, true));
        }
    }

    /** A truncate is never a bad record, which a job could skip. */
    private boolean isUndone(ConsumerRecord<byte[], byte[]> message, ChangeEvent event) throws BadValue {
        try {
            return truncates.undo(message, event);
        } catch (BadValue e) {
            if (!event.operation.hasRows()) {
                return false;
            }
            throw e;
        }
    }

    private boolean admits(String table) throws BadValue {
        rules.names.requireNamed(table);
        return tables.admits(table);
    }

    /** Whether the table's target may have rows. */
    private boolean hasHistory(String table) {
        TableEmitter emitter = emitters.get(rules.names.positionOf(table));
        return resumes || (emitter != null && emitter.hasRows());
    }

    private void emitRows(ConsumerRecord<byte[], byte[]> message, ChangeEvent event) throws BadValue {
        if (drops.containsKey(event.table)) {
            throw requireNonNull(drops.get(event.table));
        }
        emitterOf(event.table).emitRows(message, event);
    }

    private TableEmitter emitterOf(String table) throws BadValue {
        int position = rules.names.positionOf(table);
        if (position < 0) {
            throw new BadValue("no message in the job's range shows the columns of the table " + table);
        }
        return emitters.computeIfAbsent(
                position,
                unseen -> new TableEmitter(
                        rules.tables.get(position),
                        messages,
                        rules.outputOf(position, output),
                        zone,
                        shared,
                        trackedKeyCount));
    }

    /** A tombstone alone is all that compaction, or flattening, leaves of a delete. */
    private void emitTombstone(ConsumerRecord<byte[], byte[]> message, boolean followsItsDelete) {
        if (followsItsDelete || message.key() == null || rules.skipsTombstones) {
            output.skip(Tombstones.COUNTED_AS);
            return;
        }
        try {
            ChangeEvent delete = parser.parseTombstone(() -> messages.namedKeyOf(message));
            boolean named = delete != null && !delete.table.isEmpty();
            String table = named ? requireNonNull(delete).table : rules.names.onlyTableOf(message.topic(), tables);
            if (table == null) {
                throw new BadValue(
                        "the tombstone follows no delete, and does not show which table of the topic it belongs to");
            }
            if ((named || !rules.names.isOneTable()) && !tables.admits(table)) {
                output.skip(OTHER_TABLES);
            } else {
                emitterOf(table).emitTombstone(message, table);
            }
        } catch (BadValue e) {
            faultsOutput().reject(message, e.ofDelete(messages.describeKey(message)));
        }
    }

    private void rejectUnread(ConsumerRecord<byte[], byte[]> message, BadValue fault) {
        if (message.key() == null && messages.isTooLarge(message)) {
            throw ErrorCode.BAD_RECORD.error(
                    "Bad record at " + MessageOutput.placeOf(message) + ": " + fault.reason()
                            + ". The message may contain deletes, and the job could not report their keys, so it cannot be skipped. Raise maxMessageBytes.");
        }
        faultsOutput().reject(message, fault.ofPossibleDelete(messages.describeKeyOrContent(message)));
    }

    /** For a message that has not shown its table. */
    private MessageOutput faultsOutput() {
        return rules.names.isOneTable() ? rules.outputOf(0, output) : output;
    }

    private static TopicPartition partitionOf(ConsumerRecord<?, ?> message) {
        return new TopicPartition(message.topic(), message.partition());
    }
}
