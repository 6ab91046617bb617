package datax.connectors.format.connect;

import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.io.SerializedString;
import datax.connectors.format.Encoder;
import datax.connectors.format.JsonOutput;
import datax.connectors.format.SchemaProperties;
import datax.connectors.options.Json;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Kafka Connect's envelope of a schema and a payload, as its JsonConverter reads it. */
final class ConnectEncoder implements Encoder {
    private final PayloadField[] fields;
    private final SerializedString head;
    private final JsonOutput output = new JsonOutput(this::writeEnvelope);

    ConnectEncoder(Schema schema, String structName) {
        fields = schema.fields().stream().map(PayloadField::new).toArray(PayloadField[]::new);
        List<Object> descriptions =
                Stream.of(fields).map(PayloadField::describe).collect(toList());
        head = new SerializedString("{\"schema\":"
                + Json.write(
                        Json.object("type", "struct", "fields", descriptions, "optional", false, "name", structName))
                + ",\"payload\":");
    }

    @Override
    public byte[] encode(@Nullable Object[] values) throws BadValue {
        return output.message(values);
    }

    private void writeEnvelope(@Nullable Object[] values, JsonGenerator json) throws IOException, BadValue {
        json.writeRaw(head);
        json.writeStartObject();
        for (int i = 0; i < fields.length; i++) {
            try {
                fields[i].write(values[i], json);
            } catch (BadValue e) {
                throw e.inColumn(fields[i].field.name());
            }
        }
        json.writeEndObject();
        json.writeRaw('}');
    }

    private static final class PayloadField {
        final Field field;
        private final SerializedString name;
        private final ConnectMapping mapping;
        private final boolean optional;

        PayloadField(Field field) {
            this.field = field;
            name = new SerializedString(field.name());
            mapping = ConnectMapping.of(field.type().get());
            optional = SchemaProperties.isOptional(field);
        }

        Object describe() {
            FieldType type = field.type().get();
            Map<String, String> parameters = new LinkedHashMap<>();
            if (type.isFixedDecimal()) {
                parameters.put(ConnectType.SCALE, Integer.toString(type.scale()));
                parameters.put(ConnectType.PRECISION, Integer.toString(type.precision()));
            }
            parameters.putAll(SchemaProperties.of(field, field.name()));
            return Json.object(
                    "type",
                    mapping.base.spelling,
                    "optional",
                    optional,
                    "name",
                    mapping.logicalName,
                    "version",
                    mapping.logicalName == null ? null : 1,
                    "parameters",
                    parameters,
                    "field",
                    field.name());
        }

        void write(@Nullable Object value, JsonGenerator json) throws IOException, BadValue {
            json.writeFieldName(name);
            if (value != null) {
                mapping.writer.write(value, json);
            } else if (optional) {
                json.writeNull();
            } else {
                throw SchemaProperties.nullRefused();
            }
        }
    }
}
