package datax.connectors.testing.hana.sql;

import static java.util.stream.Collectors.joining;

import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.type.SqlError;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** Turns one level of PARTITION BY into an expression that gives a row's partition. */
final class PartitionParser {
    static final String ROW_ID = "_ROWID_";

    private static final int MAX_PARTITIONS = 16_000;

    private final Tokens tokens;
    private final ExpressionParser expressions;

    PartitionParser(Translation translation, Table table) {
        tokens = translation.tokens;
        expressions = translation.expressions(Scope.of(Source.unqualified(table.name(), table.fields())));
    }

    Table.Partitioning parse() {
        String type = tokens.expectAny("HASH", "RANGE", "ROUNDROBIN");
        if (type.equals("ROUNDROBIN")) {
            return spread(type, "", "ABS(" + ROW_ID + ")");
        }
        tokens.expect("(");
        int start = tokens.position();
        List<Expression> key = tokens.list(() -> expressions.value().comparable());
        String written = tokens.textFrom(start);
        tokens.expect(")");
        if (type.equals("RANGE")) {
            return ranges(written, key.get(0));
        }
        String hash = key.stream()
                .map(column -> "COALESCE(ORA_HASH(" + column.sql() + "), 0)")
                .collect(joining(" + "));
        return spread(type, written, hash);
    }

    private Table.Partitioning spread(String type, String written, String number) {
        tokens.expect("PARTITIONS");
        int count = tokens.integer();
        if (count < 1 || count > MAX_PARTITIONS) {
            throw SqlError.unsupported(count + " partitions");
        }
        return new Table.Partitioning(
                type, written, Collections.nCopies(count, ""), "(MOD(" + number + ", " + count + ") + 1)");
    }

    private Table.Partitioning ranges(String written, Expression key) {
        List<String> definitions = new ArrayList<>();
        List<String> tests = tokens.tuple(() -> {
            int start = tokens.position();
            String test = range(key);
            definitions.add(tokens.textFrom(start));
            return test;
        });
        String branches = IntStream.range(0, tests.size())
                .mapToObj(i -> " WHEN " + tests.get(i) + " THEN " + (i + 1))
                .collect(joining());
        return new Table.Partitioning("RANGE", written, definitions, "(CASE" + branches + " END)");
    }

    private String range(Expression key) {
        tokens.expect("PARTITION");
        if (tokens.take("OTHERS")) {
            return "TRUE";
        }
        if (!tokens.takeAny("VALUE =", "VALUES =").isEmpty()) {
            return expressions.compare(key, "=", expressions.value()).sql();
        }
        String lower = expressions.compare(key, ">=", expressions.value()).sql();
        tokens.expect("<= VALUES <");
        return lower + " AND "
                + expressions.compare(key, "<", expressions.value()).sql();
    }
}
