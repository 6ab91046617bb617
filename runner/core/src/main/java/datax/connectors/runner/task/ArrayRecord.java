package datax.connectors.runner.task;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.Record;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A record that belongs to one thread at a time. */
final class ArrayRecord implements Record {
    private @Nullable Column[] columns;
    private int count;
    private int byteSize;
    private @Nullable Map<String, String> meta;

    ArrayRecord(int expectedColumns) {
        columns = new Column[expectedColumns];
    }

    @Override
    public void addColumn(Column column) {
        setColumn(count, column);
    }

    @Override
    public void setColumn(int index, Column column) {
        if (index >= columns.length) {
            columns = Arrays.copyOf(columns, 2 * index + 8);
        }
        byteSize += sizeOf(column) - sizeOf(columns[index]);
        columns[index] = column;
        count = Math.max(count, index + 1);
    }

    private static int sizeOf(@Nullable Column column) {
        return column == null ? 0 : column.getByteSize();
    }

    @Override
    public @Nullable Column getColumn(int index) {
        return index >= 0 && index < count ? columns[index] : null;
    }

    @Override
    public int getColumnNumber() {
        return count;
    }

    @Override
    public int getByteSize() {
        return byteSize;
    }

    @Override
    public int getMemorySize() {
        return byteSize;
    }

    @Override
    public @Nullable Map<String, String> getMeta() {
        return meta;
    }

    @Override
    public void setMeta(Map<String, String> meta) {
        this.meta = meta;
    }
}
