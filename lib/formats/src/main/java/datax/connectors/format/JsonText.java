package datax.connectors.format;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Values;
import java.io.IOException;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;

/** The JSON text of an array, a map or a record that is picked whole. Its values look as in format json. */
public final class JsonText {
    /** Names come from the schema, so the text can be far longer than its message. */
    private static final int MAX_LENGTH = 16 << 20;

    private static final JsonFactory FACTORY = new JsonFactory();

    private final StringWriter text = new StringWriter();
    private final JsonGenerator json;

    public JsonText() throws IOException {
        json = FACTORY.createGenerator(text);
    }

    public void write(@Nullable Object value) throws IOException, BadValue {
        checkLength();
        if (value == null) {
            json.writeNull();
        } else if (value instanceof Boolean || (value instanceof Number && Values.isFinite(value))) {
            json.writeRawValue(Values.text(value));
        } else {
            json.writeString(Values.isoText(value));
        }
    }

    public void writeName(String name) throws IOException, BadValue {
        checkLength();
        json.writeFieldName(name);
    }

    public void open(boolean array) throws IOException {
        if (array) {
            json.writeStartArray();
        } else {
            json.writeStartObject();
        }
    }

    public void close(boolean array) throws IOException {
        if (array) {
            json.writeEndArray();
        } else {
            json.writeEndObject();
        }
    }

    /** Writes the parser's current bracket or name. */
    public void copy(JsonParser source) throws IOException {
        json.copyCurrentEvent(source);
    }

    public String finish() throws IOException {
        json.close();
        return text.toString();
    }

    private void checkLength() throws BadValue {
        if (text.getBuffer().length() > MAX_LENGTH) {
            throw new BadValue(
                    "as JSON text the value has more than " + MAX_LENGTH + " characters, which is the limit");
        }
    }
}
