package datax.connectors.jdbc.connection;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import java.io.Serializable;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** SQL text and the values of its parameters, which stay apart until the server has them. */
public final class Sql implements Serializable {
    public static final Sql EMPTY = of("");

    private final String text;
    private final List<Parameter> parameters;

    private Sql(String text, List<Parameter> parameters) {
        this.text = text;
        this.parameters = parameters;
    }

    /** A statement whose parameters, if any, are text. */
    public static Sql of(String text, String... values) {
        return new Sql(
                text,
                Arrays.stream(values).map(value -> new Parameter(null, value)).collect(toList()));
    }

    /** A comparison such as {@code "ID" > ?}, with a value in the form of {@link Values#text}. */
    public static Sql comparing(String expression, String operator, ColumnType type, String value) {
        return new Sql(
                expression + " " + operator + " " + type.placeholder(),
                Collections.singletonList(new Parameter(type, value)));
    }

    /** Users end statements with a semicolon, which not every server takes. */
    public static String withoutSemicolon(String statement) {
        return statement.replaceFirst("(?<![;\\s])[;\\s]++$", "");
    }

    public Sql then(String more) {
        return then(of(more));
    }

    public Sql then(Sql more) {
        List<Parameter> both = new ArrayList<>(parameters);
        both.addAll(more.parameters);
        return new Sql(text + more.text, both);
    }

    /** Both conditions. An empty one is true. */
    public Sql and(Sql other) {
        return isEmpty() || other.isEmpty() ? then(other) : then(" AND ").then(other);
    }

    /** Either condition. {@code other} may be empty, and then adds nothing. */
    public Sql or(Sql other) {
        return other.isEmpty()
                ? this
                : of("(").then(this).then(" OR ").then(other).then(")");
    }

    /** This statement, limited by a condition that may be empty. */
    public Sql where(Sql condition) {
        return condition.isEmpty() ? this : then(" WHERE ").then(condition);
    }

    public boolean isEmpty() {
        return text.isEmpty();
    }

    public String text() {
        return text;
    }

    void bind(PreparedStatement statement) throws SQLException {
        for (int i = 0; i < parameters.size(); i++) {
            parameters.get(i).bind(statement, i + 1);
        }
    }

    /** For the log. */
    @Override
    public String toString() {
        return parameters.isEmpty()
                ? text
                : text + " with "
                        + parameters.stream()
                                .map(parameter -> Excerpt.of(parameter.value))
                                .collect(joining(", "));
    }

    private static final class Parameter implements Serializable {
        /** Null for plain text. */
        final @Nullable ColumnType type;

        final String value;

        Parameter(@Nullable ColumnType type, String value) {
            this.type = type;
            this.value = value;
        }

        void bind(PreparedStatement statement, int index) throws SQLException {
            if (type == null) {
                statement.setString(index, value);
                return;
            }
            Mapping<?> mapping = type.mapping(JobZone.UTC);
            boolean emptyDate = value.isEmpty() && type.kind().isDateOrTime();
            try {
                mapping.bind(statement, index, mapping.convert(emptyDate ? NoValue.EMPTY_DATE : value));
            } catch (BadValue e) {
                throw ErrorCode.OPTION.error(
                        "A range boundary does not fit its column of type " + type + ": " + e.reason() + ".");
            }
        }
    }
}
