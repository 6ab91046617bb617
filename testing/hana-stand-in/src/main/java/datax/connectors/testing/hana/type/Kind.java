package datax.connectors.testing.hana.type;

/** HANA's data types, with their codes on the wire and the length they have when none is declared. */
public enum Kind {
    UNKNOWN(11, Family.UNKNOWN, 1),
    BOOLEAN(28, Family.BOOLEAN, 1),
    TINYINT(1, Family.INTEGER, 3),
    SMALLINT(2, Family.INTEGER, 5),
    INTEGER(3, Family.INTEGER, 10),
    BIGINT(4, Family.INTEGER, 19),
    DECIMAL(76, Family.DECIMAL, 38),
    FLOATING_DECIMAL(5, Family.DECIMAL, 34),
    SMALLDECIMAL(5, Family.DECIMAL, 16),
    REAL(6, Family.FLOAT, 7),
    DOUBLE(7, Family.FLOAT, 15),
    CHAR(8, Family.TEXT, 1),
    VARCHAR(9, Family.TEXT, 1),
    NCHAR(10, Family.TEXT, 1),
    NVARCHAR(11, Family.TEXT, 1),
    SHORTTEXT(52, Family.TEXT, 1),
    ALPHANUM(55, Family.TEXT, 1),
    CLOB(25, Family.TEXT, Integer.MAX_VALUE),
    NCLOB(26, Family.TEXT, Integer.MAX_VALUE),
    TEXT(51, Family.TEXT, Integer.MAX_VALUE),
    BINTEXT(53, Family.TEXT, Integer.MAX_VALUE),
    BINARY(12, Family.BINARY, 1),
    VARBINARY(13, Family.BINARY, 1),
    BLOB(27, Family.BINARY, Integer.MAX_VALUE),
    ST_GEOMETRY(74, Family.BINARY, Integer.MAX_VALUE),
    ST_POINT(75, Family.BINARY, Integer.MAX_VALUE),
    REAL_VECTOR(96, Family.BINARY, 0),
    DATE(63, Family.DATETIME, 10),
    SECONDDATE(62, Family.DATETIME, 19),
    TIMESTAMP(61, Family.DATETIME, 27),
    TIME(64, Family.TIME, 8);

    final int code;
    final Family family;
    final int defaultLength;

    Kind(int code, Family family, int defaultLength) {
        this.code = code;
        this.family = family;
        this.defaultLength = defaultLength;
    }

    public boolean isLob() {
        return this == CLOB || this == NCLOB || this == TEXT || this == BINTEXT || this == BLOB;
    }

    public boolean isSpatial() {
        return this == ST_GEOMETRY || this == ST_POINT;
    }
}
