package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.row.Row;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.Schema;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Rows;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The collations, sizes and types that createTable and alterTable give to columns. */
class TableDesignIT {
    private static final Database MYSQL = Database.MARIADB;
    private static final Database POSTGRESQL = Database.POSTGRESQL;
    private static final String CREATE = "'createTable': true, 'writeMode': 'upsert'";
    private static final String ALTER = "'alterTable': true, 'writeMode': 'upsert'";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MARIADB    | varchar(9) COLLATE utf8mb4_general_ci
            MARIADB    | varchar(9) COLLATE latin1_swedish_ci
            MARIADB    | varchar(9) COLLATE cp1250_general_ci
            POSTGRESQL | citext
            POSTGRESQL | varchar(9) COLLATE ignore_case
            """)
    void copiesTheCollation(Database database, String type) {
        if (database == POSTGRESQL) {
            assumeTrue(type.equals("citext")
                    || !database.server()
                            .lines("SELECT 1 FROM pg_collation WHERE collprovider = 'i'")
                            .isEmpty());
            database.execute(
                    type.equals("citext")
                            ? "CREATE EXTENSION IF NOT EXISTS citext"
                            : "CREATE COLLATION ignore_case (provider = icu, locale = '@colStrength=secondary', deterministic = false)");
        }
        String source = database.table("k " + type + " PRIMARY KEY", "'anna'");
        String copy = Database.newName();
        assertThat(database.copyTo(database, source, copy, CREATE)).isEmpty();

        database.execute("ALTER TABLE " + source + " ADD v " + type, "UPDATE " + source + " SET k = 'Anna', v = 'x'");
        assertThat(database.copyTo(database, source, copy, ALTER)).isEmpty();

        assertThat(database.rows(copy)).containsExactly("Anna|x");
        assertThat(database.rows(copy + " WHERE v = 'X'")).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "MARIADB, mysql:varchar(9), utf8mb4_missing_ci",
        "MARIADB, mysql:varchar(9), missing_ci",
        "POSTGRESQL, postgresql:varchar(9), public.missing"
    })
    void usesTheExactCollationWhereTheSourcesIsMissing(Database database, String sqlType, String collation) {
        Field key = Rows.schema("k string(9)").field(0).withSqlType(sqlType).withCollation(collation);
        SourceInfo source = SourceInfo.of(Schema.of(List.of(key)).withKey(List.of(0)));
        String table = Database.newName();

        assertThat(database.write(table, CREATE, source, List.of(Rows.upsert("a"), Rows.upsert("A"))))
                .isEmpty();

        assertThat(database.rows(table)).containsExactly("A", "a");
    }

    @ParameterizedTest
    @CsvSource({"MARIADB, 1, 800", "MARIADB, 4, 255", "STAND_IN, 2, 0"})
    void shortensAKeyThatExceedsTheIndexLimit(Database database, int columnCount, int length) {
        List<Integer> indexes = IntStream.range(0, columnCount).boxed().toList();
        SourceInfo source = SourceInfo.of(createTextSchema(columnCount, length).withKey(indexes));
        List<Row> rows =
                List.of(Rows.upsert(Collections.nCopies(columnCount, "k").toArray()));
        String table = Database.newName();

        assertThat(database.write(table, CREATE + ", 'delivery': 'atomic'", source, rows))
                .isEmpty();
        assertThat(database.write(table, ALTER, source, rows)).isEmpty();

        assertThat(database.rows(table)).hasSize(1);
        if (database == Database.STAND_IN) {
            assertThat(database.server()
                            .lines("SELECT LENGTH FROM SYS.TABLE_COLUMNS WHERE TABLE_NAME = UPPER('" + table + "')"))
                    .containsExactly("2728", "2728");
        }
    }

    @ParameterizedTest
    @CsvSource({"250, 10", "197, 10", "196, 10", "150, 30", "100, 300"})
    void createsAWideTableWithinTheLimitsOfInnoDb(int columnCount, int length) {
        SourceInfo source = SourceInfo.of(createTextSchema(columnCount, length));
        List<Row> rows = List.of(Rows.upsert(
                Collections.nCopies(columnCount, "\u00e4".repeat(10)).toArray()));
        String table = Database.newName();

        assertThat(MYSQL.write(table, "'createTable': true, 'writeMode': 'overwrite'", source, rows))
                .isEmpty();
        assertThat(MYSQL.write(table, "'alterTable': true", source, rows)).isEmpty();

        assertThat(MYSQL.rows(table)).hasSize(2).containsOnly(Rows.text(rows.get(0)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            MARIADB    | tinyint           | smallint         | 30000
            MARIADB    | tinyint unsigned  | smallint         | -30000
            MARIADB    | mediumint         | int              | 2000000000
            MARIADB    | int unsigned      | bigint unsigned  | 18446744073709551615
            MARIADB    | float             | double           | 0.30000000000000004
            MARIADB    | double(5,2)       | double(9,4)      | 12345.6789
            MARIADB    | bit(3)            | bit(9)           | 300
            MARIADB    | bit(1)            | bit(9)           | 300
            POSTGRESQL | real              | double precision | 0.30000000000000004
            STAND_IN   | TINYINT           | SMALLINT         | 30000
            STAND_IN   | REAL              | DOUBLE           | 0.30000000000000004
            """)
    void widensANumberType(Database database, String narrow, String wide, String literal) {
        String source = database.table("id INT PRIMARY KEY, v " + wide, "1, " + literal);
        String target = database.table("id INT PRIMARY KEY, v " + narrow);

        assertThat(database.copyTo(database, source, target, ALTER)).isEmpty();

        assertThat(database.rows(target)).isEqualTo(database.rows(source));
    }

    private static Schema createTextSchema(int columnCount, int length) {
        return Rows.schema(IntStream.range(0, columnCount)
                .mapToObj(index -> "c" + index + " string" + (length == 0 ? "" : "(" + length + ")"))
                .toArray(String[]::new));
    }
}
