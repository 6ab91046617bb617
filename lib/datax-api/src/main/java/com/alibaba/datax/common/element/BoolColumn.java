package com.alibaba.datax.common.element;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** True or false. The raw data is a {@link Boolean}. */
public class BoolColumn extends Column {
    public BoolColumn(@Nullable Boolean value) {
        super(value, Type.BOOL, 1);
    }

    @Override
    public @Nullable String asString() {
        return Objects.toString(getRawData(), null);
    }
}
