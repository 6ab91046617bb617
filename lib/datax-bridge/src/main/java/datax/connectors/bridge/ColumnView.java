package datax.connectors.bridge;

import com.alibaba.datax.common.element.BoolColumn;
import com.alibaba.datax.common.element.BytesColumn;
import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.DoubleColumn;
import com.alibaba.datax.common.element.LongColumn;
import com.alibaba.datax.common.element.StringColumn;
import datax.connectors.row.Row;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import datax.connectors.row.value.WallClock;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.SourceInfo;
import java.io.Serializable;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** How a job's values look to DataX's own writers and transformers. */
final class ColumnView implements Serializable {
    static final ColumnView PLAIN =
            new ColumnView(SourceInfo.of(Schema.UNKNOWN), SinkInfo.of(""), JobZone.UTC, true, StockValueRules.NONE);

    private static final int MILLISECOND_DIGITS = 3;

    final JobZone zone;

    private final Kind[] kinds;
    private final boolean forStockWriter;
    final StockValueRules stockRules;

    /** The digits of a second that the writer keeps. Null where it may cut the rest. */
    private final @Nullable Integer keptDigits;

    ColumnView(SourceInfo source, SinkInfo sink, JobZone zone, boolean allowCutTimes, StockValueRules stockRules) {
        this.stockRules = stockRules;
        this.zone = zone;
        kinds = source.stockKinds().toArray(new Kind[0]);
        forStockWriter = sink.has(SinkInfo.Trait.STOCK);
        if (forStockWriter && !sink.target().equals(SinkInfo.NO_TARGET) && !allowCutTimes) {
            keptDigits = sink.has(SinkInfo.Trait.WHOLE_SECONDS) ? 0 : MILLISECOND_DIGITS;
        } else {
            keptDigits = null;
        }
    }

    /** Fails now, and not at the first row, where a stock writer would get times in a zone that cannot be used. */
    static void requireZoneForInstants(SourceInfo source, JobZone zone) {
        for (Field field : source.schema().fields()) {
            if (field.type().filter(type -> type.needsZoneFor(Kind.TIMESTAMP)).isPresent()) {
                zone.requireUsable();
            }
        }
    }

    boolean isForStockWriter() {
        return forStockWriter;
    }

    Column columnOf(Row row, int position) {
        Object value = row.get(position);
        Kind shown = position < kinds.length ? kinds[position] : Kind.STRING;
        if (value == null) {
            return nullOf(shown);
        }
        if (value instanceof NoValue) {
            return new NoValueColumn((NoValue) value);
        }
        switch (Values.kindOf(value)) {
            case STRING:
                return new FileTextColumn((String) value, row.origin().numberStyle(position));
            case BOOLEAN:
                return new BoolColumn((Boolean) value);
            case SHORT:
            case INT:
            case LONG:
                return value instanceof Long ? new LongColumn((Long) value) : new LongColumn((BigInteger) value);
            case DECIMAL:
            case FLOAT:
            case DOUBLE:
                return new DoubleColumn(Values.text(value));
            case DATE:
            case TIME:
            case TIMESTAMP:
                return new WallClockColumn((WallClock) value, shown == Kind.TIMESTAMP, keptDigits);
            case TIMESTAMPTZ:
                return new InstantColumn(value, zone);
            case BYTES:
                return new BytesColumn((byte[]) value);
        }
        throw new AssertionError(value);
    }

    private static Column nullOf(Kind kind) {
        if (kind.isNumber()) {
            return kind.isWholeNumber() ? new LongColumn((Long) null) : new DoubleColumn((String) null);
        } else if (kind.isDateOrTime()) {
            return new DateColumn((Long) null);
        } else if (kind == Kind.BOOLEAN) {
            return new BoolColumn((Boolean) null);
        }
        return kind == Kind.BYTES ? new BytesColumn(null) : new StringColumn(null);
    }
}
