package datax.connectors.kafkareader;

import datax.connectors.error.ErrorCode;
import datax.connectors.format.ChangeEvent;
import datax.connectors.format.Operation;
import datax.connectors.format.RowChange;
import datax.connectors.row.RowKind;
import datax.connectors.row.value.BadValue;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Puts right what updates of a key leave out of order. A producer that chooses the partition by key sends such an update with the
 * new key, so its delete of the old key may overtake that key's other changes, or fall behind them. A second pass over the
 * messages deletes each such key once more, and then repeats the changes that the source made to it later.
 */
final class KeyMoves {
    private static final int MAX_MOVES = 100_000;

    private final ChangeDecoder decoder;
    private final MessageOutput output;
    private final Map<List<String>, OldKey> oldKeys = new LinkedHashMap<>();
    private final Set<TopicPartition> partitions = new HashSet<>();
    private final AtomicInteger movesOfTask;
    private final KeyUpdates mode;
    private boolean overflowed;

    /** The tables of a task share the limit on moves. */
    KeyMoves(ChangeDecoder decoder, MessageOutput output, AtomicInteger movesOfTask, KeyUpdates mode) {
        this.mode = mode;
        this.movesOfTask = movesOfTask;
        this.decoder = decoder;
        this.output = output;
    }

    /** For each message with rows that the job takes. */
    void notePartition(TopicPartition partition) {
        partitions.add(partition);
    }

    void add(List<String> oldKey, ChangePlace place) {
        overflowed = overflowed || movesOfTask.incrementAndGet() > MAX_MOVES;
        if (!overflowed) {
            oldKeys.computeIfAbsent(oldKey, key -> new OldKey()).add(place);
        }
    }

    boolean mayHaveCrossedPartitions() {
        if (partitions.size() > 1 && overflowed) {
            throw ErrorCode.REFUSED.error("The messages update more than " + MAX_MOVES
                    + " keys across several partitions, which is the limit for one run."
                    + " Read them in several runs, each with a later time in end.");
        }
        return partitions.size() > 1 && !oldKeys.isEmpty();
    }

    void reorder(ConsumerRecord<byte[], byte[]> message, ChangeEvent event) {
        for (int i = 0; i < event.rows.size(); i++) {
            try {
                reorder(message, event, i);
            } catch (BadValue e) {
                // The first pass has reported it.
            }
        }
    }

    /** For the end of the second pass. */
    void rejectUndecided() {
        oldKeys.values().stream()
                .map(key -> key.rejection)
                .filter(Objects::nonNull)
                .forEach(Runnable::run);
    }

    private void reorder(ConsumerRecord<byte[], byte[]> message, ChangeEvent event, int index) throws BadValue {
        RowChange change = event.rows.get(index);
        @Nullable Object[] delete = decoder.deleted(message, event.table, change);
        OldKey key = oldKeys.get(decoder.identityOf(delete));
        ChangePlace place = new ChangePlace(message, index, event);
        if (key == null || key.moves.stream().allMatch(place::sharesPartitionWith)) {
            return;
        }
        int order = key.moves.stream().mapToInt(place::compareWith).min().orElse(0);
        // A key that has moved away can only come back with a new row.
        boolean returns = order >= 0 && (event.operation == Operation.INSERT || decoder.movesKey(change));
        if (order < 0 && mayBeDuplicate(key, place, change)) {
            returns = true;
            BadValue error = KeyUpdates.createAmbiguityError().ofPossibleDelete(decoder.describeKey(delete));
            key.rejection =
                    mode == KeyUpdates.DETECT ? () -> output.reject(message, index, event.rows.size(), error) : null;
        } else if (returns && order == 0) {
            BadValue fault = new BadValue(
                            "the row is added at the same time as a message in another partition changes its key, so their order is not known. The row is kept")
                    .ofPossibleDelete(decoder.describeKey(delete));
            key.rejection = () -> output.reject(message, index, event.rows.size(), fault);
        } else if (returns || event.operation == Operation.DELETE || (order > 0 && key.hasReturned)) {
            // Whatever the order was, the key is now as this change leaves it.
            key.rejection = null;
        }
        key.hasReturned |= returns;
        replayChange(message, event, change, key, delete);
    }

    private void replayChange(
            ConsumerRecord<byte[], byte[]> message,
            ChangeEvent event,
            RowChange change,
            OldKey key,
            @Nullable Object[] delete)
            throws BadValue {
        if (!key.isDeleted || (key.hasReturned && event.operation == Operation.DELETE)) {
            output.send(message, RowKind.DELETE, delete);
            key.isDeleted = true;
        }
        if (key.hasReturned && event.operation != Operation.DELETE) {
            output.send(message, RowKind.UPSERT, decoder.written(message, event.operation, event.table, change));
        }
    }

    /** Whether the change updates a row to the key in a transaction that also updates a row from it. See {@link DuplicateKeyTracker}. */
    private boolean mayBeDuplicate(OldKey key, ChangePlace place, RowChange change) throws BadValue {
        return mode != KeyUpdates.SEQUENTIAL
                && key.moves.stream()
                        .noneMatch(move -> place.compareWith(move) < 0 && !place.sharesTransactionWith(move))
                && decoder.movesKey(change);
    }

    private static final class OldKey {
        /** The last move in each partition. */
        final List<ChangePlace> moves = new ArrayList<>(1);

        boolean isDeleted;
        boolean hasReturned;

        /** For a change whose order is not known, unless a later one makes that irrelevant. */
        @Nullable
        Runnable rejection;

        void add(ChangePlace move) {
            moves.removeIf(move::sharesPartitionWith);
            moves.add(move);
        }
    }
}
