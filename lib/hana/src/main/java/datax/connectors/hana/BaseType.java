package datax.connectors.hana;

import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.NumberMappings;
import datax.connectors.jdbc.type.StringMappings;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.JobZone;
import java.util.Arrays;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Every type of HANA's that we move, and how. There is no catch-all: a type that is not here is refused. */
enum BaseType {
    TINYINT(Kind.SHORT, Form.FIXED, (type, zone) -> NumberMappings.integer(0, 255)),
    SMALLINT(Kind.SHORT, Form.FIXED, (type, zone) -> NumberMappings.integer(Short.MIN_VALUE, Short.MAX_VALUE)),
    INTEGER(Kind.INT, Form.FIXED, (type, zone) -> NumberMappings.integer(Integer.MIN_VALUE, Integer.MAX_VALUE)),
    BIGINT(Kind.LONG, Form.FIXED, (type, zone) -> NumberMappings.integer(Long.MIN_VALUE, Long.MAX_VALUE)),
    DECIMAL(
            Kind.DECIMAL,
            Form.FIXED,
            (type, zone) -> type.scale().isPresent()
                    ? NumberMappings.fixedDecimal(type.length(), type.scale().getAsInt())
                    : HanaMappings.floatingDecimal(HanaType.FLOATING_DIGITS, -6111, 6176)),
    SMALLDECIMAL(Kind.DECIMAL, Form.FIXED, (type, zone) -> HanaMappings.floatingDecimal(16, -369, 368)),
    REAL(Kind.FLOAT, Form.FIXED, (type, zone) -> NumberMappings.real()),
    DOUBLE(Kind.DOUBLE, Form.FIXED, (type, zone) -> NumberMappings.doublePrecision()),
    BOOLEAN(Kind.BOOLEAN, Form.FIXED, (type, zone) -> NumberMappings.bool()),
    NVARCHAR(Kind.STRING, Form.SIZED, BaseType::text),
    VARCHAR(Kind.STRING, Form.SIZED, BaseType::text),
    NCHAR(Kind.STRING, Form.SIZED, BaseType::text),
    CHAR(Kind.STRING, Form.SIZED, BaseType::text),
    ALPHANUM(Kind.STRING, Form.SIZED, BaseType::text),
    SHORTTEXT(Kind.STRING, Form.SIZED, BaseType::text),
    NCLOB(Kind.STRING, Form.LOB, BaseType::longText),
    CLOB(Kind.STRING, Form.LOB, BaseType::longText),
    TEXT(Kind.STRING, Form.LOB, BaseType::longText),
    BINTEXT(Kind.STRING, Form.LOB, BaseType::longText),
    VARBINARY(Kind.BYTES, Form.SIZED, (type, zone) -> StringMappings.bytes(type.length())),
    BINARY(Kind.BYTES, Form.SIZED, (type, zone) -> StringMappings.bytes(type.length())),
    BLOB(Kind.BYTES, Form.LOB, (type, zone) -> StringMappings.bytes(0)),
    ST_GEOMETRY(Kind.BYTES, Form.OPAQUE, (type, zone) -> StringMappings.bytes(0)),
    ST_POINT(Kind.BYTES, Form.OPAQUE, (type, zone) -> StringMappings.bytes(0)),
    REAL_VECTOR(Kind.STRING, Form.OPAQUE, (type, zone) -> HanaMappings.vector(type.length())),
    DATE(Kind.DATE, Form.FIXED, (type, zone) -> new WallClockMapping(Kind.DATE, 0, zone).mapping()),
    TIME(Kind.TIME, Form.FIXED, (type, zone) -> new WallClockMapping(Kind.TIME, 0, zone).mapping()),
    SECONDDATE(Kind.TIMESTAMP, Form.FIXED, (type, zone) -> new WallClockMapping(Kind.TIMESTAMP, 0, zone).mapping()),
    TIMESTAMP(Kind.TIMESTAMP, Form.FIXED, (type, zone) -> new WallClockMapping(Kind.TIMESTAMP, 7, zone).mapping());

    /** How a type is declared and stored. Only FIXED and SIZED values can be compared. */
    enum Form {
        FIXED,
        SIZED,
        LOB,
        OPAQUE
    }

    final Kind kind;
    final Form form;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas above capture nothing.
    private final BiFunction<HanaType, JobZone, Mapping<?>> mappings;

    BaseType(Kind kind, Form form, BiFunction<HanaType, JobZone, Mapping<?>> mappings) {
        this.kind = kind;
        this.form = form;
        this.mappings = mappings;
    }

    static @Nullable BaseType named(String name) {
        return Arrays.stream(values())
                .filter(type -> type.name().equals(name))
                .findFirst()
                .orElse(null);
    }

    Mapping<?> mapping(HanaType type, JobZone zone) {
        return mappings.apply(type, zone);
    }

    private static Mapping<?> text(HanaType type, JobZone zone) {
        return HanaMappings.text(type.length());
    }

    private static Mapping<?> longText(HanaType type, JobZone zone) {
        return HanaMappings.text(0);
    }
}
