package datax.connectors.row.value;

/** What may stand in a value's place, besides NULL. */
public enum NoValue {
    /** The source did not send the value, so the target keeps the one that it has. */
    ABSENT,
    /** HANA's empty date or time. It is NULL in every other target. */
    EMPTY_DATE
}
