package datax.connectors.runner.task;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordSender;
import datax.connectors.runner.job.Settings;
import java.util.ArrayList;
import java.util.List;

/** The reader's end of a channel. It touches nothing shared until a batch is full. */
final class BatchingSender implements RecordSender {
    private static final int BATCHES_PER_CHANNEL = 8;
    /** About what a column's objects take beside its data. */
    private static final long COLUMN_OVERHEAD = 64;

    private final Channel channel;
    private final TaskCollector collector;
    private final Counts counts;
    private final Throttle jobThrottle;
    private final Throttle channelThrottle;
    private final long maxRecordBytes;
    private final long maxBatchRecords;
    private final long maxBatchMemory;

    private List<Record> batch = new ArrayList<>();
    private long bytes;
    private long memory;
    private int width;

    BatchingSender(Channel channel, TaskCollector collector, TaskContext context) {
        Settings settings = context.job().settings();
        this.channel = channel;
        this.collector = collector;
        counts = context.counts();
        jobThrottle = context.throttle();
        channelThrottle = new Throttle(settings.channelSpeed());
        maxRecordBytes = settings.byteCapacity();
        maxBatchRecords = Math.min(
                Math.min(settings.bufferSize(), settings.capacity()),
                Math.min(jobThrottle.recordsPerStep(), channelThrottle.recordsPerStep()));
        maxBatchMemory = Math.min(
                settings.channelMemory() / BATCHES_PER_CHANNEL,
                Math.min(jobThrottle.bytesPerStep(), channelThrottle.bytesPerStep()));
    }

    @Override
    public Record createRecord() {
        return new ArrayRecord(width);
    }

    @Override
    public void sendToWriter(Record record) {
        int size = record.getByteSize();
        if (size > maxRecordBytes) {
            collector.collectDirtyRecord(
                    record,
                    "a record of " + size + " bytes exceeds core.transport.channel.byteCapacity, " + maxRecordBytes);
            return;
        }
        width = record.getColumnNumber();
        batch.add(record);
        bytes += size;
        memory += size + COLUMN_OVERHEAD * (width + 1);
        if (batch.size() >= maxBatchRecords || memory >= maxBatchMemory) {
            flush();
        }
    }

    void flush() {
        int records = batch.size();
        if (records == 0) {
            return;
        }
        Throttle.sleep(Math.max(jobThrottle.reserve(records, bytes), channelThrottle.reserve(records, bytes)));
        channel.put(new RecordBatch(batch, memory));
        counts.addSent(records);
        batch = new ArrayList<>(records);
        bytes = 0;
        memory = 0;
    }
}
