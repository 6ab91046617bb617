package datax.connectors.testing.databases;

import static datax.connectors.testing.databases.Database.POSTGRESQL;
import static datax.connectors.testing.databases.SchemaJobs.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.jdbc.write.JdbcSink;
import datax.connectors.testing.harness.Transfer;
import datax.connectors.testing.services.ServerVersion.Product;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading PostgreSQL tables with inheritance, large values and version 18's constraints. */
class PostgresSourceIT {
    private String source;
    private String target;

    @BeforeEach
    void createSchemas() {
        source = POSTGRESQL.schema();
        target = POSTGRESQL.schema();
        execute(
                "CREATE TABLE s.parent (id int PRIMARY KEY, v int NOT NULL)",
                "CREATE TABLE s.child () INHERITS (s.parent)",
                "CREATE TABLE s.grandchild () INHERITS (s.child)",
                "INSERT INTO s.parent VALUES (1, 1)",
                "INSERT INTO s.child VALUES (2, 2)",
                "INSERT INTO s.grandchild VALUES (3, 3)");
    }

    @Test
    void eachInheritedRowArrivesOnceInItsOwnTable() {
        copyTables("'tables': 's.*'");

        for (String table : List.of("parent", "child", "grandchild")) {
            assertThat(POSTGRESQL.rows(target + "." + table))
                    .isEqualTo(POSTGRESQL.rows("ONLY " + source + "." + table));
        }
    }

    @Test
    void unlistedDescendantArrivesInItsNearestListedAncestor() {
        copyTables("'tables': ['s.parent', 's.child']");

        assertThat(POSTGRESQL.rows(target + ".parent")).containsExactly("1|1");
        assertThat(POSTGRESQL.rows(target + ".child")).containsExactly("2|2", "3|3");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void excludedDescendantsNeedChildRows(boolean childRows) {
        String tables = "'tables': 's.*', 'excludeTables': 's.*child'";
        assertRefused(() -> copyTables(tables)).contains("childrows: true", "childrows: false", ".grandchild");

        copyTables(tables + ", 'childRows': " + childRows);

        assertThat(POSTGRESQL.rows(target + ".parent"))
                .isEqualTo(POSTGRESQL.rows((childRows ? "" : "ONLY ") + source + ".parent"));
    }

    @Test
    void childRowsMayDifferByTable() {
        copyTables("'tables': ['s.parent', {'name': 's.child', 'childRows': true}], 'excludeTables': 's.grandchild'");

        assertThat(POSTGRESQL.rows(target + ".parent")).containsExactly("1|1");
        assertThat(POSTGRESQL.rows(target + ".child")).containsExactly("2|2", "3|3");
    }

    @Test
    void listedDescendantIsNotReadTwiceWithChildRows() {
        String tables = "'tables': ['s.parent', 's.grandchild'], 'childRows': ";
        assertRefused(() -> copyTables(tables + true)).contains(".grandchild]", "read twice");

        copyTables(tables + false);

        assertThat(POSTGRESQL.rows(target + ".parent")).containsExactly("1|1");
    }

    @Test
    void descendantThatWouldBeLostOrRepeatedIsRejected() {
        assertRefused(() -> copyTables("'tables': ['s.parent', 's.grandchild']"))
                .contains(".child] would not be read", "childrows");

        execute("CREATE TABLE s.other (id int)", "ALTER TABLE s.grandchild INHERIT s.other");
        assertRefused(() -> copyTables("'tables': ['s.parent', 's.other']")).contains("grandchild inherits from both");
    }

    @Test
    void singleParentAndShardsReturnEachRowOnce() {
        List<String> expected = POSTGRESQL.rows(source + ".parent");

        assertThat(POSTGRESQL.read(source + ".parent", "", 1).rows()).containsExactlyInAnyOrderElementsOf(expected);
        assertThat(POSTGRESQL.read(qualify("s.parent', 's.child"), "", 2).rows())
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void splitReadsNullOfAChildThatDroppedNotNull() {
        assumeTrue(POSTGRESQL.getVersion().isBefore(Product.POSTGRESQL, 18));
        execute("ALTER TABLE s.grandchild ALTER v DROP NOT NULL", "INSERT INTO s.grandchild VALUES (4, NULL)");

        assertThat(POSTGRESQL.read(source + ".parent", "'splitPk': 'v'", 2).rows())
                .hasSize(4);
    }

    @Test
    void sequenceIsRejectedUnlessAllowed() {
        execute("CREATE SEQUENCE s.numbers");

        assertRefused(() -> POSTGRESQL.source(source + ".numbers", "")).contains("allowfeatures: [sequence]");
        assertThat(POSTGRESQL
                        .read(source + ".numbers", "'allowFeatures': 'sequence'", 1)
                        .rows())
                .hasSize(1);
    }

    @Test
    void paddingRowsAfterLargeValuesAreNotCopied() {
        execute(
                "CREATE TABLE s.large (id int PRIMARY KEY, n text, c0 bytea, j jsonb, a text[], w varchar(99999), d numeric(5,2))",
                "INSERT INTO s.large SELECT i, repeat(md5(i::text), i * i), repeat(md5(i::text), i)::bytea,"
                        + " to_jsonb(repeat('j', 300 * i)), ARRAY[repeat('a', 99 * i)], repeat('w', i), i FROM generate_series(0, 200, 20) i",
                "INSERT INTO s.large (id) VALUES (-1)",
                "CREATE VIEW s.large_view AS SELECT * FROM s.large");

        copyTables("'tables': [{'name': 's.large', 'splitPk': 'id'}, 's.large_view']");

        String digests = "SELECT md5(t::text) FROM %s t ORDER BY id";
        List<String> expected = POSTGRESQL.server().lines(digests.formatted(source + ".large"));
        assertThat(POSTGRESQL.server().lines(digests.formatted(target + ".large")))
                .isEqualTo(expected);
        assertThat(POSTGRESQL.server().lines(digests.formatted(target + ".large_view")))
                .isEqualTo(expected);
    }

    @Test
    void version18ConstraintsAndVirtualColumnsAreCopied() {
        assumeTrue(POSTGRESQL.getVersion().isAtLeast(Product.POSTGRESQL, 18));
        String columns =
                " (id int4range, valid daterange, v int, doubled int GENERATED ALWAYS AS (v * 2) VIRTUAL, PRIMARY KEY (id, valid WITHOUT OVERLAPS))";
        execute(
                "CREATE TABLE s.temporal" + columns,
                "CREATE TABLE " + target + ".temporal" + columns,
                "INSERT INTO s.temporal VALUES ('[1,2)', '[2024-01-01,2024-02-01)', 1), ('[1,2)', '[2024-02-01,2024-03-01)', NULL)",
                "INSERT INTO " + target + ".temporal VALUES ('[1,2)', '[2024-01-01,2024-02-01)', 9)",
                "ALTER TABLE s.temporal ADD CONSTRAINT v_not_null NOT NULL v NOT VALID");
        String table = source + ".temporal";

        assertThat(POSTGRESQL.copyTo(POSTGRESQL, table, target + ".temporal", "'writeMode': 'upsert'"))
                .isEmpty();

        assertThat(POSTGRESQL.rows(target + ".temporal")).isEqualTo(POSTGRESQL.rows(table));
        assertThat(POSTGRESQL.rows(POSTGRESQL.copyTo(POSTGRESQL, table))).isEqualTo(POSTGRESQL.rows(table));
        assertThat(POSTGRESQL.read(table, "", 2).rows()).hasSize(2);
    }

    private void copyTables(String readerOptions) {
        Transfer.run(
                job -> POSTGRESQL.tables(qualify(readerOptions), job),
                (tables, job) ->
                        JdbcSink.open(POSTGRESQL.writerConfig(target + ".{table}", "'createTable': true"), tables, job),
                2);
    }

    private void execute(String... statements) {
        for (String statement : statements) {
            POSTGRESQL.server().execute(qualify(statement));
        }
    }

    /** {@code s.} stands for the source schema. */
    private String qualify(String text) {
        return text.replaceAll("\\bs\\.", source + ".");
    }
}
