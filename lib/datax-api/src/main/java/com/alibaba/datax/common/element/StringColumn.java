package com.alibaba.datax.common.element;

import org.jspecify.annotations.Nullable;

/** Text. The raw data is a {@link String}. */
public class StringColumn extends Column {
    public StringColumn(@Nullable String value) {
        super(value, Type.STRING, value == null ? 0 : value.length());
    }

    @Override
    public @Nullable String asString() {
        return (String) getRawData();
    }
}
