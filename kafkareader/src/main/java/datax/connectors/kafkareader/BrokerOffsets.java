package datax.connectors.kafkareader;

import datax.connectors.kafka.Cluster;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ListOffsetsOptions;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.TopicPartition;

/** Asks the brokers for offsets. */
final class BrokerOffsets implements OffsetRetriever {
    private final Admin admin;
    private final List<TopicPartition> partitions;

    BrokerOffsets(Admin admin, List<TopicPartition> partitions) {
        this.admin = admin;
        this.partitions = partitions;
    }

    @Override
    public Map<TopicPartition, Long> earliest() {
        return ask(OffsetSpec.earliest(), IsolationLevel.READ_COMMITTED);
    }

    @Override
    public Map<TopicPartition, Long> stableEnds() {
        return ask(OffsetSpec.latest(), IsolationLevel.READ_COMMITTED);
    }

    @Override
    public Map<TopicPartition, Long> writtenEnds() {
        return ask(OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
    }

    @Override
    public Map<TopicPartition, Long> firstFrom(long epochMillis) {
        return ask(OffsetSpec.forTimestamp(epochMillis), IsolationLevel.READ_UNCOMMITTED);
    }

    private Map<TopicPartition, Long> ask(OffsetSpec spec, IsolationLevel isolation) {
        Map<TopicPartition, OffsetSpec> question =
                partitions.stream().collect(Collectors.toMap(partition -> partition, partition -> spec));
        Map<TopicPartition, Long> offsets = new HashMap<>();
        Cluster.await(
                        "look up the partitions' offsets",
                        admin.listOffsets(question, new ListOffsetsOptions(isolation))
                                .all())
                .forEach((partition, answer) -> offsets.put(partition, answer.offset()));
        return offsets;
    }
}
