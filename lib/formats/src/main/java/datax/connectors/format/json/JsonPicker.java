package datax.connectors.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import datax.connectors.format.JsonInput;
import datax.connectors.format.Projection;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Numbers;
import datax.connectors.row.value.Utf8;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Puts the picked fields of a JSON value into their slots. Numbers keep their digits, and a nested value stays JSON. */
final class JsonPicker {
    private static final int MAX_LONG_DIGITS = 18;

    final @Nullable Object[] values;

    private final byte[] message;

    /** Add this to an offset of the parser to get a position in the message. */
    private final int shift;

    private final int leftOutAt;

    JsonPicker(byte[] message, int shift, @Nullable Object[] values, @Nullable JsonStruct leftOut) {
        this.message = message;
        this.shift = shift;
        this.values = values;
        leftOutAt = leftOut == null ? -1 : leftOut.start;
    }

    void pickMembers(JsonParser json, Projection wanted) throws IOException, BadValue {
        int index = 0;
        for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
            Projection byName = wanted.named(name);
            json.nextToken();
            try {
                pick(json, byName, wanted.at(index++));
            } catch (BadValue e) {
                throw e.inColumn(name);
            }
        }
    }

    /** For the value that starts at the parser's token. */
    void pick(JsonParser json, @Nullable Projection byName, @Nullable Projection byIndex) throws IOException, BadValue {
        if (byName == null && byIndex == null) {
            json.skipChildren();
        } else if (json.currentToken().isScalarValue()) {
            Projection.put(scalar(json), byName, byIndex, values);
        } else {
            pickNested(json, byName, byIndex);
        }
    }

    private void pickNested(JsonParser json, @Nullable Projection byName, @Nullable Projection byIndex)
            throws IOException, BadValue {
        int from = shift + JsonInput.tokenStart(json, message);
        if (from == leftOutAt || byName == null || !byName.hasChildren()) {
            json.skipChildren();
        } else if (json.currentToken() == JsonToken.START_OBJECT) {
            pickMembers(json, byName);
        } else {
            for (int index = 0; json.nextToken() != JsonToken.END_ARRAY; index++) {
                pick(json, byName.element(index), null);
            }
        }
        if (from != leftOutAt && Projection.wantWhole(byName, byIndex)) {
            int to = shift + (int) json.currentLocation().getByteOffset();
            Projection.put(Utf8.decode(message, from, to - from), byName, byIndex, values);
        }
    }

    static @Nullable Object scalar(JsonParser json) throws IOException, BadValue {
        JsonToken token = json.currentToken();
        if (token == JsonToken.VALUE_STRING) {
            return json.getText();
        }
        if (token == JsonToken.VALUE_NUMBER_INT) {
            return json.getTextLength() <= MAX_LONG_DIGITS
                    ? Long.valueOf(json.getLongValue())
                    : Numbers.narrowest(json.getBigIntegerValue());
        }
        if (token == JsonToken.VALUE_NUMBER_FLOAT) {
            return Numbers.floating(json.getText());
        }
        return token == JsonToken.VALUE_NULL ? null : json.getBooleanValue();
    }
}
