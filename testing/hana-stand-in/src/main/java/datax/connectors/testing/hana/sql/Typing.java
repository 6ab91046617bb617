package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Family;
import datax.connectors.testing.hana.type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Inserts HANA's implicit conversions, and gives each ? the type of the place where it stands. */
final class Typing {
    private final List<DataType> parameters;

    Typing(int parameterCount) {
        parameters = new ArrayList<>(Collections.nCopies(parameterCount, DataType.STRING));
    }

    List<DataType> parameters() {
        return List.copyOf(parameters);
    }

    static Expression parameter(int number) {
        return new Expression("CAST(HANA_PARAMETER(" + number + ") AS VARCHAR)", DataType.STRING, false, number, null);
    }

    /** The value as storing it in that type leaves it. */
    Expression assign(Expression expression, DataType to) {
        Expression value = typed(expression, to);
        DataType from = value.type();
        if (from.equals(to)) {
            return value;
        }
        if (from.kind() == Kind.UNKNOWN && !from.array()) {
            return Expression.cast(value.sql(), to);
        }
        if (from.array() != to.array()) {
            throw from.mismatch(to);
        }
        return Expression.cast("HANA_CONVERT(" + value.sql() + ", '" + from.id() + "', '" + to.id() + "')", to);
    }

    /** The value in that type's family, converted only where H2 could not use it as it is. */
    Expression coerce(Expression expression, DataType to) {
        Expression value = typed(expression, to);
        Family family = value.type().family();
        boolean usable =
                family == to.family() || (family.isNumber() && to.family().isNumber());
        return usable && to.kind() != Kind.ALPHANUM ? value : assign(value, to.unbounded());
    }

    DataType common(List<Expression> expressions) {
        return expressions.stream()
                .filter(expression -> !expression.isUntyped())
                .map(Expression::type)
                .reduce(DataType::common)
                .filter(type -> type.kind() != Kind.UNKNOWN)
                .orElse(DataType.STRING);
    }

    List<Expression> coerceAll(List<Expression> expressions, DataType to) {
        return expressions.stream().map(expression -> coerce(expression, to)).toList();
    }

    /** The operands of a comparison. Against an ALPHANUM, digits are padded as the column's are. */
    List<Expression> compared(List<Expression> operands) {
        operands.forEach(Expression::comparable);
        DataType first = operands.get(0).type();
        return coerceAll(operands, first.kind() == Kind.ALPHANUM ? first : common(operands));
    }

    private Expression typed(Expression expression, DataType type) {
        if (!expression.isUntyped()) {
            return expression;
        }
        parameters.set(expression.parameter(), type);
        return Expression.cast("HANA_PARAMETER(" + expression.parameter() + ")", type.unbounded());
    }
}
