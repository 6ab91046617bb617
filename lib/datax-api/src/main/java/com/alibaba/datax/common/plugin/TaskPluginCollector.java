package com.alibaba.datax.common.plugin;

import com.alibaba.datax.common.element.Record;
import org.jspecify.annotations.Nullable;

/** Counts the records that a task drops. */
public abstract class TaskPluginCollector {
    public abstract void collectDirtyRecord(Record record, @Nullable Throwable cause, String message);

    public void collectDirtyRecord(Record record, String message) {
        collectDirtyRecord(record, null, message);
    }
}
