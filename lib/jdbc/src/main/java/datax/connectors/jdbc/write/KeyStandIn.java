package datax.connectors.jdbc.write;

import datax.connectors.jdbc.type.ColumnType;

/** A type that takes another's place in the key of a staging table. */
public interface KeyStandIn {
    ColumnType type();

    /** A column of the target, in this type. */
    String fromTarget(String column);

    /** A column of this type, in the target's. */
    String toTarget(String column);
}
