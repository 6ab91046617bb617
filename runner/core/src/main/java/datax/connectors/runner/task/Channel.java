package datax.connectors.runner.task;

import com.alibaba.datax.common.element.Record;
import com.alibaba.datax.common.plugin.RecordReceiver;
import datax.connectors.runner.job.JobFailure;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The queue from one reader to one writer, bounded by records and by memory. It locks once per batch.
 * Waking a thread costs as much as moving hundreds of records, so each side wakes the other only at half of the queue. */
final class Channel implements RecordReceiver {
    /** How long the batches of a slow reader may lie unseen. */
    private static final long MAX_WAIT_MILLIS = 10;

    private final int capacity;
    private final long memoryLimit;

    private final Queue<RecordBatch> batches = new ArrayDeque<>();
    private long records;
    private long memory;
    private boolean closed;
    private boolean aborted;

    // Only the writer's thread touches these.
    private Iterator<Record> current = Collections.emptyIterator();
    private boolean drained;

    Channel(int capacity, long memoryLimit) {
        this.capacity = capacity;
        this.memoryLimit = memoryLimit;
    }

    /** An empty queue takes any batch, or a large record could never pass. */
    synchronized void put(RecordBatch batch) {
        checkNotAborted();
        while (!batches.isEmpty()
                && (records + batch.records().size() > capacity || memory + batch.memory() > memoryLimit)) {
            notifyAll();
            awaitOtherSide();
        }
        batches.add(batch);
        records += batch.records().size();
        memory += batch.memory();
        if (isHalfFull()) {
            notifyAll();
        }
    }

    /** Tells the writer that the reader has succeeded. */
    synchronized void close() {
        closed = true;
        notifyAll();
    }

    /** Makes both sides fail at their next batch. */
    synchronized void abort() {
        aborted = true;
        batches.clear();
        notifyAll();
    }

    @Override
    public @Nullable Record getFromReader() {
        return current.hasNext() || takeBatch() ? current.next() : null;
    }

    /** Whether the writer has seen the end of the records. */
    boolean isDrained() {
        return drained;
    }

    private synchronized boolean takeBatch() {
        checkNotAborted();
        while (batches.isEmpty() && !closed) {
            awaitOtherSide();
        }
        RecordBatch batch = batches.poll();
        if (batch == null) {
            drained = true;
            return false;
        }
        records -= batch.records().size();
        memory -= batch.memory();
        current = batch.records().iterator();
        if (!isHalfFull()) {
            notifyAll();
        }
        return true;
    }

    private boolean isHalfFull() {
        return records * 2 > capacity || memory * 2 > memoryLimit;
    }

    /** The wait is timed, because a reader that has not filled half of the queue wakes no one. */
    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private void awaitOtherSide() {
        try {
            wait(MAX_WAIT_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            abort();
        }
        checkNotAborted();
    }

    private void checkNotAborted() {
        if (aborted) {
            throw new JobFailure("the task was stopped");
        }
    }
}
