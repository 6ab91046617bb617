package com.alibaba.datax.common.spi;

import com.alibaba.datax.common.plugin.AbstractJobPlugin;
import com.alibaba.datax.common.plugin.AbstractTaskPlugin;
import com.alibaba.datax.common.plugin.RecordReceiver;
import com.alibaba.datax.common.util.Configuration;
import java.util.List;

/** A writer plugin: a subclass with nested classes named {@code Job} and {@code Task}. */
public abstract class Writer {
    /** Runs once per job. */
    public abstract static class Job extends AbstractJobPlugin {
        /** Returns the parameters of exactly {@code tasks} tasks, one for each of the reader's. */
        public abstract List<Configuration> split(int tasks);
    }

    /** Runs once per split. */
    public abstract static class Task extends AbstractTaskPlugin {
        public abstract void startWrite(RecordReceiver receiver);

        /** Whether running this task a second time is safe. */
        public boolean supportFailOver() {
            return false;
        }
    }
}
