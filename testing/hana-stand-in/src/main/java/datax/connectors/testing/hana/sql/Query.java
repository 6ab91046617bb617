package datax.connectors.testing.hana.sql;

import static java.util.stream.Collectors.joining;

import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Field;
import datax.connectors.testing.hana.type.SqlError;
import java.util.List;
import java.util.stream.IntStream;

/** A translated query. In H2 its columns are called C1, C2 and so on. */
record Query(String sql, List<Field> fields) {
    static String select(List<Expression> items) {
        return IntStream.range(0, items.size())
                .mapToObj(i -> items.get(i).sql() + " AS C" + (i + 1))
                .collect(joining(", "));
    }

    List<DataType> types() {
        return fields.stream().map(Field::type).toList();
    }

    Source asSource(Name name, String alias) {
        List<Expression> columns = IntStream.range(0, fields.size())
                .mapToObj(i -> Expression.column(alias + ".C" + (i + 1), fields.get(i)))
                .toList();
        return new Source(name.schema(), name.object(), "(" + sql + ") " + alias, columns);
    }

    /** H2 SQL for the same rows in other types. */
    String convertedTo(List<DataType> types, Translation translation) {
        requireCount(fields.size(), types.size());
        if (types.equals(types())) {
            return sql;
        }
        Source rows = asSource(new Name("", ""), translation.newAlias());
        List<Expression> items = IntStream.range(0, types.size())
                .mapToObj(i -> translation.typing.assign(rows.columns().get(i), types.get(i)))
                .toList();
        return "SELECT " + select(items) + " FROM " + rows.sql();
    }

    Query labelled(List<String> labels) {
        requireCount(fields.size(), labels.size());
        return new Query(
                sql,
                IntStream.range(0, labels.size())
                        .mapToObj(i -> fields.get(i).labelled(labels.get(i)))
                        .toList());
    }

    static void requireCount(int values, int columns) {
        if (values != columns) {
            throw values > columns
                    ? new SqlError(SqlError.TOO_MANY_VALUES, "too many values")
                    : new SqlError(SqlError.TOO_FEW_VALUES, "not enough values");
        }
    }
}
