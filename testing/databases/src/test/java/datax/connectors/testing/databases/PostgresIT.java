package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.value.JobZone;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.ReadPlan;
import datax.connectors.spi.RunScope;
import datax.connectors.spi.Source;
import datax.connectors.testing.harness.RecordingOutput;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is particular to PostgreSQL. */
class PostgresIT {
    private static final Database DATABASE = Database.POSTGRESQL;

    @TempDir
    Path folder;

    @BeforeAll
    static void createTypes() {
        DATABASE.server()
                .execute(
                        "CREATE TYPE mood AS ENUM ('sad', 'ok')",
                        "CREATE DOMAIN price AS numeric(5,2) CHECK (VALUE > 0)",
                        "CREATE EXTENSION IF NOT EXISTS citext",
                        "CREATE TYPE pair AS (a int, b int)");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            boolean        | false                                  | false
            int2           | -32768                                 | -32768
            int8           | 9223372036854775807                    | 9223372036854775807
            oid            | 4294967295                             | 4294967295
            numeric        | 1.000000000000000000000000000000000000000010 | 1.000000000000000000000000000000000000000010
            numeric(5,2)   | 'NaN'                                  | NaN
            price          | 1.5                                    | 1.50
            real           | 16777215                               | 16777215
            real           | '-Infinity'                            | -Infinity
            float8         | 0.30000000000000004                    | 0.30000000000000004
            float8         | '-0'                                   | -0.0
            float8         | 'NaN'                                  | NaN
            text           | E'\\\\N''?'                            | \\N'?
            char(3)        | 'a'                                    | `a  `
            citext         | 'Aa'                                   | Aa
            name           | 'n'                                    | n
            bytea          | '\\x005c0aff'                          | AFwK/w==
            bytea          | ''                                     | ``
            uuid           | 'A0EEBC99-9C0B-4EF8-BB6D-6BB9BD380A11' | a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11
            json           | '{"b":1.10,  "b":2}'                   | {"b":1.10,  "b":2}
            jsonb          | '{"a":12345678901234567890.10}'        | {"a": 12345678901234567890.10}
            xml            | '<a/>b'                                | <a/>b
            mood           | 'ok'                                   | ok
            bit(3)         | '010'                                  | 010
            bit(1)         | '1'                                    | 1
            varbit         | '01'                                   | 01
            inet           | '::1/64'                               | ::1/64
            int4range      | '[1,3]'                                | [1,4)
            point          | '(0.1,2)'                              | (0.1,2)
            date           | '1582-10-10'                           | 1582-10-10
            date           | 'infinity'                             | infinity
            date           | '0044-03-15 BC'                        | 0044-03-15 BC
            date           | '12345-01-01'                          | 12345-01-01
            time           | '24:00:00'                             | 24:00:00
            timetz         | '01:02:03.000004-09:30'                | 01:02:03.000004-09:30
            timestamp      | '2018-11-04 00:30:00.123456'           | 2018-11-04 00:30:00.123456
            timestamp(0)   | '-infinity'                            | -infinity
            timestamp      | '0001-12-31 23:59:59.5 BC'             | 0001-12-31 23:59:59.5 BC
            timestamptz    | '2018-02-18 02:30:00.000001Z'          | 2018-02-18 02:30:00.000001Z
            timestamptz    | '1800-01-01 00:00:00Z'                 | 1800-01-01 00:00:00Z
            timestamptz    | '0001-01-01 00:00:00Z'                 | 0001-01-01 00:00:00Z
            timestamptz    | '10000-01-01 00:00:00Z'                | 10000-01-01 00:00:00+00
            timestamptz    | '0044-03-15 12:00:00.5Z BC'            | 0044-03-15 12:00:00.5+00 BC
            timestamptz    | 'infinity'                             | infinity
            interval       | '-1 year 2 days -00:00:00.000001'      | P-1Y2DT-0.000001S
            int[]          | '[0:1][1:2]={{1,NULL},{3,4}}'          | [0:1][1:2]={{1,NULL},{3,4}}
            varchar(4)[]   | '{"NULL",NULL,"a,\\"",""," b"}'        | {"NULL",NULL,"a,\\"",""," b"}
            numeric(4,2)[] | '{1.5,NaN}'                            | {1.50,NaN}
            timestamp[]    | '{"2024-01-01 00:00:00.5",infinity}'   | {"2024-01-01 00:00:00.5",infinity}
            mood[]         | '{ok}'                                 | {ok}
            bytea[]        | '{}'                                   | {}
            """)
    void eachTypeIsExact(String type, String literal, String text) {
        TypeContract.assertExact(DATABASE, type, literal, text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            numeric(5,2)   | 1.234                           | more than 2 digits after
            price          | 1.234                           | more than 2 digits after
            price          | -1                              | price_check
            real           | 0.123456789                     | 32-bit
            varchar(2)     | `ab `                           | longer than
            text           | a\0b                            | NUL
            text           | \ud83d                          | surrogate
            uuid           | a0eebc99                        | not a UUID
            jsonb          | {                               | not JSON
            mood           | glad                            | invalid input value for enum
            bit(3)         | 01                              | does not match
            date           | today                           | not a date
            date           | 1500-02-29                      | out of range
            date           | 0044-03-15 12:00:00 BC          | not a date
            time(0)        | 01:02:03.5                      | more than 0 digits
            timestamp      | 2024-01-01 00:00:00.1234567     | more than 6 digits
            timestamp      | 0044-03-15 12:00:00+02 BC       | not a date
            timestamptz(3) | 2024-01-01 00:00:00.1234Z       | more than 3 digits
            interval(1)    | PT0.25S                         | more than 1 digits
            numeric(4,2)[] | {1,1.234}                       | more than 2 digits after
            price[]        | {1.234}                         | more than 2 digits after
            varchar(1)[]   | {"a "}                          | longer than
            int[]          | [1,2]                           | not an array
            """)
    void whatTheServerWouldChangeIsABadRecord(String type, String text, String reason) {
        TypeContract.assertRefused(DATABASE, type, text, reason);
    }

    @ParameterizedTest
    @CsvSource({"money, ::numeric", "pair, ::text"})
    void otherTypesAreRefusedByName(String type, String advice) {
        String table = DATABASE.table("v " + type);

        assertThatThrownBy(() -> DATABASE.source(table, "")).hasMessageContainingAll("type " + type, advice);
        assertThatThrownBy(() -> DATABASE.write(table, "")).hasMessageContaining("type " + type);
    }

    @Test
    void anIntervalThatDropsFieldsIsReadAndNotWritten() {
        String table = DATABASE.table("v interval day", "'2 days'");

        assertThat(DATABASE.read(table, "", 1).rows()).containsExactly("P2D");
        assertThatThrownBy(() -> DATABASE.write(table, "")).hasMessageContaining("interval day");
        DATABASE.server().execute("CREATE DOMAIN days AS interval day");
        assertThatThrownBy(() -> DATABASE.write(DATABASE.table("v days"), "")).hasMessageContaining("type days");
    }

    @Test
    void aTableThatTheTargetCannotHoldIsNotCreated() {
        String table = DATABASE.table("n numeric(70,2)");

        assertThatThrownBy(() -> DATABASE.copyTo(Database.STAND_IN, table))
                .hasMessageContainingAll("createTable", "70 digits");
        assertThatThrownBy(() -> DATABASE.copyTo(Database.MARIADB, table))
                .hasMessageContainingAll("createTable", "65 digits");
        assertThatThrownBy(() -> DATABASE.copyTo(DATABASE, table, "ä".repeat(32), "'createTable': true"))
                .hasMessageContaining("would cut the name");
    }

    @Test
    void aQuestionMarkInTheUsersSqlIsAnOperator() {
        String table = DATABASE.table("id int PRIMARY KEY, j jsonb", "1, '{\"?\": 1}'", "2, '{}'", "3, '{\"?\": 1}'");

        assertThat(DATABASE.read(table, "'column': 'id', 'where': 'j ? $$?$$'", 2)
                        .rows())
                .containsExactlyInAnyOrder("1", "3");
        assertThat(DATABASE.query("SELECT j ?| array['?'] FROM " + table + " ORDER BY id"))
                .containsExactly("true", "false", "true");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void allTasksSeeOneMomentWhileOthersCommit(boolean distributed) {
        String table = DATABASE.table("id int PRIMARY KEY");
        DATABASE.server().execute("INSERT INTO " + table + " SELECT generate_series(1, 100)");
        JobContext job = new JobContext("run", JobZone.UTC, distributed, new RunScope());
        RecordingOutput output = new RecordingOutput(0);

        try (Source<?> source = DATABASE.source(table, "", job)) {
            readBetween(
                    source.plan(2),
                    output,
                    job,
                    () -> DATABASE.server().execute("UPDATE " + table + " SET id = id + 1000"));
        }

        assertThat(output.rows())
                .containsExactlyElementsOf(IntStream.rangeClosed(1, 100)
                        .mapToObj(Integer::toString)
                        .toList());
        DATABASE.server().execute("SET lock_timeout = '5s'", "DROP TABLE " + table);
    }

    private static <S extends Serializable> void readBetween(
            ReadPlan<S> plan, RecordingOutput output, JobContext job, Runnable change) {
        assertThat(plan.splits()).hasSize(10);
        for (S split : plan.splits()) {
            plan.reader().read(split, output, job);
            change.run();
        }
    }

    @Test
    void anInstantIsAWatermarkInAnyZone() {
        String table = DATABASE.table(
                "id int, stamp timestamptz", "1, '2018-02-18 01:40Z'", "2, '2018-02-18 01:50Z'", "9, 'infinity'");
        String options = "'column': 'id', 'incremental': {'column': 'stamp', 'lookback': '5m', 'stateFile': '%s'}"
                .formatted(folder.resolve("state"));
        DATABASE.read(table, options, 1);

        DATABASE.insert(table, "3, '2018-02-18 02:10Z'");

        assertThat(DATABASE.read(table, options, 1).rows()).containsExactlyInAnyOrder("2", "3", "9");
    }

    @Test
    void viewsRulesPartitionsAndGeneratedColumnsAreWrittenAsAnInsertWould() {
        String table = DATABASE.table(
                "id int GENERATED ALWAYS AS IDENTITY PRIMARY KEY, twice int GENERATED ALWAYS AS (2 * id) STORED");
        String ruled = DATABASE.table("id int");
        DATABASE.server()
                .execute(
                        "CREATE VIEW " + table + "v AS SELECT id FROM " + table,
                        "CREATE RULE r AS ON INSERT TO " + ruled + " DO INSTEAD INSERT INTO " + table
                                + " OVERRIDING SYSTEM VALUE VALUES (NEW.id)",
                        "CREATE TABLE " + table + "p (id int PRIMARY KEY) PARTITION BY RANGE (id)",
                        "CREATE TABLE " + table + "p1 PARTITION OF " + table + "p FOR VALUES FROM (0) TO (9)");

        DATABASE.write(table, "", "5");
        DATABASE.write(table, "'writeMode': 'upsert'", "6");
        DATABASE.write(table + "v", "", "7");
        DATABASE.write(ruled, "'allowTriggerChanges': true", "8");

        assertThat(DATABASE.rows(table)).containsExactly("5|10", "6|12", "7|14", "8|16");
        assertThat(DATABASE.write(table + "p", "'writeMode': 'upsert'", "1", "10"))
                .singleElement()
                .asString()
                .contains("no partition");
    }

    @Test
    void aConstraintThatWaitsForTheCommitNamesItsRow() {
        String table = DATABASE.table("id int PRIMARY KEY DEFERRABLE INITIALLY DEFERRED, v int");

        assertThat(DATABASE.write(table, "'postSql': 'VACUUM @table'", "1,1", "2,1", "1,2"))
                .singleElement()
                .asString()
                .startsWith("1|2");
        assertThat(DATABASE.write(table, "'writeMode': 'upsert'", "2,2")).isEmpty();
        assertThat(DATABASE.rows(table)).containsExactly("1|1", "2|2");
    }

    @Test
    void theTablesOfQueriesCannotBeTruncatedUnderTheSnapshot() {
        String table = DATABASE.table("id int", "1");
        String queries = "'connection': {'jdbcUrl': '%s', 'querySql': ['SELECT 0 AS id', 'SELECT id FROM %s']}"
                .formatted(DATABASE.server().url(), table);
        JobContext job = new JobContext("run", JobZone.UTC, true, new RunScope());

        try (Source<?> source = DATABASE.source(table, queries, job)) {
            source.plan(1);
            assertThatThrownBy(() -> DATABASE.server().execute("SET lock_timeout = 50", "TRUNCATE " + table))
                    .hasMessageContaining("lock timeout");
        }
    }
}
