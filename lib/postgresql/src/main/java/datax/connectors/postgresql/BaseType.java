package datax.connectors.postgresql;

import datax.connectors.jdbc.type.JsonText;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.NumberMappings;
import datax.connectors.jdbc.type.StringMappings;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.Optional;
import java.util.function.BiFunction;

/** Every type of PostgreSQL's that we move, and how. There is no catch-all: a type that is not here is refused. */
enum BaseType {
    BOOLEAN(Kind.BOOLEAN, "boolean|bool", (type, zone) -> NumberMappings.bool()),
    SMALLINT(
            Kind.SHORT,
            "smallint|int2|smallserial",
            (type, zone) -> NumberMappings.integer(Short.MIN_VALUE, Short.MAX_VALUE)),
    INTEGER(
            Kind.INT,
            "integer|int|int4|serial",
            (type, zone) -> NumberMappings.integer(Integer.MIN_VALUE, Integer.MAX_VALUE)),
    BIGINT(Kind.LONG, "bigint|int8|bigserial", (type, zone) -> NumberMappings.integer(Long.MIN_VALUE, Long.MAX_VALUE)),
    OID(Kind.LONG, "oid", (type, zone) -> NumberMappings.integer(0, 0xFFFF_FFFFL)),
    NUMERIC(Kind.DECIMAL, "numeric|decimal", (type, zone) -> PostgresMappings.numeric(type.size(), type.scale())),
    REAL(Kind.FLOAT, "real|float4", (type, zone) -> PostgresMappings.real()),
    DOUBLE(Kind.DOUBLE, "double precision|float8", (type, zone) -> PostgresMappings.doublePrecision()),

    TEXT(Kind.STRING, "text", BaseType::text),
    VARCHAR(Kind.STRING, "varchar|character varying", BaseType::text),
    CHAR(Kind.STRING, "bpchar|character|char", BaseType::text),
    CITEXT(Kind.STRING, "citext", BaseType::text),
    NAME(Kind.STRING, "name", (type, zone) -> PostgresMappings.name()),
    BYTEA(Kind.BYTES, "bytea", (type, zone) -> StringMappings.bytes(0)),

    DATE(Kind.DATE, "date", TimeMapping::of),
    TIME(Kind.TIME, "time|time without time zone", TimeMapping::of),
    TIMESTAMP(Kind.TIMESTAMP, "timestamp|timestamp without time zone", TimeMapping::of),
    TIMESTAMPTZ(Kind.TIMESTAMPTZ, "timestamptz|timestamp with time zone", TimeMapping::of),
    TIMETZ(
            Kind.STRING,
            "timetz|time with time zone",
            (type, zone) -> PostgresMappings.createParsedMapping(
                    text -> TimeMapping.convertTimeWithOffset(text, type.fractionDigits(), zone))),
    INTERVAL(
            "interval( (year|month|day|hour|minute|second)( to [a-z]+)?)?",
            (type, text) -> IntervalText.convert(
                    text, type.fractionDigits(), type.getName().endsWith("minute to second"))),
    UUID(Kind.STRING, "uuid", (type, zone) -> PostgresMappings.uuid()),
    ENUM("", (type, text) -> text),
    BIT(Kind.STRING, "bit", (type, zone) -> PostgresMappings.createBitStringMapping()),
    VARBIT(Kind.STRING, "varbit|bit varying", (type, zone) -> PostgresMappings.createBitStringMapping()),
    JSONB("jsonb", (type, text) -> JsonText.convert(text, false, number -> number)),
    HSTORE("hstore", (type, text) -> KeyedText.convertHstore(text)),
    TSVECTOR("tsvector", (type, text) -> KeyedText.convertTsvector(text)),
    NETWORK("inet|cidr", (type, text) -> AddressText.convertNetwork(text)),
    MAC_ADDRESS(
            "macaddr8?",
            (type, text) -> AddressText.convertMacAddress(text, type.getName().endsWith("8"))),
    RANGE(
            Kind.STRING,
            "(int[48]|num|ts|tstz|date)(multi)?range",
            (type, zone) -> RangeText.forType(type.getName()).createMapping(zone)),
    GEOMETRY("point|line|lseg|box|path|polygon|circle", (type, text) -> GeometryText.convert(text, type.getName())),
    // The server stores the whole value of the following types, or refuses it.
    PG_LSN("pg_lsn", (type, text) -> text),
    TSQUERY("tsquery", (type, text) -> text),
    LTREE("ltree", (type, text) -> text),
    JSON("json", (type, text) -> text),
    JSONPATH("jsonpath", (type, text) -> text),
    XML("xml", (type, text) -> text);

    /** Refuses text that the server would change when it parses it. */
    private interface Parser {
        String parse(PostgresType type, String text) throws BadValue;
    }

    final Kind kind;
    private final String names;

    @SuppressWarnings("ImmutableEnumChecker") // The lambdas above capture nothing.
    private final BiFunction<PostgresType, JobZone, Mapping<?>> mappings;

    /** {@code names} is a pattern. Unless it stands for several types, its first choice is the name that we declare. */
    BaseType(Kind kind, String names, BiFunction<PostgresType, JobZone, Mapping<?>> mappings) {
        this.kind = kind;
        this.names = names;
        this.mappings = mappings;
    }

    BaseType(String names, Parser parser) {
        this(
                Kind.STRING,
                names,
                (type, zone) -> PostgresMappings.createParsedMapping(text -> parser.parse(type, text)));
    }

    static Optional<BaseType> named(String name) {
        return Arrays.stream(values())
                .filter(type -> type != ENUM && name.matches(type.names))
                .findFirst();
    }

    /** The name that we declare for a type that was named so. */
    String ownName(String given) {
        return EnumSet.of(INTERVAL, NETWORK, MAC_ADDRESS, RANGE, GEOMETRY).contains(this)
                ? given
                : names.split("\\|", -1)[0];
    }

    /** Whether its size is a number of characters or bits. */
    boolean hasLength() {
        return this == VARCHAR || this == CHAR || this == BIT || this == VARBIT;
    }

    /** Whether its size is a number of digits after the second. */
    boolean hasFraction() {
        return kind.hasTimeOfDay() || this == TIMETZ || this == INTERVAL;
    }

    Mapping<?> mapping(PostgresType type, JobZone zone) {
        return mappings.apply(type, zone);
    }

    /** The server would cut the blanks of a text that is too long. */
    private static Mapping<?> text(PostgresType type, JobZone zone) {
        return PostgresMappings.text(Math.max(0, type.size()));
    }
}
