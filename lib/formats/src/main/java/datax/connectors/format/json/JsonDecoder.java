package datax.connectors.format.json;

import datax.connectors.format.Decoder;
import datax.connectors.format.JsonInput;
import datax.connectors.format.Serialized;
import datax.connectors.format.Struct;
import datax.connectors.row.value.BadValue;
import java.util.Collections;
import java.util.List;

/** Reads a JSON object as one row, and a list of objects as a row each. */
final class JsonDecoder implements Decoder {
    private final ObjectParser parser = new ObjectParser();

    @Override
    public JsonStruct open(Serialized part) {
        return JsonStruct.of(part.bytes);
    }

    @Override
    public List<Struct> rowsOf(Serialized value) throws BadValue {
        JsonStruct whole = JsonStruct.of(value.bytes, parser);
        if (!whole.isList()) {
            return Collections.singletonList(whole);
        }
        return Collections.unmodifiableList(whole.elements());
    }

    @Override
    public KeyForm formOf(Serialized key) throws BadValue {
        return JsonInput.startsObject(key.bytes) && !open(key).fields().isEmpty() ? KeyForm.NAMED : KeyForm.PLAIN;
    }
}
