package datax.connectors.jdbc.write;

/** Why a row was not written. Except for {@link #OTHER}, the cause lies in other rows, which later changes may alter. */
public enum Violation {
    UNIQUE_KEY,
    FOREIGN_KEY,
    /** A partial update found no row. */
    MISSING_ROW,
    OTHER
}
