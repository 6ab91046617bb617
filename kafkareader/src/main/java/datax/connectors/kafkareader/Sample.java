package datax.connectors.kafkareader;

import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** What a job learns from some of its messages before any row moves. A malformed one is left for its task to report. */
interface Sample {
    static Sample forJob(KafkaReaderConfig config) {
        return config.envelope == null ? new MessageSample(config) : new ChangeSample(config, config.envelope);
    }

    void take(RangeScan scan, SampleWindows windows);

    /** For a message within the job's ranges. */
    void add(ConsumerRecord<byte[], byte[]> message);

    FieldSample fields();

    /** The names in the key, if all messages agree on them. */
    List<String> keyNames();

    /** Why no message could be read, if there were some. */
    Optional<String> whyUnreadable();

    /** Why the job cannot be right for these messages. */
    Optional<String> objection();

    /** Frees what only sampling and {@link #objection} need, so that at most {@code maxBytes} of messages are retained. */
    void releaseBuffers(long maxBytes);
}
