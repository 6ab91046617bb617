package datax.connectors.format;

import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What one message says has happened to a table. */
public final class ChangeEvent {

    public final Operation operation;

    /** With its database and its schema, as in {@code shop.public.orders}. Empty where the message does not say. */
    public final String table;

    public final List<RowChange> rows;

    public final SourcePosition position;

    /**
     * Identifies the transaction, within which two rows may temporarily have the same key. Null if the source checks keys after each
     * row, as MySQL does, or if the message does not identify its transaction.
     */
    public final @Nullable String transactionId;

    public ChangeEvent(Operation operation, String table, SourcePosition position, List<RowChange> rows) {
        this(operation, table, position, rows, null);
    }

    private ChangeEvent(
            Operation operation,
            String table,
            SourcePosition position,
            List<RowChange> rows,
            @Nullable String transactionId) {
        this.transactionId = transactionId;
        this.operation = operation;
        this.table = table;
        this.position = position;
        this.rows = rows;
    }

    public ChangeEvent(Operation operation, String table, SourcePosition position, RowChange... rows) {
        this(operation, table, position, Arrays.asList(rows));
    }

    public ChangeEvent withTransactionId(String id) {
        return new ChangeEvent(operation, table, position, rows, id);
    }

    /** The parts of a table's name that a message has, joined by dots. Empty without the last. */
    public static String tableName(String... parts) {
        StringJoiner name = new StringJoiner(".");
        for (String part : parts) {
            if (!part.isEmpty()) {
                name.add(part);
            }
        }
        return parts[parts.length - 1].isEmpty() ? "" : name.toString();
    }
}
