package com.alibaba.datax.plugin.reader.jdbcreader;

import com.alibaba.datax.common.spi.Reader;
import datax.connectors.bridge.ReaderJob;
import datax.connectors.bridge.ReaderTask;
import datax.connectors.jdbc.read.JdbcSource;
import datax.connectors.jdbcreader.JdbcReaderOptions;
import datax.connectors.options.Options;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.Source;

/** Reads PostgreSQL, MySQL and MariaDB tables, views and queries. */
public final class JdbcReader extends Reader {
    public static final class Job extends ReaderJob {
        public Job() {
            super("jdbcreader", JdbcReaderOptions.TABLE);
        }

        @Override
        protected Source<?> open(Options options, JobContext job) {
            return JdbcSource.open(JdbcReaderOptions.config(options), job);
        }
    }

    public static final class Task extends ReaderTask {}
}
