package datax.connectors.kafkareader;

import datax.connectors.error.ErrorCode;
import datax.connectors.format.ChangeEvent;
import datax.connectors.format.Operation;
import datax.connectors.format.RowChange;
import datax.connectors.format.SourcePosition;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the key updates of the current transaction, for one table and partition. {@code SET id = id + 1} is logged as 1 to 2, then
 * 2 to 3, so two rows temporarily have the key 2. Deleting the old key of the second update would delete the row of the first.
 */
final class DuplicateKeyTracker {
    private static final int MAX_KEYS = 200_000;

    /** Debezium sends a key update as a delete and an insert. The insert has this header. */
    private static final String OLD_KEY_HEADER = "__debezium.oldkey";

    private final ChangeDecoder decoder;
    private final KeyUpdates mode;
    private final AtomicInteger taskKeyCount;
    private Map<List<String>, KeyState> states = new HashMap<>();
    private @Nullable String transactionId;
    private @Nullable SourcePosition lastDeletePosition;

    /** All trackers of a task share {@code taskKeyCount}, and so one limit. */
    DuplicateKeyTracker(ChangeDecoder decoder, KeyUpdates mode, AtomicInteger taskKeyCount) {
        this.decoder = decoder;
        this.mode = mode;
        this.taskKeyCount = taskKeyCount;
    }

    /** Call it first for each event. */
    void startEvent(ChangeEvent event) {
        if (!Objects.equals(transactionId, event.transactionId)) {
            transactionId = event.transactionId;
            lastDeletePosition = null;
            if (!states.isEmpty()) {
                taskKeyCount.addAndGet(-states.size());
                states = new HashMap<>();
            }
        }
    }

    /** Records an insert or an update. {@code row} is its output row. */
    void recordUpsert(ConsumerRecord<?, ?> message, ChangeEvent event, RowChange change, @Nullable Object[] row)
            throws BadValue {
        // If the header was dropped, the delete and the insert still share one log position.
        boolean isKeyUpdate = event.operation == Operation.INSERT
                ? event.position.isSameLogRecord(lastDeletePosition)
                        || message.headers().lastHeader(OLD_KEY_HEADER) != null
                : decoder.movesKey(change);
        lastDeletePosition = null;
        if (!isKeyUpdate && states.isEmpty()) {
            return;
        }
        List<String> key = decoder.identityOf(row);
        KeyState previous = removeState(key);
        if (previous == KeyState.VACANT) {
            return;
        }
        if (isKeyUpdate && previous == null) {
            putState(key, new KeyState(computeHashes(decoder.getNewValues(change))));
        } else if (previous != null) {
            putState(key, KeyState.UNKNOWN_VALUES);
        }
    }

    /** Records a delete, or the old key of an update. Returns false if the key still has another row, and must not be deleted. */
    boolean recordRemoval(ChangeEvent event, RowChange change, @Nullable Object[] row) throws BadValue {
        boolean isDelete = event.operation == Operation.DELETE;
        lastDeletePosition = isDelete ? event.position : null;
        if (isDelete && states.isEmpty()) {
            return true;
        }
        List<String> key = decoder.identityOf(row);
        KeyState state = removeState(key);
        if (state == null || state == KeyState.VACANT) {
            if (!isDelete) {
                putState(key, KeyState.VACANT);
            }
            return true;
        }
        // A delete from PostgreSQL may have default values in place of those that were not logged.
        if (mode == KeyUpdates.SIMULTANEOUS || (!isDelete && state.differsFrom(decoder.getOldValues(change)))) {
            return false;
        }
        throw KeyUpdates.createAmbiguityError();
    }

    private @Nullable KeyState removeState(List<String> key) {
        KeyState state = states.remove(key);
        if (state != null) {
            taskKeyCount.decrementAndGet();
        }
        return state;
    }

    private void putState(List<String> key, KeyState state) {
        if (taskKeyCount.incrementAndGet() > MAX_KEYS) {
            throw ErrorCode.REFUSED.error(
                    "keyUpdates: the key updates of one transaction involve more than " + MAX_KEYS
                            + " keys, which is the limit for detecting temporary duplicates."
                            + " If no row was updated to a key that another row still had, set \"keyUpdates\": \"sequential\".");
        }
        states.put(key, state);
    }

    private static int[] computeHashes(@Nullable Object[] values) {
        return Arrays.stream(values).mapToInt(DuplicateKeyTracker::computeHash).toArray();
    }

    /** Returns 0 if there is no value. */
    private static int computeHash(@Nullable Object value) {
        return value == null || value instanceof NoValue
                ? 0
                : Values.text(value).hashCode();
    }

    /** A key that the transaction has vacated, or has updated a row to. */
    private static final class KeyState {
        static final KeyState VACANT = new KeyState(new int[0]);
        static final KeyState UNKNOWN_VALUES = new KeyState(new int[0]);

        /** The hashes of that row's values. */
        private final int[] hashes;

        KeyState(int[] hashes) {
            this.hashes = hashes;
        }

        /** Whether {@code oldValues} certainly belong to another row. A NULL may be a value that was not captured. */
        boolean differsFrom(@Nullable Object[] oldValues) {
            for (int i = 0; i < hashes.length; i++) {
                int hash = computeHash(oldValues[i]);
                if (hash != 0 && hashes[i] != 0 && hash != hashes[i]) {
                    return true;
                }
            }
            return false;
        }
    }
}
