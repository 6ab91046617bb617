package com.alibaba.datax.common.plugin;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** The part of a plugin that runs once per split. */
public abstract class AbstractTaskPlugin extends AbstractPlugin {
    private @Nullable TaskPluginCollector collector;
    private int taskId;

    public TaskPluginCollector getTaskPluginCollector() {
        return requireNonNull(collector, "the host has set no collector");
    }

    public void setTaskPluginCollector(TaskPluginCollector collector) {
        this.collector = collector;
    }

    public int getTaskId() {
        return taskId;
    }

    public void setTaskId(int taskId) {
        this.taskId = taskId;
    }
}
