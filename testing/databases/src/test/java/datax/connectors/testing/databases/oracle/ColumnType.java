package datax.connectors.testing.databases.oracle;

import datax.connectors.testing.services.ServerVersion;
import datax.connectors.testing.services.ServerVersion.Product;
import java.util.List;

/** A type and SQL literals of its edge values. No two literals of a type are equal values with different representations. */
record ColumnType(String definition, List<String> literals) {
    static final ColumnType NOTE =
            new ColumnType("varchar(20)", List.of("''", "'ab   '", "'it''s'", "'Straße 😀'", "'NULL'", "'x'"));

    private static final String COMMON_TYPES = """
            smallint | -32768 | 32767 | 0
            bigint | -9223372036854775808 | 9223372036854775807 | 9007199254740993
            decimal(38,10) | -9999999999999999999999999999.9999999999 | 0.0000000001 | 1.5
            double precision | 0.30000000000000004 | 1.7976931348623157e308 | -2.2250738585072014e-308
            char(4) | '' | 'a' | ' b' | 'äöüß'
            text | '' | ' ' | '😀' | 'a,"b"' | 'null' | '?'
            date | '1582-10-10' | '9999-12-31' | '1000-01-01' | '2018-11-04'
            time(6) | '00:00:00' | '23:59:59.999999' | '24:00:00'
            """;
    private static final String POSTGRESQL_TYPES = """
            boolean | true | false
            numeric | 'NaN' | 1e-40 | 123456789012345678901234567890123456789012.50
            real | 16777215 | '-Infinity' | 'NaN' | '-0' | 1e-45
            varchar(9) | E'\\\\\\\\N' | E'a\\\\tb\\\\r\\\\n' | E'\\\\\\\\.'
            bytea | '' | '\\\\x00' | '\\\\x5c0aff27'
            timestamp | '2018-11-04 00:30:00.000001' | 'infinity' | '0044-03-15 12:00:00 BC'
            timestamptz | '2018-02-18 02:30:00.999999Z' | '-infinity' | '1800-01-01 00:00:00Z'
            timetz | '01:02:03.000004-09:30' | '24:00:00+00'
            interval | '-1 year 2 days -00:00:00.000001' | '25000:00:00' | '1 month'
            uuid | '00000000-0000-0000-0000-000000000000' | 'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'
            json | '{"b":1.10,  "b":2}' | 'null' | '"123"'
            jsonb | '{"b":12345678901234567890.10,"a":[]}' | 'null' | '"123"'
            bit(8) | '00000010' | '11111111'
            varbit | '' | '0' | '001'
            int[] | '{}' | '{1,NULL}' | '[0:1][1:2]={{1,2},{3,4}}'
            text[] | '{"NULL",NULL,""," b"}' | '{"a,b"}'
            inet | '::1/64' | '10.0.0.1'
            tsrange | 'empty' | '["2024-01-01 00:00:00.000001",)'
            """.replace("\\\\", "\\");
    private static final String MYSQL_TYPES = """
            tinyint(1) | 0 | 1 | 2 | -128
            bigint unsigned | 0 | 18446744073709551615 | 9223372036854775808
            float | 0.1 | -1.5e38 | 123456
            bit(1) | 0 | 1
            bit(10) | 2 | 1023 | 0
            year | 0 | 1901 | 2155
            varchar(9) | '\\\\\\\\N' | 'a\\\\tb\\\\r\\\\n' | 'a\\\\0b' | 'a ' | 'a'
            varchar(9) CHARACTER SET latin1 | 'ä' | '€' | ''
            binary(3) | x'000000' | x'610000' | x'ff275c'
            blob | '' | x'00' | x'275c00ff'
            enum('2','1','it''s') | '2' | '1' | 'it''s'
            set('a','b','c') | '' | 'a,c' | 'b'
            json | '{"a": [1, "x"]}' | 'null' | '"123"'
            datetime(6) | '2018-11-04 00:30:00.000001' | '9999-12-31 23:59:59.999999' | '2024-03-31 02:30:00'
            timestamp(6) NULL | '2024-10-27 00:30:00' | '2024-10-27 01:30:00' | '2038-01-19 03:14:07.999999' | '1970-01-01 00:00:01'
            time(1) | '-838:59:58.5' | '-00:00:00.5' | '25:00:00'
            """.replace("\\\\", "\\");

    static List<ColumnType> getTypes(ServerVersion server) {
        return (COMMON_TYPES + (server.is(Product.POSTGRESQL) ? POSTGRESQL_TYPES : MYSQL_TYPES))
                .lines()
                .map(line -> List.of(line.split(" \\| ")))
                .map(fields -> new ColumnType(fields.get(0), fields.subList(1, fields.size())))
                .toList();
    }

    String chooseLiteral(RandomSource random) {
        return random.nextBoolean(15) ? "NULL" : random.choose(literals);
    }
}
