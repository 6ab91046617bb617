package datax.connectors.mysql;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** Every type of MySQL's and MariaDB's that we move. There is no catch-all: a type that is not here is refused. */
enum BaseType {
    TINYINT(Family.INTEGER, 8),
    SMALLINT(Family.INTEGER, 16),
    MEDIUMINT(Family.INTEGER, 24),
    INT(Family.INTEGER, 32),
    BIGINT(Family.INTEGER, 64),
    BIT(Family.BITS, 0),
    YEAR(Family.YEAR, 0),
    DECIMAL(Family.DECIMAL, 0),
    FLOAT(Family.FLOATING, 32),
    DOUBLE(Family.FLOATING, 64),

    CHAR(Family.TEXT, 0),
    VARCHAR(Family.TEXT, 0),
    TINYTEXT(Family.TEXT, 8),
    TEXT(Family.TEXT, 16),
    MEDIUMTEXT(Family.TEXT, 24),
    LONGTEXT(Family.TEXT, 31),
    ENUM(Family.LABELS, 0),
    SET(Family.LABELS, 0),
    JSON(Family.PARSED, 0),
    UUID(Family.PARSED, 0),
    INET4(Family.PARSED, 0),
    INET6(Family.PARSED, 0),

    BINARY(Family.BYTES, 0),
    VARBINARY(Family.BYTES, 0),
    TINYBLOB(Family.BYTES, 8),
    BLOB(Family.BYTES, 16),
    MEDIUMBLOB(Family.BYTES, 24),
    LONGBLOB(Family.BYTES, 31),

    DATE(Family.TIME, 0),
    TIME(Family.TIME, 0),
    DATETIME(Family.TIME, 0),
    TIMESTAMP(Family.TIME, 0);

    /** The types that share a mapping. */
    enum Family {
        INTEGER,
        BITS,
        YEAR,
        DECIMAL,
        FLOATING,
        TEXT,
        LABELS,
        PARSED,
        BYTES,
        TIME
    }

    final Family family;

    /** The bits of a number, or of the byte count of a text or a BLOB. Zero where the declaration gives the size. */
    final int bits;

    BaseType(Family family, int bits) {
        this.family = family;
        this.bits = bits;
    }

    static Optional<BaseType> named(String name) {
        String usual =
                name.toUpperCase(Locale.ROOT).replaceFirst("^INTEGER$", "INT").replaceFirst("^NUMERIC$", "DECIMAL");
        return Arrays.stream(values()).filter(type -> type.name().equals(usual)).findFirst();
    }

    /** Whether its declaration must give a length. */
    boolean needsLength() {
        return (family == Family.TEXT || family == Family.BYTES) && bits == 0;
    }
}
