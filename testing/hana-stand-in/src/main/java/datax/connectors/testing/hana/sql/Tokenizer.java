package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.type.SqlError;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts HANA SQL into tokens. A character that HANA does not know, such as a backtick, is a syntax error. */
final class Tokenizer {
    private static final int MAX_NAME = 127;
    private static final Pattern BLANK = Pattern.compile("\\s+|--[^\\n]*|/\\*.*?\\*/", Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("[\\p{L}_][\\p{L}\\d_#$]*");
    private static final Pattern NUMBER = Pattern.compile("(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");
    private static final Pattern SYMBOL = Pattern.compile("<>|!=|<=|>=|=>|\\|\\||[-+*/=<>(),.:;]");

    private final String sql;
    private final List<Token> tokens = new ArrayList<>();
    private int position;
    private int parameters;

    private Tokenizer(String sql) {
        this.sql = sql;
    }

    static List<Token> split(String sql) {
        Tokenizer tokenizer = new Tokenizer(sql);
        while (tokenizer.position < sql.length()) {
            tokenizer.next();
        }
        tokenizer.add(Token.Type.END, "", sql.length());
        return tokenizer.tokens;
    }

    private void next() {
        int start = position;
        char first = sql.charAt(start);
        if (first == '"') {
            add(Token.Type.QUOTED, name(quoted('"')), start);
        } else if (first == '\'') {
            add(Token.Type.STRING, quoted('\''), start);
        } else if ("nNxX".indexOf(first) >= 0 && sql.startsWith("'", start + 1)) {
            position++;
            add(Character.toUpperCase(first) == 'N' ? Token.Type.STRING : Token.Type.BYTES, quoted('\''), start);
        } else if (first == '?') {
            position++;
            add(Token.Type.PARAMETER, Integer.toString(parameters++), start);
        } else if (skip(WORD)) {
            add(Token.Type.WORD, name(sql.substring(start, position).toUpperCase(Locale.ROOT)), start);
        } else if (skip(NUMBER)) {
            add(Token.Type.NUMBER, sql.substring(start, position), start);
        } else if (!skip(BLANK)) {
            if (!skip(SYMBOL)) {
                throw error("incorrect syntax near \"" + first + "\"");
            }
            add(Token.Type.SYMBOL, sql.substring(start, position), start);
        }
    }

    private String quoted(char quote) {
        StringBuilder text = new StringBuilder();
        while (position < sql.length() && sql.charAt(position) == quote) {
            int close = sql.indexOf(quote, position + 1);
            if (close < 0) {
                throw error("unterminated quoted string or identifier");
            }
            text.append(sql, position, close);
            position = close + 1;
        }
        // Each piece was taken with its opening quote, which after the first stands for a doubled one.
        return text.substring(1);
    }

    private String name(String name) {
        if (name.isEmpty() || name.length() > MAX_NAME) {
            throw error("an identifier has 1 to " + MAX_NAME + " characters");
        }
        return name;
    }

    private boolean skip(Pattern pattern) {
        Matcher matcher = pattern.matcher(sql).region(position, sql.length());
        boolean found = matcher.lookingAt();
        position = found ? matcher.end() : position;
        return found;
    }

    private void add(Token.Type type, String text, int start) {
        tokens.add(new Token(type, text, start, position));
    }

    private SqlError error(String what) {
        return new SqlError(SqlError.SYNTAX, "sql syntax error: " + what + " (at pos " + (position + 1) + ")");
    }
}
