package datax.connectors.testing.e2e;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.testing.services.Databases;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Launch;
import datax.connectors.testing.services.LocalRunner;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.Scratch;
import datax.connectors.testing.services.StockDataX;
import datax.connectors.testing.services.TestingDatabase;
import datax.connectors.testing.services.TestingHana;
import datax.connectors.testing.services.TestingMariaDb;
import datax.connectors.testing.services.TestingPostgres;
import datax.connectors.testing.services.TestingRegistry;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** jdbcreader and jdbcwriter in whole jobs. Their rules for values and modes are tested in testing/databases. */
class JdbcIT extends EndToEnd {
    private static final Optional<TestingPostgres> POSTGRES = Databases.postgres();
    private static final Optional<TestingMariaDb> MARIADB = Databases.mariaDb();
    private static final AtomicInteger TABLES = new AtomicInteger();

    /** For each type, an expression for a random value that all three databases can hold. */
    private static final List<String> RANDOM_VALUES = List.of(
            "random() < 0.5",
            "(random() * 65535 - 32768)::int2",
            "(random() * 4294967295 - 2147483648)::int4",
            "('x' || md5(random()::text))::bit(64)::int8",
            "(random()::numeric * 1e27 - random()::numeric * 1e14 + random()::numeric)::numeric(38,10)",
            "(random()::numeric * 1000)::numeric",
            "(random() * 10 ^ (random() * 60 - 30))::float4",
            "(random() - 0.5) * 10 ^ (random() * 600 - 300)",
            "substr(E' a\\\\N\\t\"''ü杭😀\\n, ', (random() * 9)::int, (random() * 14)::int)",
            "left(E'😀ß  ', (random() * 4)::int)::varchar(6)",
            "left('ab', (random() * 2)::int)::char(3)",
            "decode(left(md5(random()::text), 2 * (random() * 16)::int), 'hex')",
            "md5(random()::text)::uuid",
            "json_build_object('n', random()::numeric * 1e30)",
            "jsonb_build_array(random()::numeric, 'ü', NULL)",
            "(ARRAY['sad', 'ok'])[1 + (random() < 0.5)::int]::mood",
            "make_interval(months => (random() * 99)::int - 50, days => 3, secs => random() * 1e6)",
            "ARRAY[(random() * 9)::int, NULL]",
            "ARRAY[md5(random()::text), 'a \"b\"', NULL]",
            "(random() * 255)::int::bit(8)",
            "'10.0.0.0'::inet + (random() * 999)::int",
            "date '1583-01-01' + (random() * 3000000)::int",
            "(time '00:00' + random() * interval '23 hours')::time(0)",
            "timestamp '2024-03-31 01:00' + random() * interval '3 hours'",
            "timestamp '1583-01-01' + random() * interval '8000 years'",
            "timestamptz '2024-10-26 23:30Z' + random() * interval '3 hours'");

    private TestingPostgres postgres;
    private TestingMariaDb mariaDb;

    static {
        POSTGRES.ifPresent(server -> {
            Scratch.closeAtExit(server);
            server.execute("CREATE TYPE mood AS ENUM ('sad', 'ok')");
        });
    }

    @BeforeEach
    void findServers() {
        assumeTrue(POSTGRES.isPresent() && MARIADB.isPresent(), "PostgreSQL or MariaDB is not installed");
        postgres = POSTGRES.get();
        mariaDb = MARIADB.get();
    }

    @ParameterizedTest
    @CsvSource({"UTC, connect-json, 0.1", "Europe/Berlin, connect-json, 0.2", "Asia/Shanghai, avro, 0.3"})
    void aTableGoesThroughHanaATopicAndMariaDbAndComesBackEqual(String zone, String format, double seed)
            throws IOException {
        String table = newName();
        String columns = IntStream.range(0, RANDOM_VALUES.size())
                .mapToObj(i -> "CASE WHEN random() > 0.1 THEN %s END AS c%d".formatted(RANDOM_VALUES.get(i), i))
                .collect(joining(", "));
        postgres.execute(
                "SELECT setseed(" + seed + ")",
                "CREATE TABLE " + table + " AS SELECT id, " + columns + " FROM generate_series(1, 500) id",
                "ALTER TABLE " + table
                        + " ADD PRIMARY KEY (id), ALTER c4 TYPE numeric(38,10), ALTER c9 TYPE varchar(6), ALTER c10 TYPE char(3), ALTER c19 TYPE bit(8), ALTER c22 TYPE time(0)",
                "CREATE TABLE " + table + "_back (LIKE " + table + " INCLUDING ALL)");
        topic.create(2);

        try (TestingHana hana = TestingHana.startStandIn();
                TestingRegistry registry = format.equals("avro") ? TestingRegistry.start() : null) {
            String kafka = "bootstrapServers: '%s', topic: '%s', format: '%s'"
                            .formatted(KAFKA.broker().address(), topic.name(), format)
                    + (registry != null ? ", schemaRegistry: {url: '" + registry.url() + "'}" : "");
            for (Job hop : List.of(
                    Job.of("jdbcreader", "hanawriter")
                            .reader(postgres.parameters(table))
                            .writer(hana.parameters(table))
                            .writer("createTable: true"),
                    Job.of("hanareader", "kafkawriter")
                            .reader(hana.parameters(table))
                            .writer(kafka),
                    Job.of("kafkareader", "jdbcwriter")
                            .reader(kafka)
                            .writer(mariaDb.parameters(table))
                            .writer("createTable: true"),
                    Job.of("jdbcreader", "jdbcwriter")
                            .reader(mariaDb.parameters(table))
                            .writer(postgres.parameters(table + "_back")))) {
                // Neither HANA nor a DATETIME has instants, so the job names a zone in which no hour repeats.
                succeed(hop.timeZone(zone).writer("timeZone: 'UTC'").channels(2));
            }
        }

        // MariaDB's DECIMAL has given c5 more zeros at its end.
        String all = IntStream.range(0, RANDOM_VALUES.size())
                .mapToObj(i -> i == 5 ? "trim_scale(c5)" : "c" + i)
                .collect(joining(", ", "SELECT id, ", " FROM %s ORDER BY id"));
        assertThat(postgres.lines(all.formatted(table + "_back")))
                .hasSize(500)
                .containsExactlyElementsOf(postgres.lines(all.formatted(table)));
    }

    @Test
    void aJobOfDataXsOwnPluginsNeedsAtMostTheNewNames() throws IOException {
        String table = newName();
        mariaDb.execute(
                "CREATE TABLE " + table + " (id int PRIMARY KEY, `at` datetime(6), flag bit(1), bits bit(8), y year)",
                "INSERT INTO " + table + " VALUES (1, '2024-03-31 02:30:00.123456', NULL, 200, NULL)");
        postgres.execute(
                "CREATE TABLE " + table + " (id int PRIMARY KEY, at timestamp, flag boolean, bits int, y int)",
                "INSERT INTO " + table + " (id) VALUES (1), (2)");
        boolean renamed = host instanceof StockDataX;
        String url = mariaDb.url().replace("mariadb", "mysql") + "?useUnicode=true&characterEncoding=utf8&useSSL=false";

        succeed(
                Job.of(renamed ? "jdbcreader" : "mysqlreader", renamed ? "jdbcwriter" : "postgresqlwriter")
                        .reader(mariaDb.parameters(table).replace(mariaDb.url(), url))
                        .reader("column: ['id', '`at`', 'flag', 'bits', 'y'], splitPk: 'id', where: ''")
                        .writer(postgres.parameters(table))
                        .writer(
                                "column: ['id', 'at', 'flag', 'bits', 'y'], preSql: ['truncate @table'], postSql: [], batchSize: 1024"));
        succeed(Job.of(renamed ? "jdbcreader" : "postgresqlreader", renamed ? "jdbcwriter" : "mysqlwriter")
                .reader(postgres.parameters(table))
                .reader("column: ['id', 'bits + 1'], fetchSize: 1000")
                .writer(mariaDb.parameters(table).replace(mariaDb.url(), url))
                .writer("column: ['id', 'bits'], writeMode: 'update', session: [\"set session sql_mode='ANSI'\"]"));

        assertThat(postgres.lines("SELECT * FROM " + table))
                .containsExactly("1|2024-03-31 02:30:00.123456|NULL|200|NULL");
        assertThat(mariaDb.lines("SELECT id, bits + 0 FROM " + table)).containsExactly("1|201");
    }

    @Test
    void theLogSaysWhatAStockReaderChanges() throws IOException {
        assumeTrue(host instanceof StockDataX, "It needs DataX's own reader");
        String table = newName();
        postgres.execute("CREATE TABLE " + table + " AS SELECT 1 AS id", "CREATE TABLE " + table + "_copy (id int)");

        Outcome outcome = succeed(Job.of("postgresqlreader", "jdbcwriter")
                .reader(postgres.parameters(table))
                .reader("column: ['id']")
                .writer(postgres.parameters(table + "_copy")));

        assertThat(outcome.output()).contains("postgresqlreader changes values", "replace its name with jdbcreader");
        assertThat(postgres.lines("SELECT * FROM " + table + "_copy")).containsExactly("1");
    }

    @Test
    void aResultManyTimesTheHeapStreams() throws IOException {
        assumeTrue(host instanceof LocalRunner, "DataX's own channel holds 64 MB");
        String table = newName();
        postgres.execute("CREATE VIEW " + table
                + " AS SELECT id, repeat('x', 1000000) AS filler FROM generate_series(1, 150) id");
        mariaDb.execute("CREATE VIEW " + table + " AS SELECT seq, REPEAT('x', 1000000) AS filler FROM seq_1_to_150");
        Launch smallHeap = launch().withJvmOptions(List.of("-Xmx64m"));

        for (TestingDatabase source : List.of(postgres, mariaDb)) {
            Job job = Job.of("jdbcreader", "streamwriter")
                    .reader(source.parameters(table))
                    .writer("print: false");
            assertThat(host.run(job.save(), smallHeap).requireSuccess().output())
                    .contains("150 rows read");
        }
    }

    private static String newName() {
        return "jdbc" + TABLES.incrementAndGet();
    }
}
