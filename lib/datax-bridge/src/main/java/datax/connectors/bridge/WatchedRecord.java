package datax.connectors.bridge;

import com.alibaba.datax.common.element.Column;
import datax.connectors.row.Row;
import datax.connectors.row.value.NoValue;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A delete, or a row with absent values, on its way through transformers, which know of neither. It sees whether they
 * base anything on a value that is unknown: one that is absent, or that a delete does not share with its row.
 * Any other row is wrapped only to be checked after the transformers.
 */
public final class WatchedRecord extends RowRecord {
    private final Row row;
    private final Set<Integer> unshared;
    private final boolean scripted;
    private boolean readUnknown;
    private boolean readUnknownLast;
    private boolean changedByUnknown;
    private boolean passed;

    WatchedRecord(Row row, String[] origin, ColumnView view, Set<Integer> unshared, Transformers transformers) {
        super(row, origin, view);
        this.row = row;
        this.unshared = unshared;
        scripted = transformers == Transformers.CUSTOM;
    }

    @Override
    public @Nullable Column getColumn(int index) {
        Column column = super.getColumn(index);
        readUnknownLast = isAbsent(column) || (row.isDelete() && unshared.contains(index));
        readUnknown |= readUnknownLast;
        return column;
    }

    /** What is made of an unknown value, such as a mask, is unknown too. */
    @Override
    public void setColumn(int index, Column column) {
        Column old = super.getColumn(index);
        if (!(scripted ? readUnknown : readUnknownLast) || (row.isDelete() && unshared.contains(index))) {
            super.setColumn(index, column);
        } else if (old == null || isAbsent(old)) {
            super.setColumn(index, new NoValueColumn(NoValue.ABSENT));
        } else {
            changedByUnknown = true;
        }
    }

    /** DataX measures the record that comes out of its transformers, and no other. */
    @Override
    public int getMemorySize() {
        passed = true;
        return super.getMemorySize();
    }

    /** Whether the transformers have returned this record, rather than null or a new one. */
    boolean hasPassed() {
        return passed;
    }

    /** What has gone wrong, once the transformers have run. */
    Optional<String> harm() {
        if (changedByUnknown) {
            return Optional.of(
                    "a script changed one of its values after it had read a column outside its key. Let the script change the key first");
        }
        if (passed) {
            return Optional.empty();
        }
        if (scripted) {
            return Optional.of(
                    "it was dropped, or a new record was made in its place. In a job with a script, let every transformer return the record that it gets");
        }
        // A filter on the key has dropped that row's other changes too.
        return readUnknownLast
                ? Optional.of("a filter dropped it by a column outside its key. Filter by the key only")
                : Optional.empty();
    }

    private static boolean isAbsent(@Nullable Column column) {
        return column instanceof NoValueColumn && ((NoValueColumn) column).value == NoValue.ABSENT;
    }
}
