package com.alibaba.datax.common.element;

import org.jspecify.annotations.Nullable;

/** A decimal number. Despite the name, the raw data is its text, so no digit is lost. */
public class DoubleColumn extends Column {
    public DoubleColumn(@Nullable String digits) {
        super(digits, Type.DOUBLE, digits == null ? 0 : digits.length());
    }

    @Override
    public @Nullable String asString() {
        return (String) getRawData();
    }
}
