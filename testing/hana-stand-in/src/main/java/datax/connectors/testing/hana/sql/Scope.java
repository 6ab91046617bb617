package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.type.SqlError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns that an expression can name: those of its own query first, then those of the queries around it. */
record Scope(List<Source> sources, @Nullable Scope outer) {
    static final Scope EMPTY = new Scope(List.of(), null);

    static Scope of(Source... sources) {
        return new Scope(List.of(sources), null);
    }

    List<Expression> columns(List<String> qualifier) {
        return sources.stream()
                .filter(source -> source.answersTo(qualifier))
                .flatMap(source -> source.columns().stream())
                .toList();
    }

    Expression resolve(List<String> path) {
        String name = path.get(path.size() - 1);
        List<Expression> found = columns(path.subList(0, path.size() - 1)).stream()
                .filter(column -> Source.field(column).label().equals(name))
                .toList();
        if (found.size() > 1) {
            throw new SqlError(SqlError.AMBIGUOUS_COLUMN, "column ambiguously defined: " + name);
        }
        if (!found.isEmpty()) {
            return found.get(0);
        }
        if (outer == null) {
            throw new SqlError(SqlError.NO_COLUMN, "invalid column name: " + String.join(".", path));
        }
        return outer.resolve(path);
    }
}
