package datax.connectors.kafkareader;

import datax.connectors.format.ChangeEvent;
import datax.connectors.format.SourcePosition;
import java.io.Serializable;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** Where one row's change stands in its partition, and in its source's log. */
final class ChangePlace implements Serializable {
    private final TopicPartition partition;
    private final long offset;
    private final int row;
    private final SourcePosition position;
    private final @Nullable String transactionId;

    ChangePlace(ConsumerRecord<?, ?> message, int row, ChangeEvent event) {
        partition = new TopicPartition(message.topic(), message.partition());
        offset = message.offset();
        this.row = row;
        position = event.position;
        transactionId = event.transactionId;
    }

    boolean isOf(ConsumerRecord<?, ?> message) {
        return offset == message.offset() && partition.equals(new TopicPartition(message.topic(), message.partition()));
    }

    boolean sharesPartitionWith(ChangePlace other) {
        return partition.equals(other.partition);
    }

    /** See {@link ChangeEvent#transactionId}. */
    boolean sharesTransactionWith(ChangePlace other) {
        return transactionId != null && transactionId.equals(other.transactionId);
    }

    /** Negative where this change is the earlier, positive where it is the later, and 0 where that cannot be told. */
    int compareWith(ChangePlace other) {
        if (!sharesPartitionWith(other)) {
            return position.compareWith(other.position);
        }
        return offset == other.offset ? Integer.compare(row, other.row) : Long.compare(offset, other.offset);
    }

    @Override
    public String toString() {
        return "topic " + partition.topic() + " partition " + partition.partition() + " offset " + offset;
    }
}
