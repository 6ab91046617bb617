package com.alibaba.datax.common.element;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Binary data. The raw data is a {@code byte[]}. */
public class BytesColumn extends Column {
    public BytesColumn(byte @Nullable [] value) {
        super(value, Type.BYTES, value == null ? 0 : value.length);
    }

    @Override
    public @Nullable String asString() {
        byte[] bytes = (byte[]) getRawData();
        return bytes == null ? null : new String(bytes, UTF_8);
    }
}
