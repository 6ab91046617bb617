package datax.connectors.testing.hana.sql;

/** A piece of a statement. {@code text} is a word in upper case, or a name or string without its quotes. */
record Token(Type type, String text, int start, int end) {
    enum Type {
        WORD,
        QUOTED,
        STRING,
        BYTES,
        NUMBER,
        /** Its text is its number, from 0. */
        PARAMETER,
        SYMBOL,
        END
    }

    boolean is(String keyword) {
        return (type == Type.WORD || type == Type.SYMBOL) && text.equals(keyword);
    }
}
