package datax.connectors.format;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Values;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** When a change was made, as far as its message tells. */
public final class SourcePosition implements Serializable {
    public static final SourcePosition UNKNOWN = new SourcePosition();

    private final String[] numbers;
    private final String transaction;
    private final String step;

    /** The numbers grow from change to change, and the most significant comes first. Any may be empty. */
    public SourcePosition(String... numbers) {
        this(numbers, "", "");
    }

    private SourcePosition(String[] numbers, String transaction, String step) {
        this.numbers = numbers;
        this.transaction = transaction;
        this.step = step;
    }

    /** This position, with a number that grows only within one transaction. Transactions need not commit in the order of their ids. */
    public SourcePosition inTransaction(String id, String number) {
        return new SourcePosition(numbers, id, number);
    }

    /** Whether both positions are complete and equal. */
    public boolean isSameLogRecord(@Nullable SourcePosition other) {
        return other != null
                && numbers.length > 0
                && Arrays.equals(numbers, other.numbers)
                && !Arrays.asList(numbers).contains("");
    }

    /** Negative where this one is the earlier, positive where it is the later, and 0 where that cannot be told. */
    public int compareWith(SourcePosition other) {
        int order = 0;
        try {
            if (!transaction.isEmpty() && transaction.equals(other.transaction)) {
                order = Values.decimal(step).compareTo(Values.decimal(other.step));
            }
            for (int i = 0; order == 0 && i < Math.min(numbers.length, other.numbers.length); i++) {
                order = Values.decimal(numbers[i]).compareTo(Values.decimal(other.numbers[i]));
            }
            return order;
        } catch (BadValue e) {
            return 0;
        }
    }
}
