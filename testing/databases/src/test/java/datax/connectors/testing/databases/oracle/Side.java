package datax.connectors.testing.databases.oracle;

/** The schemas in which a feature or a constraint exists. */
enum Side {
    SOURCE,
    TARGET,
    BOTH;

    boolean includes(Side side) {
        return this == BOTH || this == side;
    }
}
