package datax.connectors.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import datax.connectors.error.Excerpt;
import datax.connectors.format.FieldPath;
import datax.connectors.format.JsonInput;
import datax.connectors.format.Members;
import datax.connectors.format.Projection;
import datax.connectors.format.Struct;
import datax.connectors.row.type.Field;
import datax.connectors.row.value.BadValue;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A JSON value within a message. It has fields if it is an object. */
public final class JsonStruct implements Struct {
    public final byte[] message;
    public final int start;
    public final int end;

    /** For a whole message. */
    private final @Nullable ObjectParser quickParser;

    public JsonStruct(byte[] message, int start, int end) {
        this(message, start, end, null);
    }

    private JsonStruct(byte[] message, int start, int end, @Nullable ObjectParser quickParser) {
        this.quickParser = quickParser;
        this.message = message;
        this.start = start;
        this.end = end;
    }

    public static JsonStruct of(byte[] message) {
        return new JsonStruct(message, 0, message.length);
    }

    static JsonStruct of(byte[] message, ObjectParser quickParser) {
        return new JsonStruct(message, 0, message.length, quickParser);
    }

    @Override
    public @Nullable Object[] read(Projection projection) throws BadValue {
        @Nullable Object[] values = quickParser == null ? null : quickParser.read(message, projection);
        return values == null ? read(projection, null) : values;
    }

    /** {@code leftOut} is a list within it that gives no values. */
    @Nullable
    Object[] read(Projection projection, @Nullable JsonStruct leftOut) throws BadValue {
        JsonPicker picker = new JsonPicker(message, start, projection.newValues(), leftOut);
        return parse(json -> {
            requireObject(json);
            picker.pickMembers(json, projection);
            return picker.values;
        });
    }

    @Override
    public List<Field> fields() throws BadValue {
        return parse(json -> {
            requireObject(json);
            List<Field> fields = new ArrayList<>();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                fields.add(Field.of(name, null));
                json.nextToken();
                json.skipChildren();
            }
            return fields;
        });
    }

    @Override
    public List<Field> fieldsWithin(FieldPath path) throws BadValue {
        return fieldsAt(path.steps());
    }

    List<Field> fieldsAt(List<String> steps) throws BadValue {
        JsonStruct inner = find(steps);
        if (inner != null && inner.isList()) {
            return Collections.singletonList(Field.of(FieldPath.ANY_ELEMENT, null));
        }
        return inner != null && inner.isObject() ? inner.fields() : Collections.emptyList();
    }

    @Override
    public Members members() throws BadValue {
        return parse(json -> {
            requireObject(json);
            Members members = new Members();
            for (String name = json.nextFieldName(); name != null; name = json.nextFieldName()) {
                json.nextToken();
                members.add(name, member(json));
            }
            return members;
        });
    }

    @Override
    public List<Struct> explode(FieldPath path) throws BadValue {
        parse(json -> requireObject(json).skipChildren());
        JsonStruct list = find(path.steps());
        if (list == null || list.isNull()) {
            return Collections.emptyList();
        }
        if (!list.isList()) {
            throw new BadValue("explode names this field, but the field is not a list").inColumn(path.toString());
        }
        return new ExplodedList(this, path, list).rows();
    }

    public boolean isObject() {
        return firstByte() == '{';
    }

    /** Whether it is the literal {@code null}. */
    public boolean isNull() throws BadValue {
        return firstByte() == 'n' && parse(json -> json.currentToken() == JsonToken.VALUE_NULL);
    }

    boolean isList() {
        return firstByte() == '[';
    }

    /** For a list. */
    List<JsonStruct> elements() throws BadValue {
        return parse(json -> {
            List<JsonStruct> elements = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                elements.add(current(json));
                Struct.requireFewRows(elements.size());
            }
            return elements;
        });
    }

    /** Puts the value itself into the slots of those who picked it, or fields within it. */
    void pickInto(@Nullable Object[] values, @Nullable Projection byName, @Nullable Projection byIndex)
            throws BadValue {
        parse(json -> {
            new JsonPicker(message, start, values, null).pick(json, byName, byIndex);
            return values;
        });
    }

    private @Nullable JsonStruct find(List<String> steps) throws BadValue {
        JsonStruct found = this;
        for (int i = 0; found != null && i < steps.size(); i++) {
            found = found.child(steps.get(i));
        }
        return found;
    }

    private @Nullable JsonStruct child(String step) throws BadValue {
        int index = FieldPath.indexOf(step);
        List<JsonStruct> matches = new ArrayList<>();
        parse(json -> {
            boolean inObject = json.currentToken() == JsonToken.START_OBJECT;
            boolean nested = json.currentToken().isStructStart();
            for (int position = 0; nested && !json.nextValue().isStructEnd(); position++) {
                if (inObject ? step.equals(json.currentName()) : position == index) {
                    matches.add(current(json));
                } else {
                    json.skipChildren();
                }
                if (matches.size() > 1) {
                    throw new BadValue("the message holds the field " + Excerpt.of(step) + " twice");
                }
            }
            return matches;
        });
        return matches.isEmpty() ? null : matches.get(0);
    }

    private @Nullable Object member(JsonParser json) throws IOException, BadValue {
        if (json.currentToken().isScalarValue()) {
            return JsonPicker.scalar(json);
        }
        JsonStruct nested = current(json);
        return nested.isList() ? (Members.Items) nested::items : nested;
    }

    private List<@Nullable Object> items() throws BadValue {
        return parse(json -> {
            List<@Nullable Object> items = new ArrayList<>();
            while (json.nextToken() != JsonToken.END_ARRAY) {
                items.add(member(json));
                Struct.requireFewRows(items.size());
            }
            return items;
        });
    }

    /** The value that starts at the parser's token. The parser goes on to its end. */
    public JsonStruct current(JsonParser json) throws IOException, BadValue {
        int from = start + JsonInput.tokenStart(json, message);
        json.skipChildren().finishToken();
        return new JsonStruct(
                message, from, start + (int) json.currentLocation().getByteOffset());
    }

    /** Passes over white space and a byte order mark. */
    private byte firstByte() {
        int at = start;
        while (at < end && message[at] <= ' ') {
            at++;
        }
        return at < end ? message[at] : 0;
    }

    private JsonParser requireObject(JsonParser json) throws BadValue {
        if (json.currentToken() != JsonToken.START_OBJECT) {
            throw JsonInput.malformed(message, start == 0 ? "it is not an object" : "a row in it is not an object");
        }
        return json;
    }

    private <T> T parse(JsonInput.Content<T> content) throws BadValue {
        return JsonInput.read(message, start, end, content);
    }
}
