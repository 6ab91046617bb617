package datax.connectors.format;

import datax.connectors.row.type.Schema;
import java.io.Serializable;

/** The columns in the keys or in the values of one topic. */
public final class MessageSchema implements Serializable {
    private final String topic;
    private final boolean key;
    private final Schema columns;

    private MessageSchema(String topic, boolean key, Schema columns) {
        this.topic = topic;
        this.key = key;
        this.columns = columns;
    }

    public static MessageSchema ofKeys(String topic, Schema columns) {
        return new MessageSchema(topic, true, columns);
    }

    public static MessageSchema ofValues(String topic, Schema columns) {
        return new MessageSchema(topic, false, columns);
    }

    public String topic() {
        return topic;
    }

    public boolean isKey() {
        return key;
    }

    public Schema columns() {
        return columns;
    }

    /** What a format with schemas calls the record. */
    public String recordName() {
        return key ? "Key" : "Value";
    }
}
