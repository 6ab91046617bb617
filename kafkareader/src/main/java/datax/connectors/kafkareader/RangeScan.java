package datax.connectors.kafkareader;

import datax.connectors.error.ConnectorException;
import datax.connectors.kafka.ClientSettings;
import datax.connectors.kafka.OffsetRange;
import datax.connectors.kafka.Poller;
import datax.connectors.kafka.TopicIds;
import datax.connectors.spi.HeapShare;
import java.io.Serializable;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Reads the committed messages of fixed ranges, each partition in order, and then ends. */
final class RangeScan implements Serializable {
    /** A task holds the fetch that it polls, and the next. */
    private static final int FETCHES_HELD = 2;

    private static final int MIN_FETCH_BYTES = 256 << 10;
    private static final int MAX_FETCH_BYTES = 4 << 20;
    private static final int MAX_POLL_BYTES = 32 << 20;

    private final ClientSettings client;
    private final Duration timeout;
    private final int tasksAtOnce;
    private final int maxFetchBytes;

    private RangeScan(ClientSettings client, Duration timeout, int tasksAtOnce, int maxFetchBytes) {
        this.client = client;
        this.timeout = timeout;
        this.tasksAtOnce = tasksAtOnce;
        this.maxFetchBytes = maxFetchBytes;
    }

    /** For one of so many tasks. Its share of the heap is worked out in the JVM that runs it. */
    static RangeScan forTask(ClientSettings client, Duration timeout, int tasksAtOnce) {
        return new RangeScan(client, timeout, tasksAtOnce, MAX_FETCH_BYTES);
    }

    /** For short ranges. */
    static RangeScan forSample(ClientSettings client, Duration timeout) {
        return new RangeScan(client, timeout, 1, MIN_FETCH_BYTES);
    }

    /** Refuses the user's settings that would change which messages are read. */
    static void check(ClientSettings client) {
        client.allowOnly(
                "isolation.level",
                Collections.singletonList("read_committed"),
                "Aborted messages would be read as rows. Remove it.");
        client.allowOnly(
                "auto.offset.reset",
                Arrays.asList("none", "earliest"),
                "It would skip messages. Use the option begin.");
    }

    /** Reads the ranges, and fails unless all their messages came from the planned topics. */
    void read(List<OffsetRange> ranges, TopicIds topics, Consumer<ConsumerRecord<byte[], byte[]>> action) {
        if (ranges.isEmpty()) {
            return;
        }
        try (TopicWatch watch = new TopicWatch(topics, client, timeout)) {
            try {
                if (readsAhead()) {
                    ReadAhead.run(queue -> poll(ranges, watch, queue), fetchBytes(), action);
                } else {
                    poll(ranges, watch, messages -> messages.forEach(action));
                }
            } catch (ConnectorException e) {
                throw watch.explain(e);
            }
            watch.verify();
        }
    }

    /** Goes through the lists in turn. Within one, no partition comes twice. */
    void sample(List<List<OffsetRange>> passes, Consumer<ConsumerRecord<byte[], byte[]>> action) {
        if (passes.stream().flatMap(List::stream).allMatch(range -> range.size() == 0)) {
            return;
        }
        try (Poller poller = newPoller()) {
            passes.forEach(ranges -> poller.read(ranges, messages -> messages.forEach(action)));
        }
    }

    private void poll(
            List<OffsetRange> ranges, TopicWatch watch, Consumer<List<ConsumerRecord<byte[], byte[]>>> action) {
        try (Poller poller = newPoller()) {
            poller.read(ranges, messages -> {
                watch.glance();
                action.accept(messages);
            });
        }
    }

    private Poller newPoller() {
        long pollBytes = Math.min(HeapShare.among(tasksAtOnce), MAX_POLL_BYTES);
        return new Poller(client, timeout, fetchBytes(), Math.max(fetchBytes(), pollBytes));
    }

    /** Where the tasks take all cores, a second thread would only cost time. */
    private boolean readsAhead() {
        return tasksAtOnce < Runtime.getRuntime().availableProcessors();
    }

    private int fetchBytes() {
        // The messages that a task reads ahead are about one more fetch.
        int held = FETCHES_HELD + (readsAhead() ? 1 : 0);
        return (int) Math.max(MIN_FETCH_BYTES, Math.min(maxFetchBytes, HeapShare.among(tasksAtOnce) / held));
    }
}
