package datax.connectors.jdbc.type;

import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import java.util.List;

/** Shortens the longest columns of a new table's key until the key fits an index. Longer values are then bad records. */
public abstract class KeySizeLimit {
    /** Room for the columns that a staging table adds to the key. */
    private static final int RESERVED_BYTES = 10;

    private final int maxKeyBytes;

    protected KeySizeLimit(int maxKeyBytes) {
        this.maxKeyBytes = maxKeyBytes;
    }

    /** The most bytes that a value of the type takes in a key. */
    protected abstract int getMaxBytes(ColumnType type);

    /** The type with a length of at most {@code maxBytes}, or the same type if its length must not change. */
    protected abstract ColumnType shorten(ColumnType type, int maxBytes);

    public final List<TableColumn> apply(List<TableColumn> columns, List<String> key) {
        if (sumKeyBytes(columns, key) <= maxKeyBytes) {
            return columns;
        }
        int columnBytes = 0;
        for (int step = Integer.highestOneBit(maxKeyBytes); step > 0; step /= 2) {
            if (sumKeyBytes(shortenKey(columns, key, columnBytes + step), key) <= maxKeyBytes - RESERVED_BYTES) {
                columnBytes += step;
            }
        }
        return columnBytes == 0 ? columns : shortenKey(columns, key, columnBytes);
    }

    private List<TableColumn> shortenKey(List<TableColumn> columns, List<String> key, int columnBytes) {
        return columns.stream()
                .map(column -> key.contains(column.name()) && getMaxBytes(column.type()) > columnBytes
                        ? column.withType(shorten(column.type(), columnBytes))
                        : column)
                .collect(toList());
    }

    private long sumKeyBytes(List<TableColumn> columns, List<String> key) {
        return columns.stream()
                .filter(column -> key.contains(column.name()))
                .mapToLong(column -> getMaxBytes(column.type()))
                .sum();
    }
}
