package datax.connectors.kafkawriter;

import static datax.connectors.kafkawriter.KafkaWriterOptions.ALLOW_EXPIRED;
import static datax.connectors.kafkawriter.KafkaWriterOptions.COLUMN;
import static datax.connectors.kafkawriter.KafkaWriterOptions.CREATE_TOPIC;
import static datax.connectors.kafkawriter.KafkaWriterOptions.HEADERS;
import static datax.connectors.kafkawriter.KafkaWriterOptions.KEY_COLUMNS;
import static datax.connectors.kafkawriter.KafkaWriterOptions.MAX_MESSAGE_BYTES;
import static datax.connectors.kafkawriter.KafkaWriterOptions.PARTITION;
import static datax.connectors.kafkawriter.KafkaWriterOptions.PARTITIONS;
import static datax.connectors.kafkawriter.KafkaWriterOptions.REPLICATION_FACTOR;
import static datax.connectors.kafkawriter.KafkaWriterOptions.TIMESTAMP_COLUMN;
import static datax.connectors.kafkawriter.KafkaWriterOptions.TOPIC;
import static datax.connectors.kafkawriter.KafkaWriterOptions.TOPIC_CONFIG;
import static datax.connectors.kafkawriter.KafkaWriterOptions.TRANSACTIONAL_ID;
import static datax.connectors.kafkawriter.KafkaWriterOptions.TRANSACTION_TIMEOUT;
import static datax.connectors.kafkawriter.KafkaWriterOptions.VALUE_INDEX;

import datax.connectors.format.Codec;
import datax.connectors.format.Format;
import datax.connectors.kafka.ClientSettings;
import datax.connectors.options.Options;
import datax.connectors.row.type.Field;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.NewTopic;

/** What a job asks of kafkawriter. */
public final class KafkaWriterConfig {
    final ClientSettings client;
    final TopicTemplate topic;
    final Format format;
    final Codec codec;
    final List<Field> columns;
    final Optional<String> valueColumn;
    final List<String> keyColumns;
    final Map<String, HeaderSource> headers;
    final Optional<String> timestampColumn;
    final boolean allowExpired;
    final boolean emptyAsNull;
    final Optional<Integer> partition;
    private final Optional<Options> createTopic;
    final Optional<Integer> maxMessageBytes;

    /** Present where the delivery is atomic. */
    final Optional<String> transactionalId;

    final Duration transactionTimeout;
    final boolean transactionTimeoutChosen;

    public KafkaWriterConfig(Options options) {
        client = new ClientSettings(options);
        topic = options.get(TOPIC);
        format = KafkaWriterOptions.format(options);
        codec = format.configure(options);
        columns = options.all(COLUMN);
        valueColumn = options.find(VALUE_INDEX);
        keyColumns = options.all(KEY_COLUMNS);
        headers = options.find(HEADERS).orElse(Collections.emptyMap());
        timestampColumn = options.find(TIMESTAMP_COLUMN);
        allowExpired = options.get(ALLOW_EXPIRED);
        emptyAsNull = options.get(KafkaWriterOptions.EMPTY_AS_NULL);
        partition = options.find(PARTITION);
        createTopic = options.find(CREATE_TOPIC);
        maxMessageBytes = options.find(MAX_MESSAGE_BYTES);
        transactionalId = options.find(TRANSACTIONAL_ID);
        transactionTimeout = options.get(TRANSACTION_TIMEOUT);
        transactionTimeoutChosen = options.isSet(TRANSACTION_TIMEOUT);
    }

    /** Empty where the job leaves it to the broker to create a missing topic. */
    Optional<NewTopic> newTopic(String name) {
        return createTopic.map(wanted -> new NewTopic(
                        name,
                        wanted.find(PARTITIONS),
                        wanted.find(REPLICATION_FACTOR).map(Integer::shortValue))
                .configs(wanted.find(TOPIC_CONFIG).orElse(Collections.emptyMap())));
    }
}
