package datax.connectors.jdbc.write;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.function.LongSupplier;

/**
 * The changes that a task has collected for its next commit. Large batches save round trips, but their rows stay in
 * memory until they are committed. So a batch also ends at the task's share of the heap, whatever the options allow.
 */
final class ChangeBatch {
    /** A value is held in its row, ready to bind, and in the driver. */
    private static final int COPIES = 3;

    /** About what the objects of one copy take beside its data. */
    private static final int VALUE_OVERHEAD = 32;

    private static final int ROW_OVERHEAD = 128;

    /** A key is kept in two forms, and in two maps. */
    private static final int KEY_OVERHEAD = 320;

    private final IntSupplier maxRows;
    private final int maxBytes;
    private final LongSupplier maxMemory;
    private List<Change> changes = new ArrayList<>();
    private final Map<List<Object>, RowKey> keys = new HashMap<>();
    /** For each key whose last change is an update, the columns that it lacks. */
    private final Map<RowKey, BitSet> updates = new HashMap<>();

    private long bytes;
    private long memory;

    ChangeBatch(IntSupplier maxRows, int maxBytes, LongSupplier maxMemory) {
        this.maxRows = maxRows;
        this.maxBytes = maxBytes;
        this.maxMemory = maxMemory;
    }

    /**
     * Not if only the server can tell whether its key is one that the batch already has, such as 7 beside 007. Nor if it would
     * have to follow an update of other columns.
     */
    boolean accepts(Change change) {
        if (change.key.isNone()) {
            return true;
        }
        boolean fitsUpdates =
                change.absent == null || change.absent.equals(updates.getOrDefault(change.key, change.absent));
        return fitsUpdates && change.key.equals(keys.getOrDefault(change.key.looseForm, change.key));
    }

    void add(Change change) {
        changes.add(change);
        if (!change.key.isNone()) {
            keys.put(change.key.looseForm, change.key);
            if (change.absent == null) {
                updates.remove(change.key);
            } else {
                updates.put(change.key, change.absent);
            }
        }
        long size = change.row.byteSize();
        bytes += size;
        memory += memoryOf(change, size);
    }

    boolean isFull() {

        return changes.size() >= maxRows.getAsInt() || bytes >= maxBytes || memory >= maxMemory.getAsLong();
    }

    /** About what a change with so many bytes of data takes. */
    static long memoryOf(Change change, long bytes) {
        return ROW_OVERHEAD
                + (change.key.isNone() ? 0 : KEY_OVERHEAD)
                + COPIES * (bytes + (long) change.row.size() * VALUE_OVERHEAD);
    }

    /** Gives the changes, and starts the next batch. */
    List<Change> take() {
        List<Change> taken = changes;
        changes = new ArrayList<>();
        keys.clear();
        updates.clear();
        bytes = 0;
        memory = 0;
        return taken;
    }
}
