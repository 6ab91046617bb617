package datax.connectors.postgresql;

import datax.connectors.row.value.BadValue;
import org.jspecify.annotations.Nullable;

/** A cursor over the text of an array, a range, an hstore or a tsvector. */
final class LiteralScanner {
    static final String WHITESPACE = " \t\n\r\f\u000b";

    private final String text;
    private final String expectedFormat;
    private int index;

    /** {@code expectedFormat} continues "is not" in a syntax error. */
    LiteralScanner(String text, String expectedFormat) {
        this.text = text;
        this.expectedFormat = expectedFormat;
    }

    static String quote(String value) {
        boolean needsEscapes = value.indexOf('\\') >= 0 || value.indexOf('"') >= 0;
        return '"' + (needsEscapes ? value.replace("\\", "\\\\").replace("\"", "\\\"") : value) + '"';
    }

    /** Skips whitespace, and returns whether any text follows it. */
    boolean hasNext() {
        while (isAtAnyOf(WHITESPACE)) {
            index++;
        }
        return index < text.length();
    }

    boolean isAtAnyOf(String characters) {
        return index < text.length() && characters.indexOf(text.charAt(index)) >= 0;
    }

    /** Skips whitespace, and then the token if it follows, in any letter case. */
    boolean skipToken(String token) {
        boolean found = hasNext() && text.regionMatches(true, index, token, 0, token.length());
        index += found ? token.length() : 0;
        return found;
    }

    void requireToken(String token) throws BadValue {
        if (!skipToken(token)) {
            throw createSyntaxError();
        }
    }

    void requireEnd() throws BadValue {
        if (hasNext()) {
            throw createSyntaxError();
        }
    }

    /** Reads a quoted or an unquoted value. Returns null for the unquoted word NULL. */
    @Nullable
    String readNullableValue(String delimiters) throws BadValue {
        hasNext();
        int start = index;
        String value = readValue('"', delimiters);
        boolean isNull = value.equalsIgnoreCase("NULL") && text.regionMatches(start, value, 0, value.length());
        return isNull ? null : value;
    }

    /** Reads a value in quotes, or else up to a delimiter and without the whitespace around it. Resolves escapes. */
    String readValue(char quote, String delimiters) throws BadValue {
        StringBuilder value = new StringBuilder();
        if (hasNext() && text.charAt(index) == quote) {
            index++;
            // Only a tsvector doubles its quotes.
            for (char next = readCharacter();
                    next != quote || (quote == '\'' && isAtAnyOf("'"));
                    next = readCharacter()) {
                value.append(next == '\\' || next == quote ? readCharacter() : next);
            }
            return value.toString();
        }
        int trimmedLength = 0;
        while (index < text.length() && !isAtAnyOf(delimiters)) {
            char next = readCharacter();
            value.append(next == '\\' ? readCharacter() : next);
            trimmedLength = WHITESPACE.indexOf(next) < 0 ? value.length() : trimmedLength;
        }
        if (trimmedLength == 0) {
            throw createSyntaxError();
        }
        return value.substring(0, trimmedLength);
    }

    BadValue createSyntaxError() {
        return new BadValue(text, "is not " + expectedFormat);
    }

    private char readCharacter() throws BadValue {
        if (index == text.length()) {
            throw createSyntaxError();
        }
        return text.charAt(index++);
    }
}
