package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Source rows that the target's key would merge. */
class UpsertKeyIT extends SchemaJobs {
    @ParameterizedTest
    @CsvSource({"at-least-once, A", "atomic, A", "at-least-once, ä", "atomic, ä"})
    void keysThatTheCollationMergesAreRefused(String delivery, String otherKey) {
        createTableThatIgnoresCase();
        assumeTrue(database == Database.MARIADB || otherKey.equals("A"), "citext keeps accents");
        String options = "'writeMode': 'upsert', 'delivery': '" + delivery + "'";
        assertThat(write(options, "b,0", "a,1", otherKey + ",2"))
                .singleElement()
                .asString()
                .contains("k=\"a\"", "k=\"" + otherKey + "\"", "allowKeyCollisions");
        assertThat(write(options, "a,1")).isEmpty();
        assertThat(write(options, otherKey + ",2"))
                .singleElement()
                .asString()
                .contains("k=\"a\" and k=\"" + otherKey + "\"");
        assertThat(write(options, "~" + otherKey + ",?", "~b,?")).isEmpty();
        assertThat(write(options, otherKey + ",?")).singleElement().asString().contains("lacks values");
        assertThat(rows("TO_t")).containsExactly("a|1");
        assertThat(write(options + ", 'allowKeyCollisions': true", otherKey + ",3"))
                .isEmpty();
        assertThat(rows("TO_t")).containsExactly(otherKey + "|3");
    }

    @ParameterizedTest
    @ValueSource(strings = {"at-least-once", "atomic"})
    void aKeyThatChangesItsLetterCaseIsFollowedInEachRerun(String delivery) {
        createTableThatIgnoresCase();
        for (int run = 0; run < 2; run++) {
            assertThat(write(
                            "'writeMode': 'upsert', 'delivery': '" + delivery + "'",
                            "anna,1",
                            "~anna,?",
                            "Anna,2",
                            "Anna,?"))
                    .isEmpty();
            assertThat(rows("TO_t")).containsExactly("Anna|2");
        }
    }

    @Test
    void anEqualCollationProvesNothingForASourceWithNoKey() {
        createTableThatIgnoresCase();
        execute("CREATE TABLE FROM_t AS SELECT * FROM TO_t", "INSERT INTO FROM_t VALUES ('a', 1), ('A', 2)");
        assertThat(copy("'writeMode': 'upsert'")).singleElement().asString().contains("allowKeyCollisions");
    }

    @Test
    void aBinaryCollationThatPadsIsDetected() {
        assumeTrue(database == Database.MARIADB);
        execute("CREATE TABLE TO_t (k varchar(9) CHARACTER SET utf8mb4 COLLATE utf8mb4_bin PRIMARY KEY)");
        assertThat(write("'writeMode': 'upsert'", "a", "a "))
                .singleElement()
                .asString()
                .contains("k=\"a\" and k=\"a \"");
        assertThat(rows("TO_t")).containsExactly("a");
    }

    @ParameterizedTest
    @CsvSource({"CHAR(3), 'a', 'a ', 1", "INT, '1', '01', 1", "INT, '1', '+1', 1", "INT, '09', '10', 0"})
    void textsThatTheKeyTypeMergesAreBadRecords(String type, String first, String second, int rejectionCount) {
        execute(
                "CREATE TABLE FROM_t (k STRING(3))",
                "CREATE TABLE TO_t (k " + type + " PRIMARY KEY)",
                "INSERT INTO FROM_t VALUES ('" + first + "')",
                "INSERT INTO FROM_t VALUES ('" + second + "')");
        assertThat(copy("'writeMode': 'upsert'"))
                .hasSize(rejectionCount)
                .allMatch(rejection -> rejection.contains("allowKeyCollisions"));
        assertThat(rows("TO_t")).hasSize(2 - rejectionCount);
    }

    @Test
    void aTargetKeyThatLacksASourceKeyColumnIsRefused() {
        execute(
                "CREATE TABLE FROM_t (mandt STRING(3), id INT, PRIMARY KEY (mandt, id))",
                "CREATE TABLE TO_t (mandt STRING(3), id INT PRIMARY KEY)",
                "INSERT INTO FROM_t VALUES ('100', 1)");
        assertRefused(() -> copy("'writeMode': 'upsert'")).contains("keycolumns: the key (id)", "[mandt]");
        assertRefused(() -> copy("'tables': 'FROM_t', 'excludeColumn': 'mandt'", "TO_t", "'writeMode': 'upsert'", 1))
                .contains("[mandt]");
        assertThat(copy("'writeMode': 'upsert', 'keyColumns': 'id'")).isEmpty();
        if (database == Database.STAND_IN) {
            assertThat(copy("'tables': 'FROM_t', 'sapClient': '100'", "TO_t", "'writeMode': 'upsert'", 1))
                    .isEmpty();
        }
        assertThat(rows("TO_t")).containsExactly("100|1");
    }

    @Test
    void anotherUniqueKeyOfTheSourceIsEnough() {
        assumeTrue(database != Database.STAND_IN);
        execute(
                "CREATE TABLE FROM_t (id INT PRIMARY KEY, code INT NOT NULL UNIQUE)",
                "CREATE TABLE TO_t (id INT, code INT PRIMARY KEY)",
                "INSERT INTO FROM_t VALUES (1, 2)");
        assertThat(copy("'writeMode': 'upsert'")).isEmpty();
        assertThat(rows("TO_t")).containsExactly("1|2");
    }

    private void createTableThatIgnoresCase() {
        assumeTrue(database != Database.STAND_IN, "HANA compares text by its bytes");
        if (database == Database.POSTGRESQL) {
            execute("CREATE EXTENSION IF NOT EXISTS citext", "CREATE TABLE TO_t (k citext PRIMARY KEY, v INT)");
        } else {
            execute(
                    "CREATE TABLE TO_t (k varchar(9) CHARACTER SET utf8mb4 COLLATE utf8mb4_general_ci PRIMARY KEY, v INT)");
        }
    }
}
