package com.alibaba.datax.common.plugin;

import com.alibaba.datax.common.element.Record;
import org.jspecify.annotations.Nullable;

/** The writer's end of a channel. */
public interface RecordReceiver {
    /** Waits for the next record. Returns null once the reader has succeeded and all were taken. */
    @Nullable
    Record getFromReader();
}
