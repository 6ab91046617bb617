package datax.connectors.spi;

/** What a writer promises when its job fails. */
public enum Delivery {
    /** Some rows may be stored, and a rerun sends them again. */
    AT_LEAST_ONCE,
    /** No row is visible, over all channels. */
    ATOMIC
}
