package datax.connectors.testing.hana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.Connection;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueriesTest {
    @AutoClose
    private final Client client = new Client();

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '`', textBlock = """
        CURRENT_SCHEMA # DEMO # NVARCHAR
        7 / 2 # 3.5 # DECIMAL
        1.5 * 2.25 - 1 # 2.375 # DECIMAL
        -(2 + 3) * MOD(7, 4) # -15 # INTEGER
        'a' || 1 || TO_DATE('20240229') # a12024-02-29 # NVARCHAR
        IFNULL(NULL, TO_DATE('29.02.2024', 'DD.MM.YYYY')) # 2024-02-29 # DATE
        COALESCE(NULLIF('00000000', '00000000'), '2024') # 2024 # NVARCHAR
        TO_TIMESTAMP('20240331' || '023000', 'YYYYMMDDHH24MISS') # 2024-03-31 02:30:00 # TIMESTAMP
        TO_VARCHAR(TIMESTAMP '2024-03-31 02:30:00.5', 'YYYYMMDD HH24:MI:SS.FF3') # 20240331 02:30:00.500 # VARCHAR
        TO_DECIMAL('1.239', 10, 2) # 1.23 # DECIMAL
        ADD_SECONDS('2024-01-01', -0.5) # 2023-12-31 23:59:59.5 # TIMESTAMP
        ADD_DAYS(DATE '1582-10-04', 1) # 1582-10-15 # DATE
        ADD_MONTHS(DATE '2024-01-31', 1) # 2024-02-29 # DATE
        SECONDS_BETWEEN(CURRENT_TIMESTAMP, CURRENT_UTCTIMESTAMP) # 0 # BIGINT
        CASE WHEN 1 IN (2, 3) THEN 1 WHEN 'ab' LIKE 'a_' AND 2 BETWEEN 1 AND 3 THEN 2.5 END # 2.5 # DECIMAL
        LENGTH('😀') # 2 # INTEGER
        LPAD(UPPER(SUBSTRING('abc', 2)), 4, '0') # 00BC # NVARCHAR
        NEW ST_Point(1.5, 2).ST_AsWKT() # POINT (1.5 2) # NCLOB
        CAST('12' AS TINYINT) # 12 # TINYINT
        (SELECT AVG(X) FROM (SELECT 1 X FROM DUMMY UNION ALL SELECT 2 FROM DUMMY)) # 1.5 # DECIMAL
        LENGTH(SYSUUID) # 16 # INTEGER
        """)
    void expressionsHaveHanasValuesAndTypes(String expression, String value, String type) throws Exception {
        String sql = "SELECT " + expression + " FROM DUMMY";
        assertThat(client.query(sql)).isEqualTo(value);
        assertThat(client.prepare(sql).getMetaData().getColumnTypeName(1)).isEqualTo(type);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '#', quoteCharacter = '~', textBlock = """
        SELECT `ID` FROM @ # 257
        SELECT 1 # 257
        SELECT * FROM @ OFFSET 1 # 257
        SELECT * FROM @ WITH HINT(A) LIMIT 1 # 257
        SELECT * FROM (SELECT * FROM @ WITH HINT(A)) # 257
        SELECT * FROM @; # 257
        SELECT * FROM @ WHERE TRUE # 257
        SELECT ID = 1 FROM @ # 257
        INSERT INTO @ (ID) VALUES (1), (2) # 257
        UPSERT INTO @ (ID) VALUES (1) WITH PRIMARY KEY # 257
        SELECT "id" FROM @ # 260
        SELECT * FROM "no such" # 259
        SELECT * FROM NOWHERE.@ # 362
        SELECT * FROM @ PARTITION (1) # 7
        SELECT * FROM @ WHERE DOC = 'a' # 266
        SELECT * FROM @ ORDER BY DOC # 266
        SELECT MAX(DOC) FROM @ # 266
        SELECT MAX(X'00') FROM @ # 266
        SELECT MIN(TRUE) FROM @ # 266
        CREATE TABLE BAD (K INT, B BOOLEAN, PRIMARY KEY (K, B)) # 7
        MERGE INTO @ USING DUMMY ON ID = 1 WHEN MATCHED THEN UPDATE SET SMALL = 1 # 7
        MERGE INTO @ T USING (SELECT 1 AS K FROM DUMMY) S ON ID = K WHEN MATCHED THEN UPDATE SET SMALL = 1 # 257
        MERGE INTO @ USING (SELECT 1 AS K FROM DUMMY) S ON ID = K WHEN MATCHED THEN UPDATE SET @.SMALL = 1 # 257
        SELECT * FROM @ WHERE ID = CURRENT_DATE # 266
        SELECT ID, COUNT(*) FROM @ GROUP BY SMALL HAVING NOPE() > 1 # 328
        CREATE TABLE BAD (K NCLOB PRIMARY KEY) # 266
        CREATE TABLE BAD (K NVARCHAR(5001)) # 257
        CREATE ROW TABLE BAD (K ST_POINT) # 7
        CREATE TABLE @ (K INT) # 288
        INSERT INTO @ (ID, SERIAL) VALUES (2, 2) # 7
        UPDATE @ SET TWICE = 1 # 7
        UPSERT @ (SMALL) VALUES (1) WITH PRIMARY KEY # 7
        INSERT INTO @ (ID) VALUES (1) # 301
        INSERT INTO @ (ID) VALUES (NULL) # 287
        INSERT INTO @ (ID) VALUES ('x') # 339
        INSERT INTO @ (ID) VALUES (2, 3) # 269
        INSERT INTO @ (ID) VALUES (-1) # 677
        INSERT INTO @ (ID, PARENT) VALUES (2, 9) # 461
        UPDATE @ SET SMALL = 256 # 314
        UPDATE @ SET NAME = 'a😀' # 274
        SELECT TO_DATE('2023-02-29') FROM DUMMY # 303
        SELECT ID / 0 FROM @ # 304
        """)
    void refusesWhatHanaRefuses(String sql, int code) throws Exception {
        String table = Client.name();
        client.run(("CREATE TABLE @ (ID INT PRIMARY KEY CHECK (ID > 0), SMALL TINYINT, NAME NVARCHAR(2), DOC NCLOB,"
                        + " SERIAL INT GENERATED ALWAYS AS IDENTITY, TWICE INT GENERATED ALWAYS AS ID * 2, PARENT INT,"
                        + " FOREIGN KEY (PARENT) REFERENCES @ (ID))")
                .replace("@", table));
        client.run("INSERT INTO " + table + " (ID) VALUES (1)");
        assertThat(client.code(sql.replace("@", table))).isEqualTo(code);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        BIGINT | 1 | 2 | 3 | 9000000000000000000 | 2;9000000000000000000
        DECIMAL(21,7) | -1 | 0.5 | 3 | 4 | 0.5000000;4.0000000
        NVARCHAR(3) | 'B' | 'a''' | 'b' | 'é' | a';é
        DATE | '' | '1500-02-29' | '2000-01-01' | '2024-01-01' | 1500-02-29;2024-01-01
        """)
    void tilesGiveBoundsOfTheKeysType(String type, String a, String b, String c, String d, String bounds)
            throws Exception {
        String table = client.table("(\"k\" " + type + ")", c, a, d, b);
        String sql = "SELECT MAX(K) FROM (SELECT \"k\" AS K, NTILE(2) OVER (ORDER BY \"k\") AS TILE FROM \"DEMO\"."
                + table + " TABLESAMPLE BERNOULLI (100)) GROUP BY TILE ORDER BY TILE WITH HINT(A, B(1, 2))";
        assertThat(client.query(sql)).isEqualTo(bounds);
        assertThat(type).startsWith(client.prepare(sql).getMetaData().getColumnTypeName(1));
        assertThat(type)
                .startsWith(client.prepare("SELECT * FROM " + table + " WHERE (1 = 1) AND \"k\" > ?")
                        .getParameterMetaData()
                        .getParameterTypeName(1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "HASH (ID) PARTITIONS 3",
                "ROUNDROBIN PARTITIONS 3",
                "RANGE (ID) (PARTITION 0 <= VALUES < 10, PARTITION VALUE = 50, PARTITION OTHERS)"
            })
    void partitionsHoldEachRowOnce(String clause) throws Exception {
        String table = client.table("(ID INT) PARTITION BY " + clause);
        client.batch(
                "INSERT INTO " + table + " VALUES (?)",
                IntStream.range(0, 100).mapToObj(List::of).toList());

        String part = "SELECT ID FROM " + table + " PARTITION ";
        assertThat(client.query(
                        "SELECT COUNT(*), COUNT(DISTINCT ID) FROM (" + part + "(1, 3) T UNION ALL " + part + "(2))"))
                .isEqualTo("100,100");
        assertThat(client.query(
                        "SELECT COUNT(*), SUM(RECORD_COUNT), MIN(SIGN(RECORD_COUNT)) FROM SYS.M_TABLE_PARTITIONS WHERE TABLE_NAME = ?",
                        table))
                .isEqualTo("3,100,1");
        assertThat(client.query("SELECT IS_PARTITIONED, RECORD_COUNT FROM M_TABLES WHERE TABLE_NAME = ?", table))
                .isEqualTo("TRUE,100");
        assertThat(client.query("SELECT PART_ID FROM SYS.TABLE_PARTITIONS WHERE TABLE_NAME = ? ORDER BY 1", table))
                .isEqualTo("1;2;3");
    }

    @Test
    void viewsTakePlaceholdersAndSeeTheSessionsClient() throws Exception {
        String table = client.table("(MANDT NVARCHAR(3), \"/BIC/N\" INT)", "'100', 1", "'100', 5", "'200', 7");
        client.run("CREATE VIEW \"_SYS_BIC\".\"a.b/CV\" (IN P INT) AS SELECT \"/BIC/N\" FROM " + table
                + " WHERE MANDT = SESSION_CONTEXT('CDS_CLIENT') AND \"/BIC/N\" > :P");
        String sql = "SELECT * FROM \"_SYS_BIC\".\"a.b/CV\" (PLACEHOLDER.\"$$P$$\" => ?) WHERE \"/BIC/N\" < ?";

        assertThat(client.query(sql, 2, 9)).isEmpty();
        client.run("SET 'CDS_CLIENT' = '200'");
        assertThat(client.query(sql, "2", 9)).isEqualTo("7");
        try (Client other = new Client("&sessionVariable:CDS_CLIENT=100")) {
            assertThat(other.query(sql, 2, 9)).isEqualTo("5");
        }
        assertThat(Client.SERVER.statements("a\\.b/CV\" \\(PLACE"))
                .extracting(entry -> entry.variables().get("CDS_CLIENT"))
                .containsExactly(null, "200", "100");
        assertThat(client.code("SELECT * FROM \"_SYS_BIC\".\"a.b/CV\"")).isEqualTo(7);
        assertThat(client.query(
                        "SELECT COLUMN_NAME, DATA_TYPE_NAME FROM SYS.VIEW_COLUMNS WHERE VIEW_NAME LIKE ?", "a.b/%"))
                .isEqualTo("/BIC/N,INTEGER");
    }

    @Test
    void theCatalogFollowsDdl() throws Exception {
        client.run("CREATE SCHEMA \"Shop\"");
        client.run("SET SCHEMA \"Shop\"");
        client.run(
                "CREATE TABLE OLD (A NVARCHAR(3) DEFAULT 'x', B DECIMAL, GONE INT, C TIMESTAMP, PRIMARY KEY (C, A))");
        client.run("INSERT INTO OLD (C) VALUES (CURRENT_TIMESTAMP)");
        client.run("ALTER TABLE OLD ADD (P ST_POINT(4326), N INT DEFAULT 7 NOT NULL)");
        client.run("ALTER TABLE OLD DROP (GONE)");
        client.run("RENAME TABLE OLD TO ITEMS");
        client.run("COMMENT ON COLUMN ITEMS.B IS 'price'");
        client.run("CREATE PUBLIC SYNONYM WARES FOR ITEMS");
        String ofShop = " WHERE SCHEMA_NAME = 'Shop'";

        assertThat(client.query(
                        "SELECT COLUMN_NAME, DATA_TYPE_NAME, LENGTH, SCALE, IS_NULLABLE, DEFAULT_VALUE, COMMENTS"
                                + " FROM SYS.TABLE_COLUMNS" + ofShop + " AND POSITION < 4 ORDER BY POSITION"))
                .isEqualTo(
                        "A,NVARCHAR,3,null,FALSE,x,null;B,DECIMAL,34,0,TRUE,null,price;C,TIMESTAMP,27,7,FALSE,null,null");
        assertThat(client.query(
                        "SELECT COLUMN_NAME, IS_PRIMARY_KEY FROM SYS.CONSTRAINTS" + ofShop + " ORDER BY POSITION"))
                .isEqualTo("C,TRUE;A,TRUE");
        assertThat(client.query(
                        "SELECT T.TABLE_NAME, SRS_ID FROM SYS.TABLES T JOIN SYS.ST_GEOMETRY_COLUMNS G"
                                + " ON G.TABLE_NAME = T.TABLE_NAME WHERE T.SCHEMA_NAME = ?",
                        "Shop"))
                .isEqualTo("ITEMS,4326");
        assertThat(client.query("SELECT SCHEMA_NAME, OBJECT_NAME FROM SYS.SYNONYMS WHERE SYNONYM_NAME = 'WARES'"))
                .isEqualTo("PUBLIC,ITEMS");
        assertThat(client.query("SELECT A, N FROM WARES")).isEqualTo("x,7");
        client.run("TRUNCATE TABLE ITEMS");
        assertThat(client.query("SELECT COUNT(*) FROM WARES")).isEqualTo("0");
        assertThatThrownBy(() -> new Client("&currentschema=SHOP").query("SELECT * FROM DUMMY"))
                .hasMessageContaining("[362]");
        client.run("DROP SCHEMA \"Shop\" CASCADE");
        assertThat(client.query("SELECT * FROM SYS.SCHEMAS" + ofShop)).isEmpty();
    }

    @Test
    void theGeneratedTableReadsTheSameWithAndWithoutH2() throws Exception {
        String table = Client.name();
        Client.SERVER.createGeneratedTable(table, 40_000);
        String all = client.query("SELECT * FROM " + table);
        assertThat(all.split(";")).hasSize(40_000);
        assertThat(all).endsWith(";" + client.query("SELECT * FROM " + table + " WHERE ID > ?", 35_000));

        // Through H2, which holds a whole result in memory, this would never answer.
        String huge = Client.name();
        Client.SERVER.createGeneratedTable(huge, Long.MAX_VALUE);
        String columns =
                client.query("SELECT COLUMN_NAME FROM TABLE_COLUMNS WHERE TABLE_NAME = ? ORDER BY POSITION", huge);
        assertThat(client.prepare("SELECT " + columns.replace(';', ',') + " FROM DEMO." + huge)
                        .executeQuery()
                        .next())
                .isTrue();
    }

    @Test
    void aTimeWithoutAFormatFollowsTheSession() throws Exception {
        client.run("SET 'TIME_FORMAT' = 'SS:MI:HH24'");
        assertThat(
                        client.query(
                                "SELECT TO_TIME('01:02:03'), TO_TIME('24:00:00', 'HH24:MI:SS'), TO_TIME('', 'HH24:MI:SS') FROM DUMMY"))
                .isEqualTo("03:02:01,24:00:00,0000-00-00");
    }

    @Test
    void aUsersOwnDummyTakesThePlaceOfThePlainName() throws Exception {
        String schema = Client.name();
        client.run("CREATE SCHEMA " + schema);
        client.run("SET SCHEMA " + schema);
        client.run("CREATE TABLE DUMMY (A INT)");
        assertThat(client.query("SELECT 1 FROM DUMMY UNION ALL SELECT 2 FROM SYS.DUMMY"))
                .isEqualTo("2");
    }

    @Test
    void aRestrictedUserReadsNoSystemViewButDummy() throws Exception {
        String user = Client.name();
        Client.SERVER.addRestrictedUser(user, "Limited1");
        try (Connection connection = DriverManager.getConnection(Client.SERVER.url(), user, "Limited1")) {
            assertThat(Client.codeOf(() -> connection.prepareStatement("SELECT * FROM SYS.TABLES")))
                    .isEqualTo(258);
            assertThat(Client.codeOf(() -> connection.prepareStatement("SELECT * FROM SYS.DUMMY")))
                    .isZero();
        }
    }
}
