package datax.connectors.bridge;

import static java.util.Objects.requireNonNull;

import com.alibaba.datax.common.element.StringColumn;
import datax.connectors.row.value.NoValue;
import java.util.function.Supplier;

/** NULL to a stock plugin, and an absent value or the empty date to ours. */
public final class NoValueColumn extends StringColumn implements Supplier<Object> {
    final NoValue value;

    NoValueColumn(NoValue value) {
        super(null);
        this.value = value;
    }

    @Override
    public Object get() {
        return requireNonNull(Portable.pack(value));
    }
}
