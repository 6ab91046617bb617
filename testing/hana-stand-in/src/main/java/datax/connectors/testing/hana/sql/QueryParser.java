package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Field;
import datax.connectors.testing.hana.type.SqlError;
import java.util.ArrayList;
import java.util.List;

/** Translates a SELECT, with its set operations, ORDER BY and LIMIT. */
final class QueryParser {
    private final Translation translation;
    private final Tokens tokens;
    private final Scope outer;

    /** The columns that ORDER BY may name besides the result's own. */
    private Scope sortScope = Scope.EMPTY;

    private String top = "";

    QueryParser(Translation translation, Scope outer) {
        this.translation = translation;
        tokens = translation.tokens;
        this.outer = outer;
    }

    Query query() {
        if (tokens.take("WITH")) {
            do {
                namedQuery();
            } while (tokens.take(","));
        }
        Query query = term();
        while (tokens.atAny("UNION", "INTERSECT", "EXCEPT", "MINUS")) {
            String operator = tokens.expectAny("UNION ALL", "UNION", "INTERSECT", "EXCEPT", "MINUS");
            query = combine(query, operator.replace("MINUS", "EXCEPT"), term());
            sortScope = Scope.EMPTY;
        }
        List<Field> fields = query.fields();
        String order =
                tokens.take("ORDER BY") ? " ORDER BY " + String.join(", ", tokens.list(() -> sortKey(fields))) : "";
        return new Query(query.sql() + order + limit(), fields);
    }

    private void namedQuery() {
        String name = tokens.name();
        List<String> labels = tokens.at("(") ? tokens.tuple(tokens::name) : List.of();
        tokens.expect("AS");
        Query query = tokens.inParentheses(new QueryParser(translation, Scope.EMPTY)::query);
        translation.namedQueries.put(name, labels.isEmpty() ? query : query.labelled(labels));
    }

    private Query term() {
        if (tokens.at("(")) {
            Query inner = tokens.inParentheses(new QueryParser(translation, outer)::query);
            return new Query("(" + inner.sql() + ")", inner.fields());
        }
        tokens.expect("SELECT");
        top = tokens.take("TOP") ? " LIMIT " + tokens.integer() : "";
        String quantifier = tokens.takeAny("DISTINCT", "ALL");

        // The select list can only be typed once the FROM clause is known.
        int listStart = tokens.position();
        tokens.skipTo("FROM");
        tokens.next();
        FromParser from = new FromParser(translation, outer);
        String fromSql = from.parse();
        int fromEnd = tokens.position();
        Scope scope = from.scope();

        tokens.moveTo(listStart);
        List<Expression> items =
                tokens.list(() -> items(scope)).stream().flatMap(List::stream).toList();
        tokens.expect("FROM");
        tokens.moveTo(fromEnd);
        if (quantifier.equals("DISTINCT")) {
            items.forEach(Expression::comparable);
        }
        sortScope = scope;
        return new Query(
                "SELECT " + quantifier + " " + Query.select(items) + " FROM " + fromSql + filters(scope),
                items.stream().map(Source::field).toList());
    }

    private List<Expression> items(Scope scope) {
        int start = tokens.position();
        List<String> qualifier = new ArrayList<>();
        while (tokens.atName() && tokens.peek(1).is(".")) {
            qualifier.add(tokens.name());
            tokens.next();
        }
        if (tokens.take("*")) {
            List<Expression> columns = scope.columns(qualifier);
            if (columns.isEmpty()) {
                throw new SqlError(SqlError.NO_TABLE, "invalid table name: " + String.join(".", qualifier));
            }
            return columns;
        }
        tokens.moveTo(start);
        Expression value = translation.expressions(scope).value();
        Field column = value.column();
        Field field = column != null ? column : Field.computed(tokens.textFrom(start), value.type());
        return List.of(Expression.column(
                value.sql(), tokens.alias().map(field::labelled).orElse(field)));
    }

    private String filters(Scope scope) {
        ExpressionParser expressions = translation.expressions(scope);
        String sql = expressions.where();
        if (tokens.take("GROUP BY")) {
            sql += " GROUP BY "
                    + Expression.join(tokens.list(() -> expressions.value().comparable()));
        }
        return tokens.take("HAVING") ? sql + " HAVING " + expressions.condition() : sql;
    }

    private Query combine(Query left, String operator, Query right) {
        Query.requireCount(right.fields().size(), left.fields().size());
        List<Field> fields = new ArrayList<>();
        for (Field field : left.fields()) {
            DataType other = right.fields().get(fields.size()).type();
            fields.add(Field.computed(field.label(), field.type().common(other)));
        }
        List<DataType> types = fields.stream().map(Field::type).toList();
        if (!operator.equals("UNION ALL")) {
            types.forEach(type -> Expression.of("", type).comparable());
        }
        return new Query(
                left.convertedTo(types, translation) + " " + operator + " " + right.convertedTo(types, translation),
                fields);
    }

    private String sortKey(List<Field> fields) {
        ExpressionParser expressions = translation.expressions(sortScope);
        int position = resultPosition(fields);
        Expression key = position == 0
                ? expressions.value()
                : Expression.of(
                        Integer.toString(position), fields.get(position - 1).type());
        return key.comparable().sql() + expressions.direction();
    }

    /** Takes a sort key that is just the number or label of a result column; else 0. */
    private int resultPosition(List<Field> fields) {
        Token after = tokens.peek(1);
        if (after.type() == Token.Type.SYMBOL && !after.is(",") && !after.is(")")) {
            return 0;
        }
        if (tokens.at(Token.Type.NUMBER)) {
            int position = tokens.integer();
            if (position < 1 || position > fields.size()) {
                throw new SqlError(SqlError.NO_COLUMN, "invalid column name: ORDER BY " + position);
            }
            return position;
        }
        int position = tokens.atName()
                ? fields.stream()
                                .map(Field::label)
                                .toList()
                                .indexOf(tokens.peek(0).text())
                        + 1
                : 0;
        if (position > 0) {
            tokens.next();
        }
        return position;
    }

    private String limit() {
        if (!tokens.take("LIMIT")) {
            return top;
        }
        ExpressionParser numbers = translation.expressions(Scope.EMPTY);
        String limit = " LIMIT " + numbers.value(DataType.BIGINT).sql();
        return tokens.take("OFFSET")
                ? limit + " OFFSET " + numbers.value(DataType.BIGINT).sql()
                : limit;
    }
}
