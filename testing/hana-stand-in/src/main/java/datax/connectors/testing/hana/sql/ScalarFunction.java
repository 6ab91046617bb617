package datax.connectors.testing.hana.sql;

import static datax.connectors.testing.hana.type.DataType.BIGINT;
import static datax.connectors.testing.hana.type.DataType.BYTES;
import static datax.connectors.testing.hana.type.DataType.DOUBLE;
import static datax.connectors.testing.hana.type.DataType.INTEGER;
import static datax.connectors.testing.hana.type.DataType.STRING;
import static datax.connectors.testing.hana.type.DataType.TIMESTAMP;
import static java.util.Objects.requireNonNull;

import datax.connectors.testing.hana.type.Conversion;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Geometry;
import datax.connectors.testing.hana.type.Kind;
import datax.connectors.testing.hana.type.SqlError;
import datax.connectors.testing.hana.type.Ticks;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A function with fixed argument types that gives NULL for a NULL.
 *
 * @param result UNKNOWN stands for the type of the first argument
 * @param body null where H2 has the same function under the same name
 */
public record ScalarFunction(
        DataType result,
        int required,
        List<DataType> parameters,
        @Nullable Function<List<Object>, Object> body) {

    // In lower case, so that no statement can call them.
    static final String PARSE = "parse";
    static final String PARSE_TIME = "parseTime";
    static final String FORMAT = "format";

    private static final DataType SHAPE = DataType.of(Kind.ST_GEOMETRY);
    private static final Map<String, ScalarFunction> ALL = Map.ofEntries(
            inH2("UPPER", STRING, 1, STRING),
            inH2("LOWER", STRING, 1, STRING),
            inH2("TRIM", STRING, 1, STRING),
            inH2("LTRIM", STRING, 1, STRING, STRING),
            inH2("RTRIM", STRING, 1, STRING, STRING),
            inH2("LEFT", STRING, 2, STRING, INTEGER),
            inH2("RIGHT", STRING, 2, STRING, INTEGER),
            inH2("SUBSTRING", STRING, 2, STRING, INTEGER, INTEGER),
            inH2("SUBSTR", STRING, 2, STRING, INTEGER, INTEGER),
            inH2("LPAD", STRING, 2, STRING, INTEGER, STRING),
            inH2("RPAD", STRING, 2, STRING, INTEGER, STRING),
            inH2("REPLACE", STRING, 3, STRING, STRING, STRING),
            inH2("POWER", DOUBLE, 2, DOUBLE, DOUBLE),
            inH2("SQRT", DOUBLE, 1, DOUBLE),
            inH2("BITAND", BIGINT, 2, BIGINT, BIGINT),
            inJava("LOCATE", INTEGER, it -> text(it, 0).indexOf(text(it, 1)) + 1L, STRING, STRING),
            inJava("CHAR", STRING, it -> Character.toString((int) number(it, 0)), INTEGER),
            inJava("NCHAR", STRING, it -> Character.toString((int) number(it, 0)), INTEGER),
            inJava("HEXTOBIN", BYTES, it -> fromHex(text(it, 0)), STRING),
            inJava("BINTOHEX", STRING, it -> Conversion.convert(it.get(0), BYTES, STRING.unbounded()), BYTES),
            inJava(PARSE, TIMESTAMP, it -> Ticks.parse(text(it, 0), text(it, 1)), STRING, STRING),
            inJava(PARSE_TIME, DataType.TIME, it -> Ticks.parseTime(text(it, 0), text(it, 1)), STRING, STRING),
            inJava(FORMAT, STRING, it -> Ticks.format(number(it, 0), text(it, 1)), TIMESTAMP, STRING),
            adding("ADD_NANO100", TIMESTAMP, 1),
            adding("ADD_SECONDS", TIMESTAMP, Ticks.SECOND),
            adding("ADD_DAYS", DataType.UNKNOWN, Ticks.DAY),
            addingMonths("ADD_MONTHS", 1),
            addingMonths("ADD_YEARS", 12),
            between("NANO100_BETWEEN", BIGINT, 1),
            between("SECONDS_BETWEEN", BIGINT, Ticks.SECOND),
            between("DAYS_BETWEEN", INTEGER, Ticks.DAY),
            part("YEAR", "YYYY"),
            part("MONTH", "MM"),
            part("DAYOFMONTH", "DD"),
            part("HOUR", "HH24"),
            part("MINUTE", "MI"),
            inJava("ST_ASWKB", DataType.of(Kind.BLOB), it -> it.get(0), SHAPE),
            inJava("ST_ASBINARY", DataType.of(Kind.BLOB), it -> it.get(0), SHAPE),
            inJava("ST_ASWKT", DataType.of(Kind.NCLOB), it -> Geometry.format((byte[]) it.get(0)), SHAPE),
            inJava("ST_ASTEXT", DataType.of(Kind.NCLOB), it -> Geometry.format((byte[]) it.get(0)), SHAPE),
            shape("ST_GEOMFROMTEXT", STRING, it -> Geometry.parse(text(it, 0))),
            shape("ST_GEOMFROMWKT", STRING, it -> Geometry.parse(text(it, 0))),
            shape("ST_GEOMFROMWKB", DataType.of(Kind.BLOB), it -> it.get(0)),
            Map.entry(
                    "ST_POINT",
                    new ScalarFunction(
                            DataType.of(Kind.ST_POINT), 1, List.of(STRING, STRING, INTEGER), ScalarFunction::point)));

    /** Runs a function that is written in Java. */
    public static Object apply(String name, List<Object> arguments) {
        return requireNonNull(requireNonNull(ALL.get(name)).body).apply(arguments);
    }

    static Expression call(String name, List<Expression> arguments, Typing typing) {
        ScalarFunction function = ALL.get(name);
        if (function == null) {
            throw new SqlError(SqlError.NO_FUNCTION, "invalid name of function or procedure: " + name);
        }
        CallParser.counted(name, arguments, function.required, function.parameters.size());
        List<Expression> typed = new ArrayList<>();
        for (Expression argument : arguments) {
            DataType type = function.parameters.get(typed.size());
            typed.add(type.family().isNumber() ? typing.assign(argument, type) : typing.coerce(argument, type));
        }
        String start = function.body == null ? name + "(" : "HANA_CALL('" + name + "', ";
        return Expression.cast(
                start + Expression.join(typed) + ")",
                function.result.kind() == Kind.UNKNOWN ? typed.get(0).type() : function.result);
    }

    private static Map.Entry<String, ScalarFunction> inH2(
            String name, DataType result, int required, DataType... parameters) {
        return Map.entry(name, new ScalarFunction(result, required, List.of(parameters), null));
    }

    private static Map.Entry<String, ScalarFunction> inJava(
            String name, DataType result, Function<List<Object>, Object> body, DataType... parameters) {
        return Map.entry(name, new ScalarFunction(result, parameters.length, List.of(parameters), body));
    }

    private static Map.Entry<String, ScalarFunction> adding(String name, DataType result, long unit) {
        Function<List<Object>, Object> add = it -> Ticks.add(
                number(it, 0),
                ((BigDecimal) it.get(1)).multiply(BigDecimal.valueOf(unit)).longValue());
        return inJava(name, result, add, TIMESTAMP, unit == Ticks.DAY ? DataType.decimal(10, 0) : DataType.DECIMAL);
    }

    private static Map.Entry<String, ScalarFunction> addingMonths(String name, int unit) {
        return inJava(
                name,
                DataType.UNKNOWN,
                it -> Ticks.addMonths(number(it, 0), (int) number(it, 1) * unit),
                TIMESTAMP,
                INTEGER);
    }

    private static Map.Entry<String, ScalarFunction> between(String name, DataType result, long unit) {
        return inJava(name, result, it -> (number(it, 1) - number(it, 0)) / unit, TIMESTAMP, TIMESTAMP);
    }

    private static Map.Entry<String, ScalarFunction> part(String name, String format) {
        return inJava(name, INTEGER, it -> Long.valueOf(Ticks.format(number(it, 0), format)), TIMESTAMP);
    }

    /** The optional second argument is the SRID, which the stand-in keeps per column only. */
    private static Map.Entry<String, ScalarFunction> shape(
            String name, DataType input, Function<List<Object>, Object> body) {
        return Map.entry(name, new ScalarFunction(SHAPE, 1, List.of(input, INTEGER), body));
    }

    private static byte[] point(List<Object> arguments) {
        String first = text(arguments, 0);
        boolean coordinates = arguments.size() > 1 && !first.contains("(");
        return Geometry.parse(coordinates ? "POINT (" + first + " " + text(arguments, 1) + ")" : first);
    }

    private static byte[] fromHex(String hex) {
        try {
            return HexFormat.of().parseHex(hex);
        } catch (IllegalArgumentException e) {
            throw new SqlError(SqlError.BAD_NUMBER, "invalid number: not a hexadecimal string");
        }
    }

    private static String text(List<Object> arguments, int index) {
        return (String) arguments.get(index);
    }

    private static long number(List<Object> arguments, int index) {
        return (Long) arguments.get(index);
    }
}
