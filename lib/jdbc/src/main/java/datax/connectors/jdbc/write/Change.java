package datax.connectors.jdbc.write;

import datax.connectors.row.Row;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A row whose values are checked and ready to bind. */
final class Change {
    /** The statements of a batch, in the order in which they run. */
    enum Action {
        DELETE,
        /** Writes all the job's columns. */
        WRITE,
        /** Writes those that are not absent. */
        UPDATE
    }

    final Row row;
    final @Nullable Object[] values;
    final RowKey key;

    /** The written columns whose values the table is to keep. Null where there are none. */
    final @Nullable BitSet absent;

    Change(Row row, @Nullable Object[] values, RowKey key, @Nullable BitSet absent) {
        this.row = row;
        this.values = values;
        this.key = key;
        this.absent = absent;
    }

    Action action() {
        if (row.isDelete()) {
            return Action.DELETE;
        }
        return absent == null ? Action.WRITE : Action.UPDATE;
    }

    /** This change with other values for the same columns. */
    Change withValues(@Nullable Object[] otherValues) {
        return new Change(row, otherValues, key, absent);
    }

    /** The one change that has the effect of this one followed by {@code next}, which has the same key. */
    Change mergeWith(Change next) {
        if (next.absent == null) {
            return next;
        }
        if (row.isDelete()) {
            return this;
        }
        @Nullable Object[] merged = values.clone();
        for (int i = next.absent.nextClearBit(0); i < merged.length; i = next.absent.nextClearBit(i + 1)) {
            merged[i] = next.values[i];
        }
        BitSet stillAbsent = (BitSet) next.absent.clone();
        stillAbsent.and(absent == null ? new BitSet() : absent);
        return new Change(next.row, merged, key, stillAbsent.isEmpty() ? null : stillAbsent);
    }

    boolean isAbsent(int columnIndex) {
        return absent != null && absent.get(columnIndex);
    }
}
