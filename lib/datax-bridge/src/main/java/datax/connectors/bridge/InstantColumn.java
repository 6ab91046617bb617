package datax.connectors.bridge;

import com.alibaba.datax.common.element.DateColumn;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Values;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An instant on its way to our writer. A transformer that looks at it sees the wall-clock time in the job's zone. */
public final class InstantColumn extends DateColumn implements Supplier<Object> {
    private final Object value;
    private final JobZone zone;

    InstantColumn(Object value, JobZone zone) {
        super((Long) null);
        this.value = value;
        this.zone = zone;
    }

    @Override
    public Object get() {
        return value;
    }

    @Override
    public Object getRawData() {
        return shown().getRawData();
    }

    @Override
    public @Nullable String asString() {
        return shown().asString();
    }

    private WallClockColumn shown() {
        try {
            return new WallClockColumn(Values.wallClock(value, zone), true, null);
        } catch (BadValue e) {
            throw new IllegalStateException(e.reason(), e);
        }
    }
}
