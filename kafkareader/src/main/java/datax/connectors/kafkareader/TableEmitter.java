package datax.connectors.kafkareader;

import static java.util.Objects.requireNonNull;

import datax.connectors.format.ChangeEvent;
import datax.connectors.format.Operation;
import datax.connectors.format.RowChange;
import datax.connectors.row.RowKind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Sends one task's changes of one table on as upserts, deletes or bad records. */
final class TableEmitter {
    private final MessageDecoder messages;
    private final ChangeDecoder decoder;
    private final MessageOutput output;
    private final RowKind deleteKind;
    private final @Nullable KeyMoves moves;
    private final @Nullable ChangeOrder order;
    private final KeyUpdates keyUpdates;
    private final AtomicInteger trackedKeyCount;
    private final Map<TopicPartition, DuplicateKeyTracker> trackers = new HashMap<>();
    private boolean hasRows;

    /** {@code shared} is null for a task that reads one partition, where nothing can be out of order. */
    TableEmitter(
            DecodingRules decoding,
            MessageDecoder messages,
            MessageOutput output,
            JobZone zone,
            @Nullable Shared shared,
            AtomicInteger trackedKeyCount) {
        ChangeRules rules = requireNonNull(decoding.changes);
        this.messages = messages;
        this.output = output;
        this.trackedKeyCount = trackedKeyCount;
        keyUpdates = rules.keyUpdates;
        decoder = new ChangeDecoder(rules, decoding.layout, new RowDecoder(decoding, messages, zone));
        deleteKind = rules.applied ? RowKind.DELETE : RowKind.UPSERT;
        order = shared == null ? null : new ChangeOrder(rules, decoding.layout, shared.keys);
        moves = shared != null && rules.movesKeys() ? new KeyMoves(decoder, output, shared.moves, keyUpdates) : null;
    }

    boolean hasRows() {
        return hasRows;
    }

    void emitRows(ConsumerRecord<byte[], byte[]> message, ChangeEvent event) {
        hasRows = true;
        if (moves != null) {
            moves.notePartition(new TopicPartition(message.topic(), message.partition()));
        }
        DuplicateKeyTracker tracker = findTracker(message, event);
        for (int i = 0; i < event.rows.size(); i++) {
            RowChange change = event.rows.get(i);
            try {
                boolean moved = decoder.movesKey(change);
                if (moved || event.operation == Operation.DELETE) {
                    emitDelete(message, event, i, tracker);
                }
                if (event.operation != Operation.DELETE) {
                    @Nullable
                    Object[] row =
                            decoder.written(message, moved ? Operation.INSERT : event.operation, event.table, change);
                    checkOrder(message, event, row);
                    if (tracker != null) {
                        tracker.recordUpsert(message, event, change, row);
                    }
                    output.send(message, RowKind.UPSERT, row);
                }
            } catch (BadValue e) {
                output.reject(message, i, event.rows.size(), e);
            }
        }
    }

    void emitTombstone(ConsumerRecord<byte[], byte[]> message, String table) {
        try {
            output.send(message, deleteKind, decoder.tombstone(message, table));
        } catch (BadValue e) {
            output.reject(message, e.ofDelete(messages.describeKey(message)));
        }
    }

    /** The updates of keys that a second pass must put in order, if there are any. */
    Optional<KeyMoves> crossingMoves() {
        return Optional.ofNullable(moves).filter(KeyMoves::mayHaveCrossedPartitions);
    }

    /** Returns null if the event cannot be part of a transaction with temporary duplicate keys. */
    private @Nullable DuplicateKeyTracker findTracker(ConsumerRecord<byte[], byte[]> message, ChangeEvent event) {
        if (event.transactionId == null || keyUpdates == KeyUpdates.SEQUENTIAL) {
            return null;
        }
        DuplicateKeyTracker tracker = trackers.computeIfAbsent(
                new TopicPartition(message.topic(), message.partition()),
                partition -> new DuplicateKeyTracker(decoder, keyUpdates, trackedKeyCount));
        tracker.startEvent(event);
        return tracker;
    }

    private void emitDelete(
            ConsumerRecord<byte[], byte[]> message,
            ChangeEvent event,
            int index,
            @Nullable DuplicateKeyTracker tracker) {
        RowChange change = event.rows.get(index);
        boolean moved = event.operation != Operation.DELETE;
        try {
            @Nullable
            Object[] row = moved
                    ? decoder.movedFrom(message, event.table, change)
                    : decoder.deleted(message, event.table, change);
            if (tracker != null && !tracker.recordRemoval(event, change, row)) {
                return;
            }
            if (!moved) {
                checkOrder(message, event, row);
            } else if (moves != null) {
                moves.add(decoder.identityOf(row), new ChangePlace(message, index, event));
            }
            output.send(message, deleteKind, row);
        } catch (BadValue e) {
            String key = decoder.describeDeletedKey(change);
            output.reject(
                    message,
                    index,
                    event.rows.size(),
                    e.ofDelete(key.isEmpty() ? messages.describeKeyOrContent(message) : key));
        }
    }

    private void checkOrder(ConsumerRecord<byte[], byte[]> message, ChangeEvent event, @Nullable Object[] row) {
        if (order != null) {
            order.check(message, event.table, row);
        }
    }

    /** What the tables of one task have in common, so that its memory does not grow with their number. */
    static final class Shared {
        private final KeyPartitions keys = new KeyPartitions();
        private final AtomicInteger moves = new AtomicInteger();
    }
}
