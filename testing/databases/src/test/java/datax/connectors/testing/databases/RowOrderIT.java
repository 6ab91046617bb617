package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.row.type.Schema;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.SinkRun;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Changes that the target's unique and foreign keys accept only in a certain order, or in none. */
class RowOrderIT extends SchemaJobs {
    @TempDir
    Path stateDirectory;

    @ParameterizedTest
    @ValueSource(strings = {"at-least-once", "atomic"})
    void aMovedSubtreeSurvivesTheDeleteOfItsOldParent(String delivery) {
        createInBoth(
                "CREATE TABLE S_t (id INT PRIMARY KEY, boss INT, FOREIGN KEY (boss) REFERENCES S_t (id) ON DELETE CASCADE)");
        execute("INSERT INTO FROM_t VALUES (1, NULL)");
        IntStream.rangeClosed(2, 5).forEach(id -> execute("INSERT INTO FROM_t VALUES (" + id + ", " + (id - 1) + ")"));
        follow(delivery);
        execute("UPDATE FROM_t SET boss = 1 WHERE id = 3", "DELETE FROM FROM_t WHERE id = 2");
        follow(delivery);
        assertThat(rows("TO_t")).containsExactly("1|NULL", "3|1", "4|3", "5|4");
    }

    @Test
    void aDeferredDeleteKeepsTheRowWhoseKeyDiffersInLetterCase() {
        assumeTrue(database == Database.MARIADB);
        createInBoth(
                "CREATE TABLE S_t (id varchar(9) PRIMARY KEY, boss varchar(9), FOREIGN KEY (boss) REFERENCES S_t (id) ON DELETE CASCADE) COLLATE utf8mb4_general_ci");
        execute("INSERT INTO FROM_t VALUES ('b', NULL), ('a', 'b')");
        follow("at-least-once");
        execute("UPDATE FROM_t SET boss = NULL", "UPDATE FROM_t SET id = 'B' WHERE id = 'b'");
        follow("at-least-once");
        assertThat(rows("TO_t")).containsExactly("B|NULL", "a|NULL");
    }

    @ParameterizedTest
    @ValueSource(strings = {"at-least-once", "atomic"})
    void aDeleteThatWouldCascadeToOtherRowsNeedsAnOption(String delivery) {
        execute(
                "CREATE TABLE TO_t (id INT PRIMARY KEY)",
                "CREATE TABLE TO_note (id INT, FOREIGN KEY (id) REFERENCES TO_t (id) ON DELETE CASCADE)",
                "INSERT INTO TO_t VALUES (1)",
                "INSERT INTO TO_t VALUES (2)",
                "INSERT INTO TO_note VALUES (1)");
        String options = "'writeMode': 'upsert', 'delivery': '" + delivery + "'";
        assertThat(write(options, "~2", "~3")).isEmpty();
        assertThat(write(options, "~1")).singleElement().asString().contains("still reference", "allowCascade");
        assertThat(rows("TO_note")).containsExactly("1");
        assertThat(write(options + ", 'allowCascade': true", "~1")).isEmpty();
        assertThat(rows("TO_t")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "at-least-once | STRING(30) NOT NULL | CHECK (v LIKE '%@%') | a@b.c | d@e.f",
                "atomic        | STRING(30) NOT NULL | CHECK (v LIKE '%@%') | a@b.c | d@e.f",
                "at-least-once | SMALLINT NOT NULL   | CHECK (v > 0)        | 32766 | 32767",
                "atomic        | INT NOT NULL        | CHECK (v <= 2)       | 1     | 2",
                "at-least-once | INT                 | CHECK (v IN (1, 2))  | 1     | 2",
                "atomic        | DATE NOT NULL       | CHECK (id > 0)       | 2024-01-01 | 9999-12-31",
                "at-least-once | CHAR(1) NOT NULL    | CHECK (id > 0)       | a     | b"
            })
    void twoReferencedRowsSwapAUniqueValue(String delivery, String type, String check, String first, String second) {
        execute(
                "CREATE TABLE TO_t (id INT PRIMARY KEY, v " + type + " UNIQUE, " + check + ")",
                "CREATE TABLE TO_child (id INT, FOREIGN KEY (id) REFERENCES TO_t (id) ON DELETE CASCADE)");
        String options = "'writeMode': 'upsert', 'delivery': '" + delivery + "'";
        write(options, "1," + first, "2," + second);
        execute("INSERT INTO TO_child VALUES (1)");
        assertThat(write(options, "1," + second, "2," + first)).isEmpty();
        assertThat(rows("TO_t")).containsExactly("1|" + second, "2|" + first);
        assertThat(rows("TO_child")).containsExactly("1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"at-least-once", "atomic"})
    void rowsSwapAValueThatHasNoTemporaryForm(String delivery) {
        execute("CREATE TABLE TO_t (id INT PRIMARY KEY, v INT NOT NULL UNIQUE, CHECK (v IN (1, 2)))");
        String options = "'writeMode': 'upsert', 'delivery': '" + delivery + "'";
        write(options, "1,1", "2,2");
        assertThat(write(options, "1,2", "2,1")).isEmpty();
        assertThat(rows("TO_t")).containsExactly("1|2", "2|1");
    }

    @Test
    void aSwapAcrossTasksIsResolvedByTheLastTask() {
        execute("CREATE TABLE TO_t (id INT PRIMARY KEY, v INT NOT NULL UNIQUE)");
        write("'writeMode': 'upsert'", "1,10", "2,20", "3,30");
        try (SinkRun run = database.sink(to + ".t", "'writeMode': 'upsert'", SourceInfo.of(Schema.UNKNOWN), 2)) {
            run.write(0, List.of("1,20", "4,30"));
            run.write(1, List.of("2,10"));
            run.commit();
            assertThat(run.rejections).singleElement().asString().startsWith("4|30: ");
        }
        assertThat(rows("TO_t")).containsExactly("1|20", "2|10", "3|30");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 100})
    void changesThatReuseAUniqueValueCanBeAppliedTwice(int batchSize) {
        execute("CREATE TABLE TO_t (id INT PRIMARY KEY, v INT UNIQUE, w INT)");
        for (int run = 0; run < 2; run++) {
            assertThat(write(
                            "'writeMode': 'upsert', 'batchSize': " + batchSize,
                            "1,10,0",
                            "1,?,1",
                            "1,11,?",
                            "2,10,2",
                            "~2,?,?",
                            "3,10,3"))
                    .isEmpty();
            assertThat(rows("TO_t")).containsExactly("1|11|1", "3|10|3");
        }
    }

    @Test
    void aDeletedParentPassesItsUniqueValueToANewRow() {
        createInBoth("CREATE TABLE S_p (id INT PRIMARY KEY, code STRING(9) NOT NULL UNIQUE)");
        createInBoth(
                "CREATE TABLE S_c (id INT PRIMARY KEY, p INT NOT NULL, FOREIGN KEY (p) REFERENCES S_p (id) ON DELETE CASCADE)");
        execute("INSERT INTO FROM_p VALUES (1, 'x')", "INSERT INTO FROM_c VALUES (1, 1)");
        follow("atomic");
        execute(
                "INSERT INTO FROM_p VALUES (2, 'y')",
                "UPDATE FROM_c SET p = 2",
                "DELETE FROM FROM_p WHERE id = 1",
                "UPDATE FROM_p SET code = 'x'");
        follow("atomic");
        assertThat(rows("TO_p")).containsExactly("2|x");
        assertThat(rows("TO_c")).containsExactly("1|2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'writeMode': 'insert'",
                "'writeMode': 'upsert'",
                "'delivery': 'atomic'",
                "'writeMode': 'overwrite'"
            })
    void rowsThatReferenceLaterRowsAreStored(String options) {
        execute("CREATE TABLE TO_t (id INT PRIMARY KEY, boss INT, FOREIGN KEY (boss) REFERENCES TO_t (id))");
        assertThat(write(options + ", 'batchSize': 1", "1,2", "2,3", "3,", "4,5", "5,4"))
                .isEmpty();
        assertThat(rows("TO_t")).containsExactly("1|2", "2|3", "3|NULL", "4|5", "5|4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INT", "INT NOT NULL"})
    void aTableThatReferencesItselfIsOverwrittenTwice(String type) {
        execute("CREATE TABLE TO_t (id INT PRIMARY KEY, boss " + type + ", FOREIGN KEY (boss) REFERENCES TO_t (id))");
        assertThat(write("'writeMode': 'overwrite'", "1,1", "2,1", "3,2")).isEmpty();
        assertThat(write("'writeMode': 'overwrite'", "2,4", "4,4")).isEmpty();
        assertThat(rows("TO_t")).containsExactly("2|4", "4|4");
    }

    @Test
    void tablesThatReferenceEachOtherAreOverwritten() {
        createInBoth("CREATE TABLE S_team (id INT PRIMARY KEY, head INT)");
        createInBoth(
                "CREATE TABLE S_person (id INT PRIMARY KEY, team INT NOT NULL, FOREIGN KEY (team) REFERENCES S_team (id))");
        execute(
                "ALTER TABLE TO_team ADD FOREIGN KEY (head) REFERENCES TO_person (id)",
                "INSERT INTO FROM_team VALUES (1, 10)",
                "INSERT INTO FROM_person VALUES (10, 1)");
        assertThat(copy("'writeMode': 'overwrite'")).isEmpty();
        execute(
                "DELETE FROM FROM_person",
                "UPDATE FROM_team SET id = 2, head = 20",
                "INSERT INTO FROM_person VALUES (20, 2)");
        assertThat(copy("'writeMode': 'overwrite'")).isEmpty();
        assertThat(rows("TO_team")).containsExactly("2|20");
        assertThat(rows("TO_person")).containsExactly("20|2");
    }

    private void follow(String delivery) {
        String reader =
                "'tables': 'FROM_*', 'incremental': {'method': 'compare', 'allowMassDeletes': true, 'stateFile': '"
                        + stateDirectory.resolve("state") + "'}";
        assertThat(copy(reader, "TO_{table}", "'writeMode': 'upsert', 'delivery': '" + delivery + "'", 1))
                .isEmpty();
    }
}
