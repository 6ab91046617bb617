package datax.connectors.csvreader;

import datax.connectors.row.Row;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.Source;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import java.util.Map;

/** Runs csvreader, and keeps what it sends. */
final class ReaderRun extends RecordingOutput {
    private final Runnable afterEachRow;

    ReaderRun(Map<String, Object> parameters, int errorLimit) {
        this(parameters, SinkInfo.of("target"), errorLimit, () -> {}, () -> {});
    }

    ReaderRun(
            Map<String, Object> parameters,
            SinkInfo writer,
            int errorLimit,
            Runnable afterPlanning,
            Runnable afterEachRow) {
        super(errorLimit);
        this.afterEachRow = afterEachRow;
        Source<FileSplit> source = open(parameters);
        afterPlanning.run();
        Jobs.read(source, writer, 1, this);
    }

    static CsvReaderConfig config(Map<String, Object> parameters) {
        return new CsvReaderConfig(CsvReaderOptions.TABLE.parse("csvreader", parameters));
    }

    static CsvSource open(Map<String, Object> parameters) {
        return CsvSource.open(config(parameters), Jobs.context(JobZone.UTC));
    }

    @Override
    public void send(Row row) {
        super.send(row);
        afterEachRow.run();
    }
}
