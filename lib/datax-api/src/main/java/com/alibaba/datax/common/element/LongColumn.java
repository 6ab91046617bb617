package com.alibaba.datax.common.element;

import java.math.BigInteger;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An integer of any size. The raw data is a {@link BigInteger}. */
public class LongColumn extends Column {
    public LongColumn(@Nullable Long value) {
        this(value == null ? null : BigInteger.valueOf(value));
    }

    public LongColumn(@Nullable BigInteger value) {
        super(value, Type.LONG, value == null ? 0 : Long.BYTES);
    }

    @Override
    public @Nullable String asString() {
        return Objects.toString(getRawData(), null);
    }
}
