package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.TypeSystem;
import datax.connectors.postgresql.PostgresDialect;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.testing.services.ServerVersion.Product;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The types whose text PostgreSQL parses: each value is stored exactly, or is a bad record. */
class PostgresParsedTypesIT {
    private static final Database DATABASE = Database.POSTGRESQL;

    @BeforeAll
    static void createExtension() {
        DATABASE.server().execute("CREATE EXTENSION IF NOT EXISTS hstore");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            jsonb       | {"b":1.10,"a":[1e2,-0,"\\u00e4\\/"],"":{"a":null}}
            jsonb       | 1e100000
            jsonb[]     | {"{\\"b\\":1,\\"a\\":2}",NULL}
            json        | {"a":1, "a":2}
            hstore      | bb=>1, a => NULL,"c d"=>"NULL", e\\"=>"\\\\",
            tsvector    | fat:4,2a 'it''s' cat:3D a\\ b
            interval    | 1.5 years 1.5 mons 0.5 days
            interval    | -1 year -2 mons +3 days -04:05:06.000007
            interval    | @ 1 day 2 hours 3 mins 4.5 secs ago
            interval    | 3 4:05:06
            interval    | -1-2
            interval    | -1-2 +3 -4:05:06
            interval    | +1-2 -3 +4:05:06
            interval    | 1 day, 2:03:04
            interval    | 1.5 ms
            interval    | 1h 30m
            interval    | 1.5 weeks
            interval    | 10:30
            interval    | 0
            interval    | -838:59:59.5
            interval    | P1Y2M3DT4H5M6.78S
            interval    | P0Y0M0DT0H0M0S
            interval    | PT90000S
            interval    | P0001-02-03T04:05:06
            interval minute to second | 10:30
            interval[]  | {1 day,PT1.5H}
            timetz      | 10:30+2
            timetz      | 10:30:00.5Z
            timetz      | 1:30 PM -0930
            timetz      | 24:00:00+05:30:15
            int4range   | (1,3]
            int4range   | (1,2)
            int8range   | [,5]
            int4range   | EMPTY
            numrange    | [1.50, 1e3]
            numrange    | [1,1.0)
            daterange   | (2024-02-28,9999-12-31]
            daterange   | ("0001-12-31 BC",infinity]
            tsrange     | [2024-01-01 10:00:00.123456, infinity)
            tstzrange   | ["2024-01-01 10:00:00+02","9999-12-31 23:59:59-03")
            tstzrange   | ["0001-01-01 00:00:00+00","9999-12-31 23:59:59+00")
            daterange[] | {"[2024-01-01,2024-01-02]",empty}
            int4multirange | {[1,2], (5,7)}
            inet        | 192.168.001.001/32
            inet        | 2001:DB8:0:0::1/64
            inet        | ::ffff:1.2.3.4
            cidr        | 10.1/16
            macaddr     | 0800.2B01.0203
            macaddr     | 8:0:2b:1:2:3
            macaddr8    | 08-00-2b-01-02-03
            pg_lsn      | 00/0a0
            point       | 0.10, 1e23
            box         | (0,3),(2,1)
            box[]       | {(0,0),(1,1);(2,2),(3,3)}
            line        | {1,-1,0}
            path        | [(0,0),(1,1)]
            circle      | ((1,2),3)
            xml         | <?xml version="1.0" encoding="UTF-8"?><a/>
            text[]      | { a b ,"NULL",N\\ULL,null,a\\,b,"",c\\ }
            varchar(3)[] | {a\\,b}
            int[]       | [1:2]={1, 2}
            int[]       | [0:0][1:2]={{1,2}}
            numeric[]   | {1e3,1.50}
            char(3)[]   | {a}
            bool[]      | {t,false}
            uuid[]      | {A0EEBC999C0B4EF8BB6D6BB9BD380A11}
            bytea[]     | {"\\\\x00ff"}
            timestamp   | 12345-01-01
            """)
    void storesWhatTheServerParsesAndVerifiesIt(String type, String text) throws BadValue {
        assumeTypeExists(type);
        String table = DATABASE.table("v " + type);
        String expected = DATABASE.table("v " + type, "$$" + text + "$$");

        assertThat(StoredText.writeTexts(DATABASE, table, "", List.of(text))).isEmpty();

        assertThat(DATABASE.rows(table)).isEqualTo(DATABASE.rows(expected));
        assertThat(StoredText.isVerified(DATABASE, table, text)).isTrue();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            jsonb       | [{"a":1,"\\u0061":2}]               | allowJsonChanges
            jsonb[]     | {"{\\"a\\":1,\\"a\\":2}"}           | duplicate key
            hstore      | a=>1,"a"=>2                         | duplicate key
            tsvector    | a:20000                             | position above
            tsvector    | a:1A,1B                             | duplicate position
            tsvector    | to be or not to be                  | duplicate lexeme
            tsrange     | [2024-01-01 00:00:00.1234567,)      | more than 6 digits
            tsrange     | [2024-01-01 00:00:00,now)           | not a date
            daterange   | [2024-01-01 10:30,)                 | time of day
            daterange   | [01/02/2024,)                       | day or the month
            daterange[] | {"[today,)"}                        | not a date
            tsmultirange | {[2024-01-01 00:00:00.1234567,)}   | more than 6 digits
            interval    | 0.5 microseconds                    | fraction of a microsecond
            interval    | 0.0005 ms                           | fraction of a microsecond
            interval    | 0.1 years                           | fraction of a month
            interval(0) | 500 ms                              | more than 0 digits
            interval    | 90000000                            | unit for each number
            interval    | -1 2:03:04                          | unit for each number
            interval    | 200000000 years                     | outside the range
            interval[]  | {0.5 us}                            | fraction of a microsecond
            timetz      | now                                 | not a date
            timetz      | 2024-01-01 10:00+02                 | not a time of day
            timetz(0)   | 10:00:00.5+02                       | more than 0 digits
            point       | (0.12345678901234567890,1)          | 64-bit
            line        | [(0,0),(3,1)]                       | {A,B,C}
            cidr        | 10                                  | prefix length
            macaddr     | 100000008:0:2b:1:2:3                | not a MAC address
            varbit      | x1F                                 | not a bit string
            text[]      | {{a},{{b}}}                         | not an array
            """)
    void refusesWhatTheServerWouldChange(String type, String text, String reason) {
        assumeTypeExists(type);
        TypeContract.assertRefused(DATABASE, type, text, reason);
    }

    @Test
    void refusesANameInAnArrayThatTheServerWouldTruncate() {
        TypeContract.assertRefused(DATABASE, "name[]", "{" + "n".repeat(64) + "}", "63 bytes");
    }

    @Test
    void takesAMissingOffsetFromTheJobAndNotFromTheSession() throws BadValue {
        TypeSystem types = PostgresDialect.INSTANCE.types();
        JobZone berlin = JobZone.named(ZoneId.of("Europe/Berlin"));
        ColumnType timeWithOffset = types.parse("timetz").orElseThrow();

        assertThat(types.parse("tstzrange").orElseThrow().mapping(berlin).convert("[2024-07-01 12:00,)"))
                .isEqualTo("[2024-07-01 10:00:00+00,)");
        assertThat(timeWithOffset.mapping(JobZone.named(ZoneOffset.ofHours(2))).convert("10:30"))
                .isEqualTo("10:30:00+02:00");
        assertThatThrownBy(() -> timeWithOffset.mapping(berlin).convert("10:30"))
                .hasMessageContaining("timeZone");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jsonb     | {"a":1}      | {"a":"1"}
            jsonb     | [1,2]        | [2,1]
            hstore    | a=>NULL      | a=>"NULL"
            text[]    | {NULL}       | {"NULL"}
            int[]     | [0:0]={1}    | {1}
            numrange  | [1,2]        | [1,2)
            interval  | 1 day        | 24 hours
            inet      | 1.2.3.4      | ::ffff:1.2.3.4
            path      | [(0,0),(1,1)] | ((0,0),(1,1))
            """)
    void doesNotVerifyADifferentValue(String type, String stored, String text) throws BadValue {
        assertThat(StoredText.isVerified(DATABASE, DATABASE.table("v " + type, "$$" + stored + "$$"), text))
                .isFalse();
    }

    @Test
    @Timeout(5)
    void verifiesLongPaddedTextInLinearTime() throws BadValue {
        String text = " ".repeat(200_000) + "a";

        assertThat(StoredText.isVerified(DATABASE, DATABASE.table("v char(200002)", "'" + text + "'"), text))
                .isTrue();
    }

    private static void assumeTypeExists(String type) {
        assumeTrue(!type.endsWith("multirange") || DATABASE.getVersion().isAtLeast(Product.POSTGRESQL, 14));
    }
}
