package datax.connectors.bridge;

import static java.util.stream.Collectors.toList;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.Record;
import datax.connectors.options.Json;
import datax.connectors.row.Row;
import datax.connectors.row.Utf8Fields;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.WallClock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A row in DataX's channel. Our writers take its values through {@link #get}. It makes columns only when a stock writer or
 * a transformer asks for one, and from then on those hold its values. It is public, like our columns, for the reflection of Groovy scripts.
 */
public class RowRecord implements Record, Supplier<@Nullable Object[]> {
    /** The places in the result of {@link #get}. */
    static final int VALUES = 0;

    static final int ORIGIN = 1;
    static final int POSITION = 2;
    static final int IS_DELETE = 3;

    /** Where there are such bounds, the values are the bytes of {@link Utf8Fields}. */
    static final int BOUNDS = 4;

    /** About what a value's objects take beside its data. */
    private static final int VALUE_OVERHEAD = 24;

    // Not final, for the same reason as the fields of Row.
    private Row row;
    private String[] origin;
    private ColumnView view;
    private long byteSize;
    private @Nullable List<@Nullable Column> columns;
    private @Nullable Map<String, String> meta;

    /** {@code origin} is the row's, in its {@link Portable} form. */
    RowRecord(Row row, String[] origin, ColumnView view) {
        this.row = row;
        this.origin = origin;
        this.view = view;
        byteSize = row.byteSize();
    }

    static RowRecord of(Row row) {
        return new RowRecord(row, Portable.packOrigin(row.origin()), ColumnView.PLAIN);
    }

    /** Hands the row over in its {@link Portable} form, once. Its values are null where the columns hold them. */
    @Override
    public @Nullable Object[] get() {
        Utf8Fields texts = columns == null ? row.undecoded() : null;
        if (texts != null) {
            return new Object[] {texts.bytes(), origin, row.position(), false, texts.bounds()};
        }
        @Nullable Object[] values = columns == null ? row.values() : null;
        for (int i = 0; values != null && i < values.length; i++) {
            if (values[i] instanceof WallClock || values[i] instanceof NoValue) {
                values[i] = Portable.pack(values[i]);
            }
        }
        return new Object[] {values, origin, row.position(), row.isDelete(), null};
    }

    @Override
    public @Nullable Column getColumn(int index) {

        return index >= 0 && index < getColumnNumber() ? columns().get(index) : null;
    }

    @Override
    public void setColumn(int index, Column column) {

        while (columns().size() <= index) {
            columns().add(null);
        }
        byteSize += sizeOf(column) - sizeOf(columns().set(index, column));
    }

    @Override
    public void addColumn(Column column) {
        setColumn(getColumnNumber(), column);
    }

    @Override
    public int getColumnNumber() {
        return columns == null ? row.size() : columns.size();
    }

    @Override
    public int getByteSize() {
        return (int) Math.min(byteSize, Integer.MAX_VALUE);
    }

    @Override
    public int getMemorySize() {

        return (int) Math.min(memorySize(), Integer.MAX_VALUE);
    }

    long memorySize() {
        return byteSize + (long) VALUE_OVERHEAD * getColumnNumber();
    }

    @Override
    public @Nullable Map<String, String> getMeta() {
        return meta;
    }

    @Override
    public void setMeta(Map<String, String> meta) {
        this.meta = meta;
    }

    /** Stock writers log a record that they cannot write. */
    @Override
    public String toString() {
        return Json.write(columns().stream()
                .map(column -> column == null ? null : column.asString())
                .collect(toList()));
    }

    private List<@Nullable Column> columns() {
        if (columns == null) {
            columns = new ArrayList<>(row.size());
            for (int i = 0; i < row.size(); i++) {
                columns.add(view.columnOf(row, i));
            }
        }
        return columns;
    }

    private static int sizeOf(@Nullable Column column) {
        return column == null ? 0 : column.getByteSize();
    }
}
