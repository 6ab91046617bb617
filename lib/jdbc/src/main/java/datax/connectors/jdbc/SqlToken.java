package datax.connectors.jdbc;

import java.util.Arrays;

/** A piece of a user's SQL. Looking at these, and not at the text, keeps literals and comments from passing for code. */
public final class SqlToken {
    private final Syntax syntax;
    private final String text;
    private final boolean string;
    private final boolean followsGap;

    SqlToken(Syntax syntax, String text, boolean string, boolean followsGap) {
        this.syntax = syntax;
        this.text = text;
        this.string = string;
        this.followsGap = followsGap;
    }

    /** Whether it is one of these keywords or symbols, in any letter case. */
    public boolean is(String... keywords) {
        return Arrays.stream(keywords).anyMatch(text::equalsIgnoreCase);
    }

    public boolean isString() {
        return string;
    }

    /** Whether it is a word, or a name in quotes. */
    public boolean isName() {
        return !string && (isQuoted() || text.startsWith("_") || Character.isLetter(text.codePointAt(0)));
    }

    /** What it stands for: a word as the server reads it, or what is between its quotes. */
    public String value() {
        if (!isQuoted()) {
            return string ? text : syntax.fold(text);
        }
        String quote = text.substring(0, 1);
        int end = text.length() > 1 && text.endsWith(quote) ? text.length() - 1 : text.length();
        return text.substring(1, end).replace(quote + quote, quote);
    }

    /** Whether white space or a comment stands before it. */
    public boolean followsGap() {
        return followsGap;
    }

    private boolean isQuoted() {
        return "'\"`".indexOf(text.charAt(0)) >= 0;
    }

    /** The token as it was written. */
    @Override
    public String toString() {
        return text;
    }
}
