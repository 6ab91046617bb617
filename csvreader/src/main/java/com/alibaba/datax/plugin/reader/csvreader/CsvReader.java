package com.alibaba.datax.plugin.reader.csvreader;

import com.alibaba.datax.common.spi.Reader;
import datax.connectors.bridge.ReaderJob;
import datax.connectors.bridge.ReaderTask;
import datax.connectors.csvreader.CsvReaderConfig;
import datax.connectors.csvreader.CsvReaderOptions;
import datax.connectors.csvreader.CsvSource;
import datax.connectors.options.Options;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.Source;

/** Reads delimited text files. DataX finds the two nested classes by name. */
public final class CsvReader extends Reader {
    /** Finds the files and checks them against the options. */
    public static final class Job extends ReaderJob {
        public Job() {
            super("csvreader", CsvReaderOptions.TABLE);
        }

        @Override
        protected Source<?> open(Options options, JobContext job) {
            return CsvSource.open(new CsvReaderConfig(options), job);
        }
    }

    /** Reads one file. */
    public static final class Task extends ReaderTask {}
}
