package datax.connectors.testing.hana.sql;

import static java.util.stream.Collectors.joining;

import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Field;
import datax.connectors.testing.hana.type.Kind;
import datax.connectors.testing.hana.type.SqlError;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A piece of H2 SQL with its HANA type.
 *
 * @param isCondition HANA keeps conditions and BOOLEAN values apart
 * @param parameter the number of a bare ? that has yet to learn its type, or else -1
 * @param column the column that it merely names
 */
record Expression(
        String sql,
        DataType type,
        boolean isCondition,
        int parameter,
        @Nullable Field column) {
    static final Expression NULL = of("NULL", DataType.UNKNOWN);

    static Expression of(String sql, DataType type) {
        return new Expression(sql, type, false, -1, null);
    }

    /** For SQL whose type H2 cannot know, or would derive by other rules. */
    static Expression cast(String sql, DataType type) {
        return of("CAST(" + sql + " AS " + type.storage() + ")", type);
    }

    static Expression condition(String sql) {
        return new Expression("(" + sql + ")", DataType.BOOLEAN, true, -1, null);
    }

    static Expression column(String sql, Field field) {
        return new Expression(sql, field.type(), false, -1, field);
    }

    static Expression text(String text) {
        return of(literal(text), DataType.of(Kind.NVARCHAR, Math.max(1, text.length())));
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    static String join(List<Expression> expressions) {
        return expressions.stream().map(Expression::sql).collect(joining(", "));
    }

    boolean isUntyped() {
        return parameter >= 0;
    }

    Expression comparable() {
        if (!type.isComparable()) {
            throw new SqlError(
                    SqlError.TYPE_MISMATCH,
                    "inconsistent datatype: " + type.name() + " cannot be a key, or be compared, sorted or grouped");
        }
        return this;
    }
}
