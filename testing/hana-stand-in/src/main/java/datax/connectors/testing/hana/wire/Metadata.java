package datax.connectors.testing.hana.wire;

import datax.connectors.testing.hana.type.Cesu8;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Field;
import java.util.List;

/** Describes results and parameters. The driver converts and checks its values by these. */
final class Metadata {
    private static final int MANDATORY = 1;
    private static final int OPTIONAL = 2;
    private static final int ARRAY = 64;
    private static final int FLOATING_SCALE = 32_767;
    private static final int MAX_NAME_CHARS = 80;

    private Metadata() {}

    static void addFields(Reply reply, List<Field> fields) {
        Output names = new Output();
        reply.add(PartKind.RESULT_METADATA, fields.size(), out -> {
            for (Field field : fields) {
                DataType type = field.type();
                out.int8((field.nullable() ? OPTIONAL : MANDATORY) | (type.array() ? ARRAY : 0));
                out.int8(type.wireCode()).int16(scale(type)).int16(length(type)).int16(0);
                for (String name : List.of(field.table(), field.schema(), field.name(), field.label())) {
                    out.int32(name.isEmpty() ? -1 : names.size());
                    byte[] bytes = encodeName(name);
                    names.int8(bytes.length).bytes(bytes);
                }
            }
            out.bytes(names.toArray());
        });
    }

    static void addParameters(Reply reply, List<DataType> types) {
        reply.add(PartKind.PARAMETER_METADATA, types.size(), out -> {
            for (DataType type : types) {
                out.int8(OPTIONAL | (type.array() ? ARRAY : 0))
                        .int8(type.wireCode())
                        .int8(1)
                        .int8(0);
                out.int32(-1).int16(length(type)).int16(scale(type)).int32(0);
            }
        });
    }

    /** A name has one byte for its length, which the text of a long expression would outgrow. */
    private static byte[] encodeName(String name) {
        byte[] bytes = Cesu8.encode(name);
        return bytes.length <= 245 ? bytes : Cesu8.encode(name.substring(0, MAX_NAME_CHARS));
    }

    private static int scale(DataType type) {
        return type.isFloatingDecimal() ? FLOATING_SCALE : type.scale();
    }

    private static int length(DataType type) {
        if (type.length() < Integer.MAX_VALUE) {
            return type.length();
        }
        return type.isComparable() ? DataType.MAX_LENGTH : -1;
    }
}
