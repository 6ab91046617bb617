package datax.connectors.jdbc.write;

import datax.connectors.jdbc.SqlToken;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.TableColumn;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A trigger or a rewrite rule of a target table. */
final class Trigger {
    private static final String[] BEFORE_CONDITION = {"IF", "ELSIF", "ELSEIF", "WHEN", "WHERE", "AND", "OR", "NOT", "("
    };

    private final boolean precedesInsert;
    private final @Nullable String sourceCode;

    Trigger(boolean precedesInsert, @Nullable String sourceCode) {
        this.precedesInsert = precedesInsert;
        this.sourceCode = sourceCode;
    }

    /** False only if the trigger's code shows that it leaves these columns of a new row as they are. */
    boolean mayChangeInsertedValues(List<TableColumn> columns, Syntax syntax) {
        if (!precedesInsert || sourceCode == null) {
            return precedesInsert;
        }
        Set<String> columnNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        columns.forEach(column -> columnNames.add(column.name()));
        // The padding keeps each index in range.
        List<SqlToken> tokens = syntax.tokens("; " + sourceCode + "\n; ; ; ;");
        boolean isInOutputClause = false;
        for (int i = 1; i + 3 < tokens.size(); i++) {
            SqlToken token = tokens.get(i);
            boolean startsOutputClause = token.is("CALL", "FOR", "FOREACH")
                    || (token.is("INTO") && !tokens.get(i - 1).is("INSERT"));
            isInOutputClause = startsOutputClause || (isInOutputClause && !token.is(";", "FROM"));
            if (returnsOtherRow(tokens, i) || mayAssign(tokens, i, columnNames, isInOutputClause)) {
                return true;
            }
        }
        return false;
    }

    private static boolean returnsOtherRow(List<SqlToken> tokens, int index) {
        return tokens.get(index).is("RETURN")
                && !(tokens.get(index + 1).is("NEW", "NULL", "OLD")
                        && tokens.get(index + 2).is(";"));
    }

    /** Whether the token at {@code index} is the new row, in a position in which it or one of these columns may get a value. */
    private static boolean mayAssign(
            List<SqlToken> tokens, int index, Set<String> columnNames, boolean isInOutputClause) {
        SqlToken token = tokens.get(index);
        if (!token.isName()
                || !token.value().equalsIgnoreCase("NEW")
                || tokens.get(index - 1).is("RETURN")) {
            return false;
        }
        if (!tokens.get(index + 1).is(".")) {
            return true;
        }
        boolean isAssigned = tokens.get(index + 3).is("=", ":", "[", ".")
                && !tokens.get(index - 1).is(BEFORE_CONDITION);
        return columnNames.contains(tokens.get(index + 2).value()) && (isAssigned || isInOutputClause);
    }
}
