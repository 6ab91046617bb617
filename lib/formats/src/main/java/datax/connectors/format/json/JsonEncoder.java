package datax.connectors.format.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import datax.connectors.format.Encoder;
import datax.connectors.format.JsonOutput;
import datax.connectors.row.Utf8Text;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Utf8;
import datax.connectors.row.value.Values;
import datax.connectors.row.value.WallClock;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One JSON object per row, in column order. Numbers keep their digits, times are ISO 8601, and bytes base64. */
final class JsonEncoder implements Encoder {
    private final SerializedString[] names;
    private final byte[] timeText = new byte[WallClock.MAX_TEXT_LENGTH];
    private final JsonOutput output;

    JsonEncoder(Schema schema) {
        names = schema.names().stream().map(SerializedString::new).toArray(SerializedString[]::new);
        output = new JsonOutput(this::writeObject);
    }

    @Override
    public byte[] encode(@Nullable Object[] values) throws BadValue {
        return output.message(values);
    }

    private void writeObject(@Nullable Object[] values, JsonGenerator json) throws IOException, BadValue {
        json.writeStartObject();
        for (int i = 0; i < names.length; i++) {
            json.writeFieldName(names[i]);
            try {
                writeValue(values[i], json);
            } catch (BadValue e) {
                throw e.inColumn(names[i].getValue());
            }
        }
        json.writeEndObject();
    }

    private void writeValue(@Nullable Object value, JsonGenerator json) throws IOException, BadValue {
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Utf8Text) {
            Utf8Text text = (Utf8Text) value;
            json.writeUTF8String(text.bytes(), text.start(), text.length());
        } else if (value instanceof Long) {
            json.writeNumber((long) (Long) value);
        } else if (value instanceof Number) {
            if (!Values.isFinite(value)) {
                throw new BadValue(
                        Values.text(value), "is not a number that JSON can hold. Give the column the type string");
            }
            json.writeNumber(Values.text(value));
        } else if (value instanceof WallClock) {
            json.writeRawUTF8String(timeText, 0, ((WallClock) value).print(timeText, 0, 'T'));
        } else if (value instanceof Boolean) {
            json.writeBoolean((Boolean) value);
        } else if (value instanceof byte[]) {
            json.writeBinary((byte[]) value);
        } else {
            json.writeString(Utf8.requireWhole(Values.isoText(value)));
        }
    }
}
