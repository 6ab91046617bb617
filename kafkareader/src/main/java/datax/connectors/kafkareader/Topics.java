package datax.connectors.kafkareader;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.kafka.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.acl.AclOperation;

/** Finds the partitions that a job reads. It never creates a topic. */
final class Topics {
    private Topics() {}

    static List<TopicDescription> describe(Cluster cluster, KafkaReaderConfig config) {
        List<TopicDescription> topics = new ArrayList<>();
        for (String name : names(cluster, config)) {
            TopicDescription topic = cluster.describe(name)
                    .orElseThrow(() -> ErrorCode.MISSING.error("Topic " + name + " does not exist. Check its name."));
            Cluster.requireAllowed(AclOperation.READ, topic.authorizedOperations(), "topic " + name);
            topics.add(topic);
        }
        return topics;
    }

    static List<TopicPartition> partitions(List<TopicDescription> topics, KafkaReaderConfig config) {
        List<TopicPartition> partitions = new ArrayList<>();
        for (TopicDescription topic : topics) {
            int count = topic.partitions().size();
            List<Integer> numbers = config.partitions.orElseGet(
                    () -> IntStream.range(0, count).boxed().collect(toList()));
            for (int number : new TreeSet<>(numbers)) {
                Cluster.requirePartition(number, count, topic.name());
                partitions.add(new TopicPartition(topic.name(), number));
            }
        }
        return partitions;
    }

    private static Set<String> names(Cluster cluster, KafkaReaderConfig config) {
        if (config.topics.isPresent()) {
            return new TreeSet<>(config.topics.get());
        }
        Pattern pattern = config.topicPattern.get();
        Set<String> names = new TreeSet<>(
                Cluster.await("list the topics", cluster.admin().listTopics().names()));
        names.removeIf(name -> !pattern.matcher(name).matches());
        if (names.isEmpty()) {
            throw ErrorCode.MISSING.error("topicPattern: no topic that this user can see has a name that matches "
                    + pattern + " as a whole.");
        }
        return names;
    }
}
