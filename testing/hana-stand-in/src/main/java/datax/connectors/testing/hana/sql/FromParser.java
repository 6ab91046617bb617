package datax.connectors.testing.hana.sql;

import static java.util.stream.Collectors.joining;

import datax.connectors.testing.hana.catalog.Catalog;
import datax.connectors.testing.hana.catalog.Column;
import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.catalog.Relation;
import datax.connectors.testing.hana.catalog.SystemView;
import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.catalog.View;
import datax.connectors.testing.hana.type.Field;
import datax.connectors.testing.hana.type.SqlError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Translates a FROM clause. Views, partitions and samples all become subqueries in H2. */
final class FromParser {
    private final Translation translation;
    private final Tokens tokens;
    private final Scope outer;
    private final List<Source> sources = new ArrayList<>();

    FromParser(Translation translation, Scope outer) {
        this.translation = translation;
        tokens = translation.tokens;
        this.outer = outer;
    }

    Scope scope() {
        return new Scope(List.copyOf(sources), outer);
    }

    String parse() {
        return String.join(", ", tokens.list(this::joined));
    }

    private String joined() {
        sources.add(source());
        StringBuilder sql = new StringBuilder(sources.get(sources.size() - 1).sql());
        while (tokens.atAny("JOIN", "INNER", "LEFT", "RIGHT", "CROSS")) {
            String kind = tokens.takeAny("INNER", "LEFT OUTER", "LEFT", "RIGHT OUTER", "RIGHT", "CROSS");
            tokens.expect("JOIN");
            if (kind.startsWith("RIGHT")) {
                sources.replaceAll(Source::optional);
            }
            Source right = source();
            sources.add(kind.startsWith("LEFT") ? right.optional() : right);
            sql.append(' ').append(kind).append(" JOIN ").append(right.sql());
            if (!kind.equals("CROSS")) {
                tokens.expect("ON");
                sql.append(" ON ").append(translation.expressions(scope()).condition());
            }
        }
        return sql.toString();
    }

    Source source() {
        String alias = translation.newAlias();
        if (tokens.at("(")) {
            Query query = tokens.inParentheses(new QueryParser(translation, Scope.EMPTY)::query);
            return query.asSource(new Name("", ""), alias).aliased(tokens.alias());
        }
        boolean qualified = tokens.peek(1).is(".");
        Name name = translation.name();
        Query named = qualified ? null : translation.namedQueries.get(name.object());
        if (named != null) {
            return named.asSource(name, alias).aliased(tokens.alias());
        }
        Relation relation = translation.resolve(name, qualified).orElse(null);
        if (relation instanceof Table table) {
            return table(table, name, alias);
        }
        if (relation instanceof View view) {
            Source rows = view(view).asSource(name, alias).aliased(tokens.alias());
            if (tokens.at("TABLESAMPLE")) {
                throw SqlError.unsupported("TABLESAMPLE on the view " + name);
            }
            return rows;
        }
        return SystemView.named(name.object())
                .filter(view -> !qualified || name.schema().equals(Catalog.SYSTEM))
                .map(view -> systemView(view, new Name(Catalog.SYSTEM, name.object()), alias))
                .orElseThrow(() -> translation.missing(name))
                .aliased(tokens.alias());
    }

    private Source table(Table table, Name name, String alias) {
        translation.tablesRead.add(table);
        List<String> filters = new ArrayList<>();
        if (tokens.take("PARTITION")) {
            filters.add(partitions(table));
        }
        Optional<String> userAlias = tokens.alias();
        if (tokens.take("TABLESAMPLE")) {
            tokens.takeAny("BERNOULLI", "SYSTEM");
            filters.add("RAND() * 100 < " + tokens.inParentheses(this::percentage));
        }
        String rows = translation
                .catalog
                .generatedRows(table)
                .map(count -> generated(table, count))
                .orElse(table.storage());
        if (!filters.isEmpty()) {
            rows = "(SELECT * FROM " + rows + " WHERE " + String.join(" AND ", filters) + ")";
        }
        return Source.of(name, rows, alias, table.fields()).aliased(userAlias);
    }

    private double percentage() {
        double percentage = Double.parseDouble(tokens.expect(Token.Type.NUMBER));
        if (percentage <= 0 || percentage > 100) {
            throw SqlError.unsupported("a sample size that is not above 0 and up to 100");
        }
        return percentage;
    }

    private String partitions(Table table) {
        List<Integer> ids = tokens.tuple(tokens::integer);
        int count = table.partitioning().count();
        if (ids.stream().anyMatch(id -> id < 1 || id > count)) {
            throw SqlError.unsupported("PARTITION " + ids + " on " + table.name() + " with " + count + " partitions");
        }
        return table.partitioning().idSql() + " IN ("
                + ids.stream().map(String::valueOf).collect(joining(", ")) + ")";
    }

    private static String generated(Table table, long count) {
        StringJoiner items = new StringJoiner(", ");
        for (int i = 0; i < table.columns().size(); i++) {
            Column column = table.columns().get(i);
            String value = i == 0
                    ? "X"
                    : Expression.cast("HANA_GENERATED(X, " + i + ")", column.type())
                            .sql();
            items.add(value + " AS " + Name.quote(column.name()));
        }
        return "(SELECT " + items + " FROM SYSTEM_RANGE(1, " + count + "))";
    }

    private Source systemView(SystemView view, Name name, String alias) {
        translation.readsSystemViews |= !name.object().equals("DUMMY");
        String rows = name.object().equals("DUMMY") ? "DUMMY" : "HANA_SYSTEM_VIEW('" + name.object() + "')";
        Source source = Source.of(name, rows, alias, view.fields());
        boolean perPartition =
                view.fields().stream().anyMatch(field -> field.label().equals("PART_ID"));
        String count = "HANA_RECORD_COUNT(" + alias + ".SCHEMA_NAME, " + alias + ".TABLE_NAME, "
                + (perPartition ? alias + ".PART_ID)" : "0)");
        List<Expression> columns = source.columns().stream()
                .map(column -> Source.field(column).label().equals(SystemView.RECORD_COUNT)
                        ? Expression.column(count, Source.field(column))
                        : column)
                .toList();
        return new Source(name.schema(), name.object(), source.sql(), columns);
    }

    private Query view(View view) {
        if (tokens.at("PARTITION")) {
            throw SqlError.unsupported("PARTITION on the view " + view.name());
        }
        Translation body = new Translation(view, translation);
        if (tokens.take("(")) {
            do {
                View.Parameter parameter = parameter(view, body.viewArguments.size());
                Expression value = translation.expressions(Scope.EMPTY).value(parameter.type());
                body.viewArguments.put(parameter.name(), Expression.of(value.sql(), parameter.type()));
            } while (tokens.take(","));
            tokens.expect(")");
        }
        for (View.Parameter parameter : view.parameters()) {
            body.viewArguments.computeIfAbsent(parameter.name(), name -> defaultOf(parameter));
        }
        Query query = new QueryParser(body, Scope.EMPTY).query();
        return new Query(
                query.convertedTo(view.fields().stream().map(Field::type).toList(), translation), view.fields());
    }

    /** An argument goes by position, by name, or as a placeholder, whose name is matched in any case. */
    private View.Parameter parameter(View view, int position) {
        boolean placeholder = tokens.take("PLACEHOLDER .");
        if (!placeholder
                && !tokens.peek(1).is("=>")
                && position < view.parameters().size()) {
            return view.parameters().get(position);
        }
        String name = tokens.name();
        tokens.expect("=>");
        return view.parameters().stream()
                .filter(it -> name.equalsIgnoreCase(placeholder ? "$$" + it.name() + "$$" : it.name()))
                .findFirst()
                .orElseThrow(() -> SqlError.unsupported("the view " + view.name() + " has no parameter " + name));
    }

    private static Expression defaultOf(View.Parameter parameter) {
        String sql = parameter.defaultSql();
        if (sql == null) {
            throw SqlError.unsupported("the required parameter " + parameter.name() + " is not set");
        }
        return Expression.of(sql, parameter.type());
    }
}
