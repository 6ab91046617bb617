package datax.connectors.testing.hana.sql;

import static java.util.stream.Collectors.joining;

import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Family;
import datax.connectors.testing.hana.type.Kind;
import datax.connectors.testing.hana.type.SqlError;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Translates values and conditions. */
final class ExpressionParser {
    private static final int MAX_IN_ELEMENTS = 65_535;

    private final Translation translation;
    private final Tokens tokens;
    private final Typing typing;
    private final Scope scope;

    ExpressionParser(Translation translation, Scope scope) {
        this.translation = translation;
        tokens = translation.tokens;
        typing = translation.typing;
        this.scope = scope;
    }

    String condition() {
        return requireCondition(or());
    }

    /** H2 SQL for the WHERE clause that may come next. */
    String where() {
        return tokens.take("WHERE") ? " WHERE " + condition() : "";
    }

    Expression value() {
        return requireValue(concatenation());
    }

    Expression value(DataType type) {
        return typing.assign(value(), type);
    }

    /** ASC or DESC, and the place of NULLs. */
    String direction() {
        return " " + tokens.takeAny("ASC", "DESC") + " " + tokens.takeAny("NULLS FIRST", "NULLS LAST");
    }

    private Expression or() {
        return connected("OR", () -> connected("AND", this::not));
    }

    private Expression connected(String connective, Supplier<Expression> operand) {
        Expression first = operand.get();
        if (!tokens.at(connective)) {
            return first;
        }
        StringBuilder sql = new StringBuilder(requireCondition(first));
        while (tokens.take(connective)) {
            sql.append(' ').append(connective).append(' ').append(requireCondition(operand.get()));
        }
        return Expression.condition(sql.toString());
    }

    private Expression not() {
        if (tokens.take("NOT")) {
            return Expression.condition("NOT " + requireCondition(not()));
        }
        if (tokens.take("EXISTS")) {
            return Expression.condition("EXISTS (" + subquery().sql() + ")");
        }
        Expression left = concatenation();
        return left.isCondition() ? left : predicate(left);
    }

    private Expression predicate(Expression left) {
        String test = tokens.takeAny("IS NULL", "IS NOT NULL");
        if (!test.isEmpty()) {
            return Expression.condition(left.sql() + " " + test);
        }
        String operator = tokens.takeAny("=", "<>", "!=", "<", "<=", ">", ">=");
        if (!operator.isEmpty()) {
            return compare(left, operator, value());
        }
        operator = tokens.takeAny("BETWEEN", "NOT BETWEEN", "IN", "NOT IN", "LIKE", "NOT LIKE");
        if (operator.endsWith("BETWEEN")) {
            Expression low = value();
            tokens.expect("AND");
            List<Expression> all = typing.compared(List.of(left, low, value()));
            return Expression.condition(all.get(0).sql() + " " + operator + " "
                    + all.get(1).sql() + " AND " + all.get(2).sql());
        }
        if (operator.endsWith("LIKE")) {
            String like = text(left) + " " + operator + " " + text(value());
            return Expression.condition(like + " ESCAPE " + (tokens.take("ESCAPE") ? text(value()) : "''"));
        }
        return operator.isEmpty() ? left : in(left, operator);
    }

    Expression compare(Expression left, String operator, Expression right) {
        List<Expression> both = typing.compared(List.of(left, right));
        return Expression.condition(
                both.get(0).sql() + " " + operator + " " + both.get(1).sql());
    }

    private Expression in(Expression left, String operator) {
        if (tokens.at("( SELECT")) {
            Query query = subquery();
            DataType type = typing.common(
                    List.of(left.comparable(), Expression.of("", query.types().get(0))));
            return Expression.condition(typing.coerce(left, type).sql() + " " + operator + " ("
                    + query.convertedTo(List.of(type), translation) + ")");
        }
        List<Expression> operands = tokens.tuple(this::value);
        if (operands.size() > MAX_IN_ELEMENTS) {
            throw SqlError.unsupported("more than " + MAX_IN_ELEMENTS + " elements for IN");
        }
        operands.add(0, left);
        List<Expression> all = typing.compared(operands);
        return Expression.condition(
                all.get(0).sql() + " " + operator + " (" + Expression.join(all.subList(1, all.size())) + ")");
    }

    private Expression concatenation() {
        Expression left = arithmetic(this::product, "+", "-");
        while (tokens.take("||")) {
            left = concatenate(requireValue(left), requireValue(arithmetic(this::product, "+", "-")));
        }
        return left;
    }

    Expression concatenate(Expression left, Expression right) {
        boolean binary = left.type().family() == Family.BINARY && right.type().family() == Family.BINARY;
        DataType plain = binary ? DataType.BYTES : DataType.STRING;
        Expression first = typing.coerce(left, plain);
        Expression second = typing.coerce(right, plain);
        long length = (long) first.type().length() + second.type().length();
        DataType type = left.type().kind().isLob() || right.type().kind().isLob()
                ? DataType.of(binary ? Kind.BLOB : Kind.NCLOB)
                : DataType.of(plain.kind(), (int) Math.min(length, DataType.MAX_LENGTH));
        return Expression.of("(" + first.sql() + " || " + second.sql() + ")", type);
    }

    private Expression product() {
        return arithmetic(this::signed, "*", "/");
    }

    private Expression arithmetic(Supplier<Expression> operand, String... operators) {
        Expression left = operand.get();
        while (tokens.atAny(operators)) {
            left = calculate(requireValue(left), tokens.next().text(), requireValue(operand.get()));
        }
        return left;
    }

    private Expression calculate(Expression left, String operator, Expression right) {
        DataType type = typing.common(List.of(left, right, Expression.of("", DataType.INTEGER)));
        Expression first = typing.coerce(left, type);
        Expression second = typing.coerce(right, type);
        if (operator.equals("/") && type.family() != Family.FLOAT) {
            // Unlike H2, HANA keeps the fraction of an integer division.
            type = DataType.DECIMAL;
            first = Expression.cast(first.sql(), type);
        } else if (type.kind() == Kind.DECIMAL) {
            type = operator.equals("*")
                    ? DataType.decimal(
                            first.type().length() + second.type().length(),
                            first.type().scale() + second.type().scale())
                    : DataType.decimal(type.length() + 1, type.scale());
        }
        return Expression.cast(first.sql() + " " + operator + " " + second.sql(), type);
    }

    private Expression signed() {
        String sign = tokens.takeAny("-", "+");
        if (tokens.at(Token.Type.NUMBER)) {
            return number(sign + tokens.next().text());
        }
        if (!sign.isEmpty()) {
            return calculate(number("0"), sign, requireValue(signed()));
        }
        Expression result = primary();
        while (tokens.take(".")) {
            result = new CallParser(translation, this).method(result);
        }
        return result;
    }

    private static Expression number(String text) {
        BigDecimal number = new BigDecimal(text);
        int bits = number.unscaledValue().bitLength();
        DataType type;
        if (text.contains("e") || text.contains("E")) {
            type = DataType.DOUBLE;
        } else if (text.contains(".") || bits >= Long.SIZE) {
            type = DataType.decimal(Math.max(number.precision(), number.scale()), number.scale());
        } else {
            type = bits < Integer.SIZE ? DataType.INTEGER : DataType.BIGINT;
        }
        return Expression.cast("'" + number + "'", type);
    }

    private Expression primary() {
        return switch (tokens.peek(0).type()) {
            case STRING -> Expression.text(tokens.next().text());
            case BYTES -> bytes();
            case PARAMETER -> Typing.parameter(Integer.parseInt(tokens.next().text()));
            case SYMBOL -> tokens.take(":") ? viewArgument() : parenthesised();
            case WORD -> word();
            case QUOTED -> column();
            case NUMBER, END -> throw tokens.unexpected();
        };
    }

    private Expression bytes() {
        String hex = tokens.peek(0).text();
        if (hex.length() % 2 != 0 || !hex.chars().allMatch(HexFormat::isHexDigit)) {
            throw tokens.unexpected();
        }
        return Expression.of("X'" + tokens.next().text() + "'", DataType.of(Kind.VARBINARY, hex.length() / 2));
    }

    private Expression viewArgument() {
        Expression argument = translation.viewArguments.get(tokens.peek(0).text());
        if (argument == null) {
            throw tokens.unexpected();
        }
        tokens.next();
        return argument;
    }

    private Expression parenthesised() {
        if (!tokens.at("( SELECT")) {
            return tokens.inParentheses(this::or);
        }
        Query query = subquery();
        Query.requireCount(query.fields().size(), 1);
        return Expression.of("(" + query.sql() + ")", query.types().get(0));
    }

    private Expression word() {
        if (tokens.take("NULL")) {
            return Expression.NULL;
        }
        if (tokens.atAny("TRUE", "FALSE", "UNKNOWN")) {
            return Expression.of(tokens.next().text(), DataType.BOOLEAN);
        }
        if (tokens.take("CASE")) {
            return choice();
        }
        if (tokens.atAny("DATE", "TIME", "TIMESTAMP") && tokens.peek(1).type() == Token.Type.STRING) {
            DataType type = TypeParser.parse(tokens);
            return typing.assign(primary(), type);
        }
        boolean constructor = tokens.at("NEW") && tokens.peek(2).is("(") && tokens.take("NEW");
        CallParser calls = new CallParser(translation, this);
        if (constructor || tokens.peek(1).is("(")) {
            return calls.call();
        }
        return tokens.atName() ? column() : calls.sessionValue();
    }

    private Expression column() {
        List<String> path = new ArrayList<>(List.of(tokens.name()));
        while (tokens.at(".") && !tokens.peek(2).is("(")) {
            tokens.next();
            path.add(tokens.name());
        }
        return scope.resolve(path);
    }

    private Expression choice() {
        Expression subject = tokens.at("WHEN") ? null : value();
        List<String> tests = new ArrayList<>();
        List<Expression> results = new ArrayList<>();
        do {
            tokens.expect("WHEN");
            tests.add(
                    subject == null
                            ? condition()
                            : compare(subject, "=", value()).sql());
            tokens.expect("THEN");
            results.add(value());
        } while (tokens.at("WHEN"));
        results.add(tokens.take("ELSE") ? value() : Expression.NULL);
        tokens.expect("END");

        DataType type = typing.common(results);
        List<Expression> typed = typing.coerceAll(results, type);
        String branches = IntStream.range(0, tests.size())
                .mapToObj(i -> " WHEN " + tests.get(i) + " THEN " + typed.get(i).sql())
                .collect(joining());
        return Expression.cast(
                "CASE" + branches + " ELSE " + typed.get(tests.size()).sql() + " END", type);
    }

    private Query subquery() {
        return tokens.inParentheses(new QueryParser(translation, scope)::query);
    }

    private String text(Expression expression) {
        return typing.coerce(expression, DataType.STRING).sql();
    }

    private String requireCondition(Expression expression) {
        if (!expression.isCondition()) {
            throw tokens.unexpected();
        }
        return expression.sql();
    }

    private Expression requireValue(Expression expression) {
        if (expression.isCondition()) {
            throw tokens.unexpected();
        }
        return expression;
    }
}
