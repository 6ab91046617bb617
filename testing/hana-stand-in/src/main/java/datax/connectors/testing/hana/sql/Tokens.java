package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.type.SqlError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A position in a statement's tokens. Methods that take keywords take several, separated by spaces. */
final class Tokens {
    private static final Set<String> RESERVED = Set.of(("ALL ALTER AS BEFORE BEGIN BOTH CASE CHAR CONDITION CONNECT"
                    + " CROSS CUBE CURRENT_CONNECTION CURRENT_DATE CURRENT_SCHEMA CURRENT_TIME CURRENT_TIMESTAMP"
                    + " CURRENT_USER CURRENT_UTCDATE CURRENT_UTCTIME CURRENT_UTCTIMESTAMP CURRVAL CURSOR DECLARE"
                    + " DISTINCT ELSE ELSEIF END EXCEPT EXCEPTION EXEC FALSE FOR FROM FULL GROUP HAVING IF IN INNER"
                    + " INOUT INTERSECT INTO IS JOIN LATERAL LEADING LEFT LIMIT LOOP MINUS NATURAL NCHAR NEXTVAL NULL"
                    + " ON ORDER OUT PRIOR RETURN RETURNS REVERSE RIGHT ROLLUP ROWID SELECT SESSION_USER SET SQL START"
                    + " SYSUUID TABLESAMPLE TOP TRAILING TRUE UNION UNKNOWN USING VALUES WHEN WHERE WHILE WITH")
            .split(" ", -1));

    private final String sql;
    private final List<Token> tokens;
    private int position;

    Tokens(String sql) {
        this.sql = sql;
        tokens = Tokenizer.split(sql);
    }

    int parameterCount() {
        return (int) tokens.stream()
                .filter(token -> token.type() == Token.Type.PARAMETER)
                .count();
    }

    int position() {
        return position;
    }

    void moveTo(int newPosition) {
        position = newPosition;
    }

    /** The statement's own text, from a position to the last token taken. */
    String textFrom(int start) {
        return sql.substring(tokens.get(start).start(), tokens.get(position - 1).end());
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(position + ahead, tokens.size() - 1));
    }

    Token next() {
        if (at(Token.Type.END)) {
            throw unexpected();
        }
        return tokens.get(position++);
    }

    boolean at(Token.Type type) {
        return peek(0).type() == type;
    }

    boolean at(String keywords) {
        String[] words = keywords.split(" ", -1);
        for (int i = 0; i < words.length; i++) {
            if (!peek(i).is(words[i])) {
                return false;
            }
        }
        return true;
    }

    boolean atAny(String... choices) {
        return Arrays.stream(choices).anyMatch(this::at);
    }

    boolean atName() {
        return at(Token.Type.QUOTED) || (at(Token.Type.WORD) && !RESERVED.contains(peek(0).text()));
    }

    boolean atQuery() {
        return atAny("SELECT", "WITH");
    }

    boolean take(String keywords) {
        boolean found = at(keywords);
        position += found ? keywords.split(" ", -1).length : 0;
        return found;
    }

    /** The first of the choices that comes next, or the empty string. */
    String takeAny(String... choices) {
        for (String choice : choices) {
            if (take(choice)) {
                return choice;
            }
        }
        return "";
    }

    void expect(String keywords) {
        if (!take(keywords)) {
            throw unexpected();
        }
    }

    String expect(Token.Type type) {
        if (!at(type)) {
            throw unexpected();
        }
        return next().text();
    }

    String expectAny(String... choices) {
        String choice = takeAny(choices);
        if (choice.isEmpty()) {
            throw unexpected();
        }
        return choice;
    }

    String name() {
        if (!atName()) {
            throw unexpected();
        }
        return next().text();
    }

    Optional<String> alias() {
        return take("AS") || (atName() && !atAny("OFFSET", "PARTITION")) ? Optional.of(name()) : Optional.empty();
    }

    int integer() {
        if (!at(Token.Type.NUMBER) || !peek(0).text().matches("\\d{1,9}")) {
            throw unexpected();
        }
        return Integer.parseInt(next().text());
    }

    /** Items separated by commas. */
    <T> List<T> list(Supplier<T> item) {
        List<T> items = new ArrayList<>();
        do {
            items.add(item.get());
        } while (take(","));
        return items;
    }

    <T> T inParentheses(Supplier<T> content) {
        expect("(");
        T result = content.get();
        expect(")");
        return result;
    }

    <T> List<T> tuple(Supplier<T> item) {
        return inParentheses(() -> list(item));
    }

    /** Moves to the next of these keywords that is outside parentheses. */
    void skipTo(String... keywords) {
        int depth = 0;
        while (depth > 0 || !atAny(keywords)) {
            if (depth == 0 && atAny(")", "SELECT")) {
                throw unexpected();
            }
            Token token = next();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
        }
    }

    SqlError unexpected() {
        Token token = peek(0);
        return new SqlError(
                SqlError.SYNTAX,
                "sql syntax error: incorrect syntax near \"" + sql.substring(token.start(), token.end()) + "\" (at pos "
                        + (token.start() + 1) + ")");
    }
}
