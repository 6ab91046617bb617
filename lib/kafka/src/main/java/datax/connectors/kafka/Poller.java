package datax.connectors.kafka;

import static java.util.Objects.requireNonNull;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.options.Durations;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One task's consumer. */
public final class Poller implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Poller.class);
    private static final Duration POLL = Duration.ofMillis(200);

    /** A poll copies its messages out of the fetch, so a smaller fetch gets a smaller poll. */
    private static final int FETCH_BYTES_PER_POLLED_MESSAGE = 2048;

    private static final int SMALL_POLLS_BEFORE_GROWTH = 1000;

    private final ClientSettings client;
    private final Duration timeout;
    private final int fetchBytes;
    private final PollBudget budget;
    private final FetchWait fetchWait = new FetchWait();
    private KafkaConsumer<byte[], byte[]> consumer;

    /** The messages in a poll, once large ones have forced a limit. */
    private int limit = Integer.MAX_VALUE;

    private int smallPolls;

    /** A poll inflates to about {@code pollBytes} at most. */
    public Poller(ClientSettings client, Duration timeout, int fetchBytes, long pollBytes) {
        this.client = client;
        this.timeout = timeout;
        this.fetchBytes = fetchBytes;
        budget = new PollBudget(pollBytes);
        consumer = newConsumer();
    }

    /** Hands on the messages of the ranges, after each poll. The list may be empty, and the action takes it over. */
    public void read(List<OffsetRange> ranges, Consumer<List<ConsumerRecord<byte[], byte[]>>> action) {
        Map<TopicPartition, OffsetRange> open = ranges.stream()
                .filter(range -> range.size() > 0)
                .collect(Collectors.toMap(range -> range.partition, range -> range));
        try {
            consumer.assign(open.keySet());
            open.values().forEach(range -> consumer.seek(range.partition, range.begin));
            readToEnds(open, action);
        } catch (OffsetOutOfRangeException e) {
            throw lost(e);
        } catch (KafkaException e) {
            throw KafkaErrors.of("read " + open.keySet(), e);
        }
    }

    private void readToEnds(
            Map<TopicPartition, OffsetRange> open, Consumer<List<ConsumerRecord<byte[], byte[]>>> action) {
        long lastProgress = System.nanoTime();
        long lastPositions = -1;
        while (!open.isEmpty()) {
            List<ConsumerRecord<byte[], byte[]>> wanted = new ArrayList<>();
            int polled = pollInto(wanted, open);
            action.accept(wanted);
            // The position decides, and not the last message: markers and compaction leave offsets with none.
            if (open.values().removeIf(range -> position(range.partition) >= range.end)) {
                consumer.assign(open.keySet());
                // A fetch past the end of that partition may still be waiting.
                if (fetchWait.isLong() && !open.isEmpty()) {
                    replaceConsumer();
                }
            }
            if (!open.isEmpty()) {
                fitPollsTo(polled);
            }
            long positions = polled == 0
                    ? open.keySet().stream().mapToLong(this::position).sum()
                    : -1;
            if (positions < 0 || positions != lastPositions) {
                lastPositions = positions;
                lastProgress = System.nanoTime();
                fetchWait.noteProgress();
            } else if (System.nanoTime() - lastProgress > timeout.toNanos()) {
                throw ErrorCode.CONNECTION.error("Cannot read " + open.values() + ": the brokers sent no messages for "
                        + Durations.format(timeout)
                        + " (the option timeout). Check that they are up, and that the topic still exists.");
            } else if (fetchWait.growsAfterStall(answeredFetches())) {
                LOG.debug("A fetch waits for {} ms from now on.", fetchWait.millis());
                replaceConsumer();
            }
        }
    }

    /** Returns the number of messages in the poll, wanted or not. */
    private int pollInto(List<ConsumerRecord<byte[], byte[]>> wanted, Map<TopicPartition, OffsetRange> open) {
        budget.startPoll();
        ConsumerRecords<byte[], byte[]> messages = consumer.poll(POLL);
        for (TopicPartition partition : messages.partitions()) {
            collect(messages.records(partition), requireNonNull(open.get(partition)), wanted);
        }
        return messages.count();
    }

    private void collect(
            List<ConsumerRecord<byte[], byte[]>> messages,
            OffsetRange range,
            List<ConsumerRecord<byte[], byte[]>> wanted) {
        for (ConsumerRecord<byte[], byte[]> message : messages) {
            if (PollBudget.wasDropped(message)) {
                consumer.seek(range.partition, message.offset());
                return;
            }
            if (message.offset() < range.end) {
                wanted.add(message);
            }
        }
    }

    private void fitPollsTo(int polled) {
        smallPolls = polled == limit && budget.isHardlyUsed() ? smallPolls + 1 : 0;
        if (budget.isExceeded()) {
            limitPollsTo(budget.messagesThatFit(polled));
        } else if (smallPolls == SMALL_POLLS_BEFORE_GROWTH && polled < fetchBytes / FETCH_BYTES_PER_POLLED_MESSAGE) {
            limitPollsTo(polled * 8);
        }
    }

    private void limitPollsTo(int messages) {
        LOG.debug("A poll takes {} message(s) from now on.", messages);
        limit = messages;
        smallPolls = 0;
        replaceConsumer();
    }

    /** A consumer cannot change its settings, so a new one goes on from the same positions. */
    private void replaceConsumer() {
        Map<TopicPartition, Long> positions =
                consumer.assignment().stream().collect(Collectors.toMap(partition -> partition, this::position));
        close();
        consumer = newConsumer();
        consumer.assign(positions.keySet());
        positions.forEach(consumer::seek);
    }

    private long answeredFetches() {
        return consumer.metrics().values().stream()
                .filter(metric -> metric.metricName().name().equals("fetch-total"))
                .mapToLong(metric -> ((Number) metric.metricValue()).longValue())
                .sum();
    }

    private long position(TopicPartition partition) {
        return consumer.position(partition, timeout);
    }

    private ConnectorException lost(OffsetOutOfRangeException error) {
        Map.Entry<TopicPartition, Long> at =
                error.offsetOutOfRangePartitions().entrySet().iterator().next();
        long earliest = requireNonNull(consumer.beginningOffsets(Collections.singleton(at.getKey()), timeout)
                .get(at.getKey()));
        return ErrorCode.MISSING.error(
                "While " + at.getKey() + " was being read, "
                        + (earliest > at.getValue()
                                ? OffsetRange.describeGap(at.getValue(), earliest)
                                        + " Raise the topic's retention, or run the job sooner."
                                : "the partition was truncated, and it now ends before offset " + at.getValue() + "."),
                error);
    }

    private KafkaConsumer<byte[], byte[]> newConsumer() {
        Map<String, Object> defaults = new HashMap<>();
        defaults.put("fetch.max.bytes", fetchBytes);
        defaults.put("max.partition.fetch.bytes", fetchBytes);
        defaults.put("max.poll.records", fetchBytes / FETCH_BYTES_PER_POLLED_MESSAGE);
        defaults.put("fetch.max.wait.ms", fetchWait.millis());
        return client.connect(defaults, settings -> {
            settings.remove("group.id");
            settings.put("enable.auto.commit", false);
            settings.put("auto.offset.reset", "none");
            settings.put("isolation.level", "read_committed");
            settings.put("allow.auto.create.topics", false);
            if (limit < Integer.MAX_VALUE) {
                settings.put("max.poll.records", limit);
            }
            return new KafkaConsumer<>(settings, budget, budget);
        });
    }

    @Override
    public void close() {
        consumer.close(Duration.ZERO);
    }
}
