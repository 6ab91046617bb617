package datax.connectors.testing.e2e;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A value of one of HANA's types: as an SQL literal, and as it must arrive in JSON. */
record TypeCase(String type, String literal, String json) {
    /** HANA Cloud lacks the first four, and HANA 2.0 the last. */
    private static final Pattern NOT_EVERYWHERE = Pattern.compile("ALPHANUM|SHORTTEXT|TEXT|REAL_VECTOR");

    static final List<TypeCase> ALL = """
        TINYINT        | 0                              | 0
        TINYINT        | 200                            | 200
        SMALLINT       | -32768                         | -32768
        INTEGER        | -2147483648                    | -2147483648
        BIGINT         | 9223372036854775807            | 9223372036854775807
        DECIMAL(16,2)  | 99999999999999.99              | 99999999999999.99
        DECIMAL(10,8)  | 0                              | 0.00000000
        DECIMAL(21,7)  | 20240331023000.1234567         | 20240331023000.1234567
        DECIMAL(38,0)  | '-99999999999999999999999999999999999999' | -99999999999999999999999999999999999999
        DECIMAL(34,0)  | 34                             | 34
        DECIMAL        | '1.234567890123456789012345678901234' | 1.234567890123456789012345678901234
        DECIMAL        | '1E+30'                        | 1000000000000000000000000000000
        DECIMAL        | '1E-10'                        | 0.0000000001
        SMALLDECIMAL   | 1.5                            | 1.5
        REAL           | 0.1                            | 0.1
        DOUBLE         | 0.833333482887588              | 0.833333482887588
        DOUBLE         | 1E23                           | 100000000000000000000000
        DOUBLE         | -1.5E-7                        | -0.00000015
        BOOLEAN        | TRUE                           | true
        BOOLEAN        | FALSE                          | false
        NVARCHAR(20)   | N'it''s 杭州 😀'               | "it's 杭州 😀"
        NVARCHAR(5)    | ''                             | ""
        VARCHAR(5)     | ' a '                          | " a "
        NCHAR(1)       | 'X'                            | "X"
        CHAR(2)        | 'ab'                           | "ab"
        ALPHANUM(6)    | '42'                           | "000042"
        SHORTTEXT(5)   | N'ü'                           | "ü"
        VARBINARY(3)   | X'00FF80'                      | "AP+A"
        BINARY(2)      | X'CAFE'                        | "yv4="
        BLOB           | X'0001'                        | "AAE="
        CLOB           | 'plain'                        | "plain"
        NCLOB          | N'é😀'                         | "é😀"
        NCLOB          | ''                             | ""
        TEXT           | N'é'                           | "é"
        BINTEXT        | N'é'                           | "é"
        DATE           | '1989-05-11'                   | "1989-05-11"
        DATE           | '0001-01-01'                   | "0001-01-01"
        DATE           | '1500-02-29'                   | "1500-02-29"
        DATE           | '1582-10-04'                   | "1582-10-04"
        DATE           | '1582-10-15'                   | "1582-10-15"
        DATE           | '9999-12-31'                   | "9999-12-31"
        DATE           | ''                             | "0000-00-00"
        TIME           | '00:00:00'                     | "00:00:00"
        TIME           | '23:59:59'                     | "23:59:59"
        TIME           | '24:00:00'                     | "24:00:00"
        TIME           | ''                             | "0000-00-00"
        SECONDDATE     | '2024-03-31 02:30:00'          | "2024-03-31T02:30:00"
        SECONDDATE     | ''                             | "0000-00-00"
        TIMESTAMP      | '2021-09-25 10:50:00.1234567'  | "2021-09-25T10:50:00.1234567"
        TIMESTAMP      | '1988-04-17 02:30:00'          | "1988-04-17T02:30:00"
        TIMESTAMP      | '2024-03-31 02:30:00.5'        | "2024-03-31T02:30:00.5"
        TIMESTAMP      | '2024-10-27 02:30:00'          | "2024-10-27T02:30:00"
        TIMESTAMP      | '1969-12-31 23:59:59.9999999'  | "1969-12-31T23:59:59.9999999"
        TIMESTAMP      | '0001-01-01 00:00:00'          | "0001-01-01T00:00:00"
        TIMESTAMP      | '1500-02-29 12:00:00.0000001'  | "1500-02-29T12:00:00.0000001"
        TIMESTAMP      | '9999-12-31 23:59:59.9999999'  | "9999-12-31T23:59:59.9999999"
        TIMESTAMP      | ''                             | "0000-00-00"
        ST_POINT       | ST_GeomFromText('POINT (1 2)') | "AQEAAAAAAAAAAADwPwAAAAAAAABA"
        ST_GEOMETRY    | ST_GeomFromText('POINT (1 2)') | "AQEAAAAAAAAAAADwPwAAAAAAAABA"
        REAL_VECTOR(2) | TO_REAL_VECTOR('[0.1,2.5]')    | "[0.1,2.5]"
        """.lines()
            .map(line -> line.split(" *\\| *"))
            .map(cells -> new TypeCase(cells[0], cells[1], cells[2]))
            .filter(TypeCase::existsOnServer)
            .toList();

    /** A table's definition: the key ID, and the columns C0, C1 and so on, one for each case. */
    static String columns() {
        return IntStream.range(0, ALL.size())
                .mapToObj(i -> "C" + i + " " + ALL.get(i).type)
                .collect(joining(", ", "(ID INTEGER PRIMARY KEY, ", ")"));
    }

    /** Creates a table of {@link #columns}, whose row 1 holds the values and row 2 only NULLs. */
    static String filledTable() {
        return HanaEndToEnd.table(
                columns(),
                ALL.stream().map(TypeCase::literal).collect(joining(", ", "1, ", "")),
                "2" + ", NULL".repeat(ALL.size()));
    }

    private boolean existsOnServer() {
        if (HanaEndToEnd.HANA.standIn().isPresent()
                || !NOT_EVERYWHERE.matcher(type).find()) {
            return true;
        }
        try {
            HanaEndToEnd.HANA.table("(V " + type + ")");
            return true;
        } catch (IllegalStateException e) {
            System.err.println("The server has no type " + type + ", so its case is left out: " + e.getMessage());
            return false;
        }
    }
}
