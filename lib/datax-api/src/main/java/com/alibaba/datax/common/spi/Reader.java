package com.alibaba.datax.common.spi;

import com.alibaba.datax.common.plugin.AbstractJobPlugin;
import com.alibaba.datax.common.plugin.AbstractTaskPlugin;
import com.alibaba.datax.common.plugin.RecordSender;
import com.alibaba.datax.common.util.Configuration;
import java.util.List;

/** A reader plugin: a subclass with nested classes named {@code Job} and {@code Task}. */
public abstract class Reader {
    /** Runs once per job. */
    public abstract static class Job extends AbstractJobPlugin {
        /** Returns the parameters of each task: at least one, and ideally {@code channels} or more. */
        public abstract List<Configuration> split(int channels);
    }

    /** Runs once per split. */
    public abstract static class Task extends AbstractTaskPlugin {
        public abstract void startRead(RecordSender sender);
    }
}
