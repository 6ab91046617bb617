package datax.connectors.kafkareader;

import static java.util.Objects.requireNonNull;

import datax.connectors.row.KeyText;
import datax.connectors.row.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Finds a key whose changes are in two partitions. Kafka keeps an order only within one. */
final class KeyPartitions {
    /** A producer that scatters keys does so from the start. */
    private static final int MAX_KEYS = 100_000;

    private Map<List<String>, TopicPartition> byKey = new HashMap<>();

    boolean isFull() {
        return byKey.size() >= MAX_KEYS;
    }

    void clear() {
        byKey = new HashMap<>();
    }

    /** The objection, if the key has been seen in another partition. None of its values is NULL or absent. */
    Optional<String> add(TopicPartition partition, String table, List<String> names, List<@Nullable Object> values) {
        List<String> identity = new ArrayList<>();
        values.forEach(value -> identity.add(Values.text(requireNonNull(value))));
        identity.add(table);
        TopicPartition first = isFull()
                ? byKey.getOrDefault(identity, partition)
                : byKey.computeIfAbsent(identity, unseen -> partition);
        if (first.equals(partition)) {
            return Optional.empty();
        }
        return Optional.of(
                "topic: the changes of the key " + KeyText.of(names, values) + " are in both " + first
                        + " and " + partition
                        + ", so their order is not known. Have the producer choose the partition by table or by key."
                        + " If partitions were added to the topic, first run the job with end set to the time when they were added.");
    }
}
