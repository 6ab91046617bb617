package com.alibaba.datax.common.element;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One row on its way from a reader to a writer. */
@SuppressWarnings("JavaLangClash") // DataX chose the name before Java had records.
public interface Record {
    void addColumn(Column column);

    void setColumn(int index, Column column);

    @Nullable
    Column getColumn(int index);

    int getColumnNumber();

    int getByteSize();

    /** What the record counts for in a channel. */
    int getMemorySize();

    @Nullable
    Map<String, String> getMeta();

    void setMeta(Map<String, String> meta);
}
