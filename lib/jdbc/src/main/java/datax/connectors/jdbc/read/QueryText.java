package datax.connectors.jdbc.read;

import datax.connectors.jdbc.SqlToken;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.TableIdentifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What can plainly be seen in a user's query or select list, without parsing it. */
public final class QueryText {
    private static final String[] AGGREGATES =
            ("COUNT MIN MAX SUM AVG MEDIAN STDDEV STDDEV_POP STDDEV_SAMP VAR VAR_POP VAR_SAMP CORR CORR_SPEARMAN"
                            + " STRING_AGG FIRST_VALUE LAST_VALUE NTH_VALUE PERCENTILE_CONT PERCENTILE_DISC"
                            + " ARRAY_AGG BIT_AND BIT_OR BIT_XOR BOOL_AND BOOL_OR EVERY GROUP_CONCAT JSON_AGG JSONB_AGG JSON_ARRAYAGG"
                            + " JSON_OBJECT_AGG JSONB_OBJECT_AGG JSON_OBJECTAGG MODE STD VARIANCE XMLAGG")
                    .split(" ", -1);
    private static final String[] AFTER_FROM =
            "SELECT WHERE GROUP HAVING ORDER LIMIT UNION INTERSECT EXCEPT MINUS WITH FOR".split(" ", -1);

    private final List<SqlToken> tokens;

    public QueryText(Syntax syntax, String sql) {
        tokens = syntax.tokens(sql);
    }

    /** Whether a column of its result may have several origins, of which the server names only one. */
    boolean hasSetOperation() {
        return tokens.stream().anyMatch(token -> token.is("UNION", "INTERSECT", "EXCEPT", "MINUS"));
    }

    /** Each word and each quoted name, as an exact name. */
    Stream<String> names() {
        return tokens.stream().filter(SqlToken::isName).map(token -> Identifier.exactly(token.value()));
    }

    boolean hasSubquery() {
        return tokens.stream().anyMatch(token -> token.is("FROM"))
                && tokens.stream().anyMatch(token -> token.is("SELECT"));
    }

    boolean hasSum() {
        return IntStream.range(0, tokens.size()).anyMatch(i -> isCall(i, "SUM"));
    }

    /** Whether it calls the function with one of these texts as its first argument. */
    public boolean calls(String function, List<String> arguments) {
        return IntStream.range(2, tokens.size())
                .filter(i -> isCall(i - 2, function) && tokens.get(i).isString())
                .anyMatch(i -> arguments.contains(tokens.get(i).value()));
    }

    /** For a select list: whether a value or a row of the result depends on the table's other rows. */
    boolean spansRows() {
        for (int i = 0; i < tokens.size(); i++) {
            if (is(i, "(") && is(i + 1, "SELECT")) {
                i = closingParenthesis(i);
            } else if (isCall(i, AGGREGATES) || isCall(i, "OVER") || is(i, "DISTINCT", "TOP")) {
                return true;
            }
        }
        return false;
    }

    /** For a select list: whether each item is a wildcard or a column name, with or without an alias. */
    public boolean selectsOnlyNames() {
        return getSelectedColumnNames().stream().allMatch(Optional::isPresent);
    }

    /** For a select list: whether it merges rows. A window function or TOP keeps each row's identity. */
    boolean aggregatesRows() {
        return spansRows() && tokens.stream().noneMatch(token -> token.is("OVER", "TOP"));
    }

    /**
     * For a select list: for each item, the name of the column that it selects unchanged, with or without an alias.
     * For {@code *} and {@code t.*} it is the asterisk. The element is empty for any other expression.
     */
    List<Optional<SqlToken>> getSelectedColumnNames() {
        List<Optional<SqlToken>> names = new ArrayList<>();
        int start = 0;
        int depth = 0;
        for (int i = 0; i <= tokens.size(); i++) {
            if (is(i, "(", "[", ")", "]")) {
                depth += is(i, "(", "[") ? 1 : -1;
            } else if (i == tokens.size() || (depth == 0 && is(i, ","))) {
                names.add(findColumnName(start, i));
                start = i + 1;
            }
        }
        return names;
    }

    /** For a select list: whether its parentheses are balanced and it has no wildcard, so that each item is one column. */
    boolean hasOneColumnPerItem() {
        int depth = 0;
        for (int i = 0; i < tokens.size(); i++) {
            if (is(i, "(", ")")) {
                depth += is(i, "(") ? 1 : -1;
            } else if (is(i, "*") && (i + 1 == tokens.size() || is(i + 1, ","))) {
                return false;
            }
        }
        return depth == 0;
    }

    /** For a select list of one column name: its alias, or else its name, as SQL. */
    String getLabel() {
        return tokens.get(tokens.size() - 1).toString();
    }

    /** Matches {@code [qualifier.]name [[AS] alias]} against the tokens from {@code start} to {@code end}, exclusive. */
    private Optional<SqlToken> findColumnName(int start, int end) {
        int name = start;
        while (name + 2 < end && tokens.get(name).isName() && is(name + 1, ".")) {
            name += 2;
        }
        int remaining = end - name - 1;
        if (remaining == 0 && is(name, "*")) {
            return Optional.of(tokens.get(name));
        }
        boolean isColumn = remaining == 0
                || (remaining == 2 && is(name + 1, "AS"))
                || (remaining == 1
                        && tokens.get(name + 1).isName()
                        && !is(name, "DISTINCT", "ALL", "NOT", "BINARY")
                        && !is(name + 1, "ISNULL", "NOTNULL"));
        return isColumn ? Optional.of(tokens.get(name)).filter(SqlToken::isName) : Optional.empty();
    }

    /** The tables and views that its FROM clauses name. */
    public List<TableIdentifier> tables() {
        List<TableIdentifier> tables = new ArrayList<>();
        BitSet inFrom = new BitSet();
        int depth = 0;
        boolean tableIsNext = false;
        for (int i = 0; i < tokens.size(); i++) {
            if (is(i, "(")) {
                inFrom.set(++depth, tableIsNext);
                continue;
            }
            if (is(i, ")")) {
                depth = Math.max(0, depth - 1);
            } else if (is(i, "FROM") || is(i, AFTER_FROM)) {
                inFrom.set(depth, is(i, "FROM"));
            } else if (tableIsNext && tokens.get(i).isName()) {
                tableAt(i).ifPresent(tables::add);
            }
            tableIsNext = inFrom.get(depth) && is(i, "FROM", "JOIN", ",");
        }
        return tables;
    }

    private Optional<TableIdentifier> tableAt(int position) {
        String first = tokens.get(position).value();
        if (is(position + 1, ".") && position + 2 < tokens.size()) {
            return TableIdentifier.parse(Identifier.exactly(first) + "."
                    + Identifier.exactly(tokens.get(position + 2).value()));
        }
        boolean definedByWith =
                IntStream.range(0, position).anyMatch(i -> tokens.get(i).value().equals(first) && isCall(i + 1, "AS"));
        return definedByWith ? Optional.empty() : TableIdentifier.parse(Identifier.exactly(first));
    }

    private int closingParenthesis(int opening) {
        int position = opening;
        for (int depth = 1; depth > 0 && position < tokens.size(); ) {
            position++;
            if (is(position, "(", ")")) {
                depth += is(position, "(") ? 1 : -1;
            }
        }
        return position;
    }

    private boolean isCall(int position, String... functions) {
        return is(position + 1, "(") && is(position, functions);
    }

    private boolean is(int position, String... keywords) {
        return position < tokens.size() && tokens.get(position).is(keywords);
    }
}
