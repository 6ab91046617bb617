package datax.connectors.testing.hana.sql;

import static java.util.Objects.requireNonNull;

import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.type.Field;
import java.util.List;
import java.util.Optional;

/** An item of a FROM clause: how HANA SQL refers to it, its H2 SQL, and its columns. */
record Source(String schema, String name, String sql, List<Expression> columns) {
    /** An H2 table or subquery that has the fields under their own names. */
    static Source of(Name name, String from, String alias, List<Field> fields) {
        List<Expression> columns = fields.stream()
                .map(field -> Expression.column(alias + "." + Name.quote(field.label()), field))
                .toList();
        return new Source(name.schema(), name.object(), from + " " + alias, columns);
    }

    /** The columns with no qualifier, as the definition of their table uses them. */
    static Source unqualified(Name name, List<Field> fields) {
        List<Expression> columns = fields.stream()
                .map(field -> Expression.column(Name.quote(field.label()), field))
                .toList();
        return new Source(name.schema(), name.object(), "", columns);
    }

    static Field field(Expression column) {
        return requireNonNull(column.column());
    }

    Source aliased(Optional<String> alias) {
        return alias.map(it -> new Source("", it, sql, columns)).orElse(this);
    }

    /** As the side of an outer join that may find no row. */
    Source optional() {
        List<Expression> nullable = columns.stream()
                .map(column -> Expression.column(column.sql(), field(column).orNull()))
                .toList();
        return new Source(schema, name, sql, nullable);
    }

    boolean answersTo(List<String> qualifier) {
        return qualifier.isEmpty() || qualifier.equals(List.of(name)) || qualifier.equals(List.of(schema, name));
    }
}
