package datax.connectors.bridge;

import static java.util.Objects.requireNonNull;

import com.alibaba.datax.common.element.DateColumn;
import com.alibaba.datax.common.element.DateColumn.DateType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.FieldCalendar;
import datax.connectors.row.value.WallClock;
import java.util.Date;
import java.util.TimeZone;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A date column that keeps every field of its value. Only a stock writer knows whether it will take a time as text, which is
 * exact, or as epoch milliseconds. So the column itself refuses the second way where that would change its value.
 */
public final class WallClockColumn extends DateColumn implements Supplier<Object> {
    private static final ThreadLocal<FieldCalendar> HOST_CALENDAR =
            ThreadLocal.withInitial(() -> new FieldCalendar(TimeZone.getDefault()));

    private final WallClock value;
    private final @Nullable Integer keptDigits;

    /**
     * @param asDateTime whether even a date or a time shows as both, as all dates from txtfilereader do
     * @param keptDigits the digits of a second that the writer keeps, or null where it may change the value
     */
    WallClockColumn(WallClock value, boolean asDateTime, @Nullable Integer keptDigits) {
        super((Long) null);
        this.value = value;
        this.keptDigits = keptDigits;
        if (!asDateTime && value.kind() != Kind.TIMESTAMP) {
            setSubType(value.kind() == Kind.DATE ? DateType.DATE : DateType.TIME);
        }
        setByteSize(Long.BYTES);
    }

    /** A stock column that is not NULL holds a wall-clock time in the host's zone. */
    static WallClock valueOf(DateColumn stock) throws BadValue {
        DateType type = stock.getSubType();
        Kind kind = type == DateType.DATE ? Kind.DATE : type == DateType.TIME ? Kind.TIME : Kind.TIMESTAMP;
        return HOST_CALENDAR.get().wallClock((Long) requireNonNull(stock.getRawData()), kind);
    }

    @Override
    public Object get() {
        return value.pack();
    }

    @Override
    public Object getRawData() {
        return HOST_CALENDAR.get().epochMillis(value);
    }

    @Override
    public @Nullable Long asLong() {
        requireUncut();
        return super.asLong();
    }

    @Override
    public @Nullable Date asDate() {
        requireUncut();
        return super.asDate();
    }

    /** The host's own format where that says the same, and else the whole value. */
    @Override
    public @Nullable String asString() {
        return value.nano() == 0 && survivesEpochMillis() ? super.asString() : value.toString();
    }

    /** It throws no DataXException, which the stock writers would replace by a message of their own. */
    private void requireUncut() {
        if (keptDigits == null) {
            return;
        }
        boolean cut = value.fractionDigits() > keptDigits;
        if (cut || !survivesEpochMillis()) {
            throw new IllegalStateException(
                    "The writer would change the time " + value + ", since "
                            + (cut
                                    ? "it keeps only " + keptDigits + " digits after the second"
                                    : "that does not exist in the time zone "
                                            + TimeZone.getDefault().getID())
                            + ". To allow that, add \"allowCutTimes\": true to the reader. To keep the value, read the column as text.");
        }
    }

    private boolean survivesEpochMillis() {
        FieldCalendar calendar = HOST_CALENDAR.get();
        try {
            return calendar.wallClock(calendar.epochMillis(value), value.kind()).equals(value);
        } catch (BadValue e) {
            return false;
        }
    }
}
