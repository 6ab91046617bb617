package datax.connectors.testing.databases.oracle;

import datax.connectors.testing.services.ServerVersion;
import datax.connectors.testing.services.ServerVersion.Product;

/** A property that a generated table may have. */
enum Feature {
    PARTITIONS,
    AUDIT_TRIGGER_AFTER,
    AUDIT_TRIGGER_BEFORE,
    STORED_COLUMN,
    VIRTUAL_COLUMN,
    IDENTITY_COLUMN,
    IDENTITY_KEY,
    INVISIBLE_COLUMN,
    INVISIBLE_KEY,
    UNIQUE_NOT_NULL,
    UNIQUE_NULLABLE,
    UNIQUE_COMPOSITE,
    /** A functional index, or a prefix index where the server has none. */
    UNIQUE_EXPRESSION,
    UNIQUE_PARTIAL,
    UNIQUE_DEFERRED,
    UNIQUE_GENERATED,
    /** The table has an INHERITS child with rows, which is not part of the job. */
    EXTERNAL_SUBTABLE,
    REVERSED_COLUMNS,
    EXTRA_COLUMN,
    ROW_SECURITY,
    DISCARDING_TRIGGER,
    DELETE_DISCARDING_TRIGGER,
    CHANGING_TRIGGER,
    NARROW_COLUMN,
    NARROW_KEY;

    boolean isUniqueKey() {
        return name().startsWith("UNIQUE_");
    }

    boolean isSupported(ServerVersion server) {
        return switch (this) {
            case VIRTUAL_COLUMN -> !server.isBefore(Product.POSTGRESQL, 18);
            case INVISIBLE_COLUMN, INVISIBLE_KEY -> server.is(Product.MARIADB) || server.isAtLeast(Product.MYSQL, 8);
            case UNIQUE_PARTIAL,
                    UNIQUE_DEFERRED,
                    EXTERNAL_SUBTABLE,
                    ROW_SECURITY,
                    DISCARDING_TRIGGER,
                    DELETE_DISCARDING_TRIGGER -> server.is(Product.POSTGRESQL);
            default -> true;
        };
    }
}
