package datax.connectors.testing.databases;

import static datax.connectors.testing.databases.Database.MARIADB;
import static datax.connectors.testing.databases.SchemaJobs.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.spi.Source;
import datax.connectors.testing.services.ServerVersion.Product;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Reading MySQL and MariaDB tables whose catalog entries differ from what {@code SELECT *} returns. */
class MySqlSourceIT {
    private static final String LABELS =
            "id int PRIMARY KEY, e enum('it''s?', '😀', '😁x', '?', '🎉') CHARSET utf8mb4 COLLATE utf8mb4_bin,"
                    + " s set('😀', 'b', '😁') CHARSET utf8mb4 COLLATE utf8mb4_bin";

    private final String table = Database.newName();

    @Test
    void invisibleColumnsAreCopiedAndMayBeTheKey() {
        assumeFalse(MARIADB.getVersion().isBefore(Product.MYSQL, 8));
        execute(
                "CREATE TABLE %s (id int INVISIBLE AUTO_INCREMENT PRIMARY KEY, v int, cost decimal(8,2) INVISIBLE)",
                "INSERT INTO %s (id, v, cost) VALUES (7, 1, 2.5)");

        assertThat(getKeyIndexes()).containsExactly(0);
        assertThat(MARIADB.rows(MARIADB.copyTo(MARIADB, table))).containsExactly("7|1|2.50");
        assertThat(MARIADB.read(table, "'column': 'cost'", 1).rows()).containsExactly("2.50");
    }

    @Test
    void generatedInvisiblePrimaryKeyIsTheKey() {
        assumeTrue(MARIADB.getVersion().isAtLeast(Product.MYSQL, 8));
        execute("SET sql_generate_invisible_primary_key = 1", "CREATE TABLE %s (v int)", "INSERT INTO %s VALUES (5)");

        assertThat(getKeyIndexes()).containsExactly(0);
        assertThat(MARIADB.rows(MARIADB.copyTo(MARIADB, table))).containsExactly("1|5");
    }

    @Test
    void wildcardIsRejectedWhereColumnPrivilegesMayHideAColumn() {
        assumeFalse(MARIADB.getVersion().isBefore(Product.MYSQL, 8));
        execute("CREATE TABLE %s (id int, v int, cost int INVISIBLE)");
        String login = createUser("SELECT (id, v)");

        assertRefused(() -> MARIADB.source(table, login)).contains("only column privileges");
        assertRefused(() -> MARIADB.source(table, login + ", 'excludeColumn': 'v'"))
                .contains("only column privileges");
        assertThat(MARIADB.read(table, login + ", 'column': ['id', 'v']", 1).rows())
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                ", s timestamp(6) AS ROW START INVISIBLE, e timestamp(6) AS ROW END INVISIBLE, PERIOD FOR SYSTEM_TIME (s, e)"
            })
    void systemVersionedTableGivesItsCurrentRowsAndKey(String period) {
        assumeTrue(MARIADB.getVersion().is(Product.MARIADB));
        execute(
                "CREATE TABLE %s (id int PRIMARY KEY, v int" + period + ") WITH SYSTEM VERSIONING",
                "INSERT INTO %s VALUES (1, 1)",
                "UPDATE %s SET v = 2");

        assertThat(getKeyIndexes()).containsExactly(0);
        assertThat(MARIADB.read(table, "", 1).rows()).containsExactly("1|2");
    }

    @Test
    void engineOutsideTheAllowListIsRejectedUnlessAllowed() {
        execute("CREATE TABLE %s (id int) ENGINE = MRG_MyISAM");

        assertRefused(() -> MARIADB.source(table, "")).contains("engine mrg_myisam", "allowfeatures");
        assertThat(MARIADB.read(table, "'allowFeatures': 'MRG_MyISAM'", 1).rows())
                .isEmpty();
    }

    @Test
    void sequenceIsRejected() {
        assumeTrue(MARIADB.getVersion().is(Product.MARIADB));
        execute("CREATE SEQUENCE %s");

        assertRefused(() -> MARIADB.source(table, "")).contains("table type sequence");
    }

    @Test
    void labelsWithEmojiAreCopiedIntoNewAndExistingTables() {
        execute("CREATE TABLE %s (" + LABELS + ")", "INSERT INTO %s VALUES (1, 1, 5), (2, 2, 4), (3, 3, 2), (4, 4, 0)");
        String existing = MARIADB.table(LABELS);

        assertThat(MARIADB.copyTo(MARIADB, table, existing, "")).isEmpty();
        String created = MARIADB.copyTo(MARIADB, table);

        assertThat(MARIADB.rows(existing)).isEqualTo(MARIADB.rows(table)).contains("3|😁x|b");
        assertThat(MARIADB.rows(created)).isEqualTo(MARIADB.rows(table));
        MARIADB.insert(created, "5, 5, 0");
        assertThat(MARIADB.rows(created)).contains("5|🎉|");
    }

    @Test
    void readOnlyUserGetsTheLabelsThatAreInUse() {
        execute("CREATE TABLE %s (" + LABELS + ")", "INSERT INTO %s VALUES (1, 2, 5)");

        try (Source<?> source = MARIADB.source(table, createUser("SELECT"))) {
            assertThat(source.tables().get(0).schema().toString()).contains("'😀'", "set('😀','b','😁')");
        }
    }

    @Test
    void columnWithAnUnresolvedLabelIsCreatedAsVarchar() {
        execute("CREATE TABLE %s (" + LABELS + ")", "INSERT INTO %s VALUES (1, 2, 5)");
        // Without recursion, MariaDB cannot resolve unused labels either.
        String options = createUser("SELECT")
                + (MARIADB.getVersion().is(Product.MARIADB) ? ", 'session': 'SET max_recursive_iterations = 0'" : "");
        String created = Database.newName();

        try (Source<?> source = MARIADB.source(table, options)) {
            MARIADB.write(created, "'createTable': true", source.tables().get(0), MARIADB.read(table, options, 1).sent);
        }

        assertThat(MARIADB.rows(created)).isEqualTo(MARIADB.rows(table));
        assertThat(MARIADB.server().lines("SHOW COLUMNS FROM " + created + " LIKE 'e'"))
                .singleElement()
                .asString()
                .startsWith("e|varchar");
    }

    @ParameterizedTest
    @ValueSource(strings = {"date", "date NOT NULL", "datetime NOT NULL, KEY (d)", "date, KEY (d)"})
    void splitByInvalidDatesReadsEachRowOnce(String definition) {
        execute("CREATE TABLE %s (id int, d " + definition + ")");
        List<String> dates = List.of(
                "0000-00-00",
                "2024-00-00",
                "2024-02-00",
                "2024-02-28",
                "2024-02-29",
                "2024-02-30",
                "2024-02-31",
                "2024-03-01",
                "2024-03-02",
                "2024-04-31",
                "2024-05-01");
        IntStream.range(0, dates.size())
                .forEach(id -> execute(
                        "SET sql_mode = 'ALLOW_INVALID_DATES'",
                        "INSERT INTO %s VALUES (" + id + ", '" + dates.get(id) + "')"));

        assertThat(MARIADB.read(table, "'column': 'id', 'splitPk': 'd'", 3).rows())
                .containsExactlyInAnyOrderElementsOf(MARIADB.server().lines("SELECT id FROM " + table));
    }

    @Test
    void cachedRowCountDoesNotPreventASplit() {
        assumeTrue(MARIADB.getVersion().isAtLeast(Product.MYSQL, 8));
        execute("CREATE TABLE %s (id int PRIMARY KEY)", "ANALYZE TABLE %s");
        execute(
                "INSERT INTO %s WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i < 299) SELECT a.i * 300 + b.i FROM n a, n b");

        try (Source<?> source = MARIADB.tables("'tables': '" + table + "', 'consistentSnapshot': false")) {
            assertThat(source.plan(2).splits()).hasSizeGreaterThan(1);
        }
    }

    /** Returns the reader options that log in as a new user with only {@code privilege} on the table. */
    private String createUser(String privilege) {
        String user = Database.newName();
        execute("CREATE USER " + user + " IDENTIFIED BY 'Reader123'", "GRANT " + privilege + " ON %s TO " + user);
        return "'username': '" + user + "', 'password': 'Reader123'";
    }

    private List<Integer> getKeyIndexes() {
        try (Source<?> source = MARIADB.source(table, "")) {
            return source.tables().get(0).schema().key();
        }
    }

    /** Runs the statements in one session, with the table's name in place of {@code %s}. */
    private void execute(String... statements) {
        MARIADB.server()
                .execute(Stream.of(statements)
                        .map(sql -> sql.replace("%s", table))
                        .toArray(String[]::new));
    }
}
