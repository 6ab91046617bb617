package datax.connectors.kafkareader;

import datax.connectors.kafka.Cluster;
import datax.connectors.kafka.TopicIds;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** What a job finds out from the brokers before any row moves. */
final class TopicSurvey {
    final TopicIds topics;
    final PartitionOffsets log;

    /** Null for a job with no group. */
    final @Nullable GroupOffsets groupAtStart;

    private TopicSurvey(TopicIds topics, PartitionOffsets log, @Nullable GroupOffsets groupAtStart) {
        this.topics = topics;
        this.log = log;
        this.groupAtStart = groupAtStart;
    }

    static TopicSurvey take(KafkaReaderConfig config, Cluster cluster) {
        List<TopicDescription> described = Topics.describe(cluster, config);
        List<TopicPartition> partitions = Topics.partitions(described, config);
        Optional<ConsumerGroup> group = config.groupId.map(id -> new ConsumerGroup(id, cluster));
        group.ifPresent(ConsumerGroup::check);
        GroupOffsets atStart = group.map(ConsumerGroup::committed).orElse(null);
        // The log is looked at after the group, so that no other run can have put the group beyond its end.
        PartitionOffsets log = PartitionOffsets.fetch(partitions, new BrokerOffsets(cluster.admin(), partitions));
        return new TopicSurvey(new TopicIds(described), log, atStart);
    }
}
