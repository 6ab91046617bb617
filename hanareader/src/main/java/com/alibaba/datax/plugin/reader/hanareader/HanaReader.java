package com.alibaba.datax.plugin.reader.hanareader;

import com.alibaba.datax.common.spi.Reader;
import datax.connectors.bridge.ReaderJob;
import datax.connectors.bridge.ReaderTask;
import datax.connectors.hanareader.HanaReaderOptions;
import datax.connectors.jdbc.read.JdbcSource;
import datax.connectors.options.Options;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.Source;

/** Reads SAP HANA tables, views and queries. */
public final class HanaReader extends Reader {
    public static final class Job extends ReaderJob {
        public Job() {
            super("hanareader", HanaReaderOptions.TABLE);
        }

        @Override
        protected Source<?> open(Options options, JobContext job) {
            return JdbcSource.open(HanaReaderOptions.config(options), job);
        }
    }

    public static final class Task extends ReaderTask {}
}
