package datax.connectors.testing.hana.sql;

import static java.util.Objects.requireNonNull;

import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Family;
import datax.connectors.testing.hana.type.Kind;
import datax.connectors.testing.hana.type.SqlError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Translates calls of functions, aggregates and window functions. */
final class CallParser {
    private static final Map<String, DataType> CONVERSIONS = conversions();
    private static final Expression SESSION_TIME_FORMAT =
            Expression.cast("COALESCE(HANA_VARIABLE('TIME_FORMAT'), '')", DataType.STRING);
    private static final Map<String, DataType> SESSION_VALUES = Map.of(
            "CURRENT_SCHEMA", DataType.STRING,
            "CURRENT_USER", DataType.STRING,
            "SESSION_USER", DataType.STRING,
            "CURRENT_CONNECTION", DataType.INTEGER,
            "CURRENT_DATE", DataType.DATE,
            "CURRENT_TIME", DataType.TIME,
            "CURRENT_TIMESTAMP", DataType.TIMESTAMP,
            "CURRENT_UTCDATE", DataType.DATE,
            "CURRENT_UTCTIME", DataType.TIME,
            "CURRENT_UTCTIMESTAMP", DataType.TIMESTAMP);

    private final Tokens tokens;
    private final Typing typing;
    private final ExpressionParser expressions;

    CallParser(Translation translation, ExpressionParser expressions) {
        tokens = translation.tokens;
        typing = translation.typing;
        this.expressions = expressions;
    }

    /** A function that is written without parentheses. */
    Expression sessionValue() {
        if (tokens.take("SYSUUID")) {
            return Expression.cast("RANDOM_UUID()", DataType.of(Kind.VARBINARY, 16));
        }
        if (!SESSION_VALUES.containsKey(tokens.peek(0).text())) {
            throw tokens.unexpected();
        }
        return sessionValue(tokens.next().text());
    }

    Expression call() {
        String name = tokens.next().text();
        return switch (name) {
            case "CAST" -> tokens.inParentheses(this::cast);
            case "COUNT", "MIN", "MAX", "SUM", "AVG" -> aggregate(name);
            case "NTILE", "ROW_NUMBER", "RANK", "DENSE_RANK" -> {
                String call = name + "(" + Expression.join(typing.coerceAll(arguments(), DataType.BIGINT)) + ")";
                yield Expression.of(call + window(), DataType.BIGINT);
            }
            default -> function(name, arguments());
        };
    }

    /** A spatial method, after its dot. */
    Expression method(Expression target) {
        String name = tokens.expect(Token.Type.WORD);
        List<Expression> arguments = arguments();
        arguments.add(0, target);
        return name.equals("ST_SRID")
                ? Expression.cast(Integer.toString(target.type().srid()), DataType.INTEGER)
                : ScalarFunction.call(name, arguments, typing);
    }

    private Expression sessionValue(String name) {
        DataType type = requireNonNull(SESSION_VALUES.get(name));
        DataType given = type.family() == Family.TEXT || type.family() == Family.INTEGER ? type : DataType.TIMESTAMP;
        return typing.assign(Expression.cast("HANA_SESSION('" + name + "')", given), type);
    }

    private List<Expression> arguments() {
        return tokens.take("( )") ? new ArrayList<>() : tokens.tuple(expressions::value);
    }

    private Expression cast() {
        Expression value = expressions.value();
        tokens.expect("AS");
        boolean sized = tokens.peek(1).is("(");
        DataType type = TypeParser.parse(tokens);
        // SAP's reference binds such a parameter as a string.
        if (value.isUntyped() && (type.kind().isLob() || type.kind().isSpatial())) {
            value = typing.assign(value, type.family() == Family.TEXT ? type : DataType.STRING);
        }
        boolean open = !sized && !type.unbounded().equals(type);
        return typing.assign(value, open ? DataType.of(type.kind(), DataType.MAX_LENGTH) : type);
    }

    private Expression aggregate(String name) {
        if (name.equals("COUNT") && tokens.take("( * )")) {
            return Expression.of("COUNT(*)" + optionalWindow(), DataType.BIGINT);
        }
        tokens.expect("(");
        String quantifier = tokens.takeAny("DISTINCT", "ALL");
        Expression value = expressions.value().comparable();
        tokens.expect(")");
        Family family = value.type().family();
        if (!name.equals("COUNT") && (family == Family.BINARY || family == Family.BOOLEAN)) {
            throw new SqlError(
                    SqlError.TYPE_MISMATCH,
                    "inconsistent datatype: " + name + " of " + value.type().name());
        }
        DataType type =
                switch (name) {
                    case "COUNT" -> DataType.BIGINT;
                    case "SUM" ->
                        value.type().kind() == Kind.DECIMAL
                                ? DataType.decimal(38, value.type().scale())
                                : value.type().common(DataType.INTEGER);
                    case "AVG" -> value.type().common(DataType.DECIMAL);
                    default -> value.type();
                };
        String operand = name.equals("SUM") || name.equals("AVG")
                ? typing.assign(value, type).sql()
                : value.sql();
        return Expression.cast(name + "(" + quantifier + " " + operand + ")" + optionalWindow(), type);
    }

    private String optionalWindow() {
        return tokens.at("OVER") ? window() : "";
    }

    private String window() {
        tokens.expect("OVER (");
        String partition = tokens.take("PARTITION BY")
                ? "PARTITION BY "
                        + Expression.join(tokens.list(() -> expressions.value().comparable()))
                : "";
        String order = tokens.take("ORDER BY") ? " ORDER BY " + String.join(", ", tokens.list(this::sortKey)) : "";
        tokens.expect(")");
        return " OVER (" + partition + order + ")";
    }

    private String sortKey() {
        return expressions.value().comparable().sql() + expressions.direction();
    }

    private Expression function(String name, List<Expression> arguments) {
        DataType target = CONVERSIONS.get(name);
        if (target != null) {
            return conversion(name, arguments, target);
        }
        return switch (name) {
            case "NOW" -> sessionValue("CURRENT_TIMESTAMP");
            case "RAND" -> Expression.of("RAND()", DataType.DOUBLE);
            case "SESSION_CONTEXT" ->
                Expression.cast(
                        "HANA_VARIABLE(" + counted(name, arguments, 1, 1).get(0).sql() + ")", DataType.STRING);
            case "CONCAT" ->
                expressions.concatenate(counted(name, arguments, 2, 2).get(0), arguments.get(1));
            case "IFNULL" -> inCommonType("COALESCE", counted(name, arguments, 2, 2));
            case "NULLIF", "MOD" -> inCommonType(name, counted(name, arguments, 2, 2));
            case "COALESCE", "GREATEST", "LEAST" -> inCommonType(name, counted(name, arguments, 1, Integer.MAX_VALUE));
            case "ABS", "FLOOR", "CEIL", "SIGN" -> inCommonType(name, counted(name, arguments, 1, 1));
            case "ROUND" ->
                Expression.cast(
                        "ROUND(" + Expression.join(counted(name, arguments, 1, 2)) + ")",
                        arguments.get(0).type());
            case "LENGTH" -> length(counted(name, arguments, 1, 1).get(0));
            case "ARRAY" -> {
                DataType element = typing.common(arguments);
                yield Expression.cast(
                        "ARRAY[" + Expression.join(typing.coerceAll(arguments, element)) + "]",
                        element.withArray(true));
            }
            case "CARDINALITY" ->
                Expression.cast(
                        "CARDINALITY(" + counted(name, arguments, 1, 1).get(0).sql() + ")", DataType.INTEGER);
            case "MEMBER_AT" -> member(counted(name, arguments, 2, 2).get(0), arguments.get(1));
            default -> ScalarFunction.call(name, arguments, typing);
        };
    }

    private Expression length(Expression value) {
        String sql = value.type().family() == Family.BINARY
                ? "OCTET_LENGTH(" + value.sql() + ")"
                : "CHAR_LENGTH(" + typing.coerce(value, DataType.STRING).sql() + ")";
        return Expression.cast(sql, DataType.INTEGER);
    }

    private Expression member(Expression array, Expression position) {
        String index = typing.coerce(position, DataType.INTEGER).sql();
        return Expression.cast(
                "CASE WHEN " + index + " <= CARDINALITY(" + array.sql() + ") THEN (" + array.sql() + ")[" + index
                        + "] END",
                array.type().withArray(false));
    }

    private Expression inCommonType(String name, List<Expression> arguments) {
        DataType type = typing.common(arguments);
        return Expression.cast(name + "(" + Expression.join(typing.coerceAll(arguments, type)) + ")", type);
    }

    private Expression conversion(String name, List<Expression> arguments, DataType target) {
        if (target.family() == Family.DECIMAL && arguments.size() == 3) {
            List<Integer> sizes =
                    arguments.stream().skip(1).map(CallParser::constant).toList();
            return typing.assign(arguments.get(0), TypeParser.sized(Kind.DECIMAL, sizes));
        }
        counted(name, arguments, 1, 2);
        if (target.family() == Family.TIME && arguments.get(0).type().family() == Family.TEXT) {
            Expression format = arguments.size() == 2 ? arguments.get(1) : SESSION_TIME_FORMAT;
            return ScalarFunction.call(ScalarFunction.PARSE_TIME, List.of(arguments.get(0), format), typing);
        }
        if (arguments.size() == 1) {
            return typing.assign(arguments.get(0), target);
        }
        if (target.family() != Family.TEXT) {
            return typing.assign(ScalarFunction.call(ScalarFunction.PARSE, arguments, typing), target);
        }
        Expression value = arguments.get(0);
        Expression datetime =
                value.type().family() == Family.TIME ? Expression.of(value.sql(), DataType.TIMESTAMP) : value;
        return typing.assign(
                ScalarFunction.call(ScalarFunction.FORMAT, List.of(datetime, arguments.get(1)), typing), target);
    }

    private static int constant(Expression size) {
        Matcher literal = Pattern.compile("CAST\\('(\\d{1,9})' AS BIGINT\\)").matcher(size.sql());
        if (!literal.matches()) {
            throw SqlError.unsupported("a precision or scale that is not a literal");
        }
        return Integer.parseInt(literal.group(1));
    }

    static List<Expression> counted(String name, List<Expression> arguments, int least, int most) {
        if (arguments.size() < least || arguments.size() > most) {
            throw new SqlError(SqlError.ARGUMENT_COUNT, "wrong number of arguments in function invocation: " + name);
        }
        return arguments;
    }

    private static Map<String, DataType> conversions() {
        Map<String, DataType> types = new HashMap<>(Map.of(
                "TO_INT", DataType.INTEGER,
                "TO_DECIMAL", DataType.DECIMAL,
                "TO_VARCHAR", DataType.of(Kind.VARCHAR, DataType.MAX_LENGTH),
                "TO_NVARCHAR", DataType.STRING,
                "TO_BINARY", DataType.BYTES,
                "TO_VARBINARY", DataType.BYTES));
        String plain = "BOOLEAN TINYINT SMALLINT INTEGER BIGINT SMALLDECIMAL REAL DOUBLE CLOB NCLOB BLOB REAL_VECTOR"
                + " DATE TIME SECONDDATE TIMESTAMP";
        for (String kind : plain.split(" ", -1)) {
            types.put("TO_" + kind, DataType.of(Kind.valueOf(kind)));
        }
        return types;
    }
}
