package datax.connectors.kafkareader;

import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** What a plan needs to know from the brokers, for each of the job's partitions. */
interface OffsetRetriever {
    Map<TopicPartition, Long> earliest();

    /** The end of what can be read: nothing from the oldest open transaction on. */
    Map<TopicPartition, Long> stableEnds();

    /** The end of what is written, committed or not. */
    Map<TopicPartition, Long> writtenEnds();

    /** The first message from this time on, or a negative number where there is none. */
    Map<TopicPartition, Long> firstFrom(long epochMillis);
}
