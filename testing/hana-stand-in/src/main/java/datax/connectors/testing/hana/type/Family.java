package datax.connectors.testing.hana.type;

/** Kinds whose values share one Java class and one H2 type, so that they compare without a conversion. */
public enum Family {
    /** The NULL literal. */
    UNKNOWN,
    BOOLEAN,
    /** Held as Long. */
    INTEGER,
    /** Held as BigDecimal. */
    DECIMAL,
    /** Held as Double. */
    FLOAT,
    TEXT,
    /** Held as byte[]. */
    BINARY,
    /** Held as Long: see {@link Ticks}. */
    DATETIME,
    /** Held as Long: the ticks of a time on the first day. */
    TIME;

    public boolean isNumber() {
        return this == INTEGER || this == DECIMAL || this == FLOAT;
    }
}
