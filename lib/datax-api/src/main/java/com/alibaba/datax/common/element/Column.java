package com.alibaba.datax.common.element;

import org.jspecify.annotations.Nullable;

/** One value of a record. NULL is a typed column with no raw data. */
public abstract class Column {
    public enum Type {
        BAD,
        NULL,
        INT,
        LONG,
        DOUBLE,
        STRING,
        BOOL,
        DATE,
        BYTES
    }

    // Not final: on ARM that would cost a memory barrier for each value of each row.
    private @Nullable Object rawData;
    private Type type;
    private int byteSize;

    public Column(@Nullable Object rawData, Type type, int byteSize) {
        this.rawData = rawData;
        this.type = type;
        this.byteSize = byteSize;
    }

    public @Nullable Object getRawData() {
        return rawData;
    }

    public Type getType() {
        return type;
    }

    public int getByteSize() {
        return byteSize;
    }

    public void setByteSize(int byteSize) {
        this.byteSize = byteSize;
    }

    public abstract @Nullable String asString();
}
