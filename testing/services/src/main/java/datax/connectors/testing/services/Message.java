package datax.connectors.testing.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** A message as a consumer sees it, with its bytes read as UTF-8. */
public record Message(
        int partition, @Nullable String key, @Nullable String value, Map<String, String> headers, Instant timestamp) {
    static Message of(ConsumerRecord<String, String> record) {
        Map<String, String> headers = new LinkedHashMap<>();
        for (Header header : record.headers()) {
            headers.put(header.key(), header.value() == null ? null : new String(header.value(), UTF_8));
        }
        return new Message(
                record.partition(), record.key(), record.value(), headers, Instant.ofEpochMilli(record.timestamp()));
    }
}
