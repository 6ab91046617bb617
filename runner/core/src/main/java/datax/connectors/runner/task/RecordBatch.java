package datax.connectors.runner.task;

import com.alibaba.datax.common.element.Record;
import java.util.List;

/**
 * Records that cross a channel together.
 *
 * @param memory an estimate of the bytes that they take on the heap
 */
record RecordBatch(List<Record> records, long memory) {}
