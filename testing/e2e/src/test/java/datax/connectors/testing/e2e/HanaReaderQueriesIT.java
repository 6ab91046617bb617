package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is read: names, filters, views and the split into tasks. */
class HanaReaderQueriesIT extends HanaEndToEnd {
    @Test
    void aJobWrittenForAnotherDatabaseKeepsItsMeaning() throws IOException {
        String table = table(
                "(ID INT PRIMARY KEY, \"/BIC/ZQTY\" INT, \"mixedCase\" NVARCHAR(3), PRICE INT)",
                "1, 7, 'a', 250",
                "2, 8, 'b', 300",
                "3, 9, 'c', 0");
        Job job = printing("`" + table.toLowerCase(Locale.ROOT) + "`")
                .reader(
                        "column: ['`id`', '/BIC/ZQTY, mixedCase', 'TO_INT(price/100)', \"'it''s'\", '1', 'true', \"SESSION_CONTEXT('RUN')\"]")
                .reader("where: 'id = 1 or id = 2 -- not the third;', splitPk: 'id', fetchSize: '1'")
                .reader("session: [\"SET 'RUN' = 'night';\"]")
                .channels(2);

        assertThat(printedRows(run(job)))
                .containsExactlyInAnyOrder("1~7~a~2~it's~1~true~night", "2~8~b~3~it's~1~true~night");
        assertThat(printedRows(run(printing(table).reader("column: ['id', 'price/100'], where: 'id = 1'"))))
                .singleElement()
                .asString()
                .startsWith("1~2.5");
    }

    @Test
    void tablesAreFoundThroughSchemasSynonymsViewsAndRanges() throws IOException {
        String schema = HANA.name("SCHEMA");
        String synonym = HANA.name("SYNONYM");
        String publicSynonym = HANA.name("PUBLIC SYNONYM");
        HANA.execute("CREATE SCHEMA " + schema);
        List<String> names =
                List.of("T0", "T1", "T2", "T3", "\"a.b/CV\"", "\"/BIC/AZ\"", "\"say \"\"x\"\"\"", "BASE", "OTHER");
        for (int i = 0; i < names.size(); i++) {
            HANA.execute("CREATE COLUMN TABLE %s.%s (ID INT, V INT)".formatted(schema, names.get(i)));
            insert(schema + "." + names.get(i), i + ", 0");
        }
        HANA.execute(
                "CREATE VIEW %s.V AS SELECT * FROM %1$s.BASE".formatted(schema),
                "CREATE SYNONYM %s FOR %s.V".formatted(synonym, schema),
                "CREATE PUBLIC SYNONYM %s FOR %s.OTHER".formatted(publicSynonym, schema));
        String tables = readerConnection(
                HANA.url(),
                "table",
                schema + ".t[0-3]",
                "\"%s\".\"a.b/CV\"".formatted(schema),
                schema + "./BIC/AZ",
                schema + "." + names.get(6),
                synonym + "," + publicSynonym);

        assertThat(printedRows(run(printing("").reader(tables).channels(3))))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(0, names.size()).mapToObj(i -> i + "~0").toList());
    }

    @Test
    void eachQueryIsATask() throws IOException {
        String table = table("(ID INT, V SMALLDECIMAL)", "1, 1.5", "2, 2.25");
        Job job = printing("")
                .reader(readerConnection(
                        HANA.url(),
                        "querySql",
                        "SELECT ID, V FROM " + table + " WHERE ID = 1;",
                        "SELECT COUNT(*), MAX(V) FROM " + table));

        assertThat(printedRows(run(job.channels(2)))).containsExactlyInAnyOrder("1~1.5", "2~2.25");
        assertFails(job.reader("hint: 'NO_USE_HEX_PLAN'")).contains("hint", "querySql");
        assertFails(job.reader(readerConnection(HANA.url(), "querySql", "DELETE FROM " + table)))
                .contains("no result");
        assertThat(HANA.query("SELECT ID FROM " + table)).hasSize(2);
    }

    @Test
    void sapClientFiltersTablesAndReachesViews() throws IOException {
        String table = table(
                "(MANDT NVARCHAR(3), ID INT, OWNER NVARCHAR(3), PRIMARY KEY (MANDT, ID))",
                "'001', 1, '100'",
                "'100', 2, '001'");
        String view = HANA.name("VIEW");
        HANA.execute(
                "CREATE VIEW %s AS SELECT ID, SESSION_CONTEXT('CLIENT') AS C FROM %s WHERE MANDT = SESSION_CONTEXT('CDS_CLIENT')"
                        .formatted(view, table));
        Job job = printing(table).reader("sapClient: 1, where: 'ID = 2 OR ID = 1'");

        assertThat(printedRows(run(job))).containsExactly("001~1~100");
        assertThat(printedRows(run(job.reader("clientColumn: 'owner'")))).containsExactly("100~2~001");
        assertThat(printedRows(run(printing(view).reader("sapClient: '100', clientColumn: '__none__'"))))
                .containsExactly("2~100");
        String ledger = HANA.name("VIEW");
        HANA.execute("CREATE VIEW %s AS SELECT MANDT AS RCLNT, ID FROM %s".formatted(ledger, table));
        assertThat(printedRows(run(printing(ledger).reader("sapClient: 100")))).containsExactly("100~2");
        assertFails(printing(table("(ID INT PRIMARY KEY)")).reader("sapClient: 100"))
                .contains("clientColumn");
    }

    /** SQL cannot create a calculation view, so only the stand-in has one. */
    @Test
    void placeholdersAreBoundAndTheHintComesLast() throws IOException {
        standIn();
        String table = table("(ID INT, NAME NVARCHAR(20))", "1, 'o''; --'", "2, 'b'", "3, 'o''; --'", "4, 'o''; --'");
        String view = HANA.name("VIEW");
        HANA.execute("CREATE VIEW %s (IN P NVARCHAR(20), IN LOW INT) AS SELECT * FROM %s WHERE NAME = :P AND ID > :LOW"
                .formatted(view, table));
        Job job = printing(view)
                .reader("placeholders: {P: \"o'; --\", '$$LOW$$': 1}, hint: 'NO_USE_HEX_PLAN', splitPk: 'ID'");

        assertThat(printedRows(run(job.channels(2)))).containsExactlyInAnyOrder("3~o'; --", "4~o'; --");
        assertThat(standIn().statements("^SELECT \"ID\", .*" + view))
                .hasSizeGreaterThan(1)
                .allSatisfy(statement -> assertThat(statement.sql())
                        .endsWith(" WITH HINT(NO_USE_HEX_PLAN)")
                        .doesNotContain("--"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        ) PARTITION BY ROUNDROBIN PARTITIONS 4 | ''           | is split by its 4 partitions
        , PRIMARY KEY (MANDT, ID))            | ''           | is split by "ID" into 15 queries
        )                                     | splitPk: 'D' | is split by "D"
        )                                     | ''           | Set splitPk
        """)
    void channelsShareATable(String end, String parameters, String plan) throws IOException {
        String table = table(
                "(MANDT NVARCHAR(3), ID INT, D DATE" + end,
                IntStream.rangeClosed(1, 60)
                        .mapToObj(id -> "'100', " + id + ", "
                                + List.of("NULL", "''", "'19%02d-05-11'".formatted(id + 30))
                                        .get(id % 3))
                        .toArray(String[]::new));

        Outcome outcome = run(printing(table)
                .reader("column: ['MANDT', 'ID'], consistentSnapshot: false")
                .reader(parameters)
                .channels(3));

        assertThat(printedRows(outcome))
                .containsExactlyInAnyOrderElementsOf(
                        numbers(60).stream().map(id -> "100~" + id).toList());
        assertThat(outcome.output()).contains(plan);
    }
}
