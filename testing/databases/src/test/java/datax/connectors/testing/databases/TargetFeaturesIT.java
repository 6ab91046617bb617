package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.row.Row;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.NoValue;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Rows;
import datax.connectors.testing.harness.SinkRun;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Triggers, inheritance, identity columns and other properties of a target that decide what a statement stores. */
class TargetFeaturesIT extends SchemaJobs {
    private static final List<String> MODES = List.of(
            "'writeMode': 'insert'",
            "'writeMode': 'upsert', 'keyColumns': 'id'",
            "'writeMode': 'overwrite'",
            "'writeMode': 'upsert', 'keyColumns': 'id', 'delivery': 'atomic'");

    @ParameterizedTest
    @ValueSource(strings = {"id INT PRIMARY KEY", "id INT"})
    void aTriggerThatDiscardsRowsFailsTheJob(String idColumn) {
        assumeTrue(database == Database.POSTGRESQL);
        execute("CREATE TABLE TO_t (" + idColumn + ", v INT)");
        createTrigger("INSERT", "IF NEW.v = 0 THEN RETURN NULL; END IF;");
        for (String mode : MODES) {
            assertThat(write(mode, "1,1", "2,0"))
                    .as(mode)
                    .singleElement()
                    .asString()
                    .contains("allowTriggerChanges");
            assertThat(rows("TO_t")).isEmpty();
        }
        assertThat(write("'allowTriggerChanges': true", "1,1", "2,0")).isEmpty();
        assertThat(rows("TO_t")).containsExactly("1|1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"id INT PRIMARY KEY", "id INT"})
    void aTriggerThatChangesAWrittenValueFailsTheJob(String idColumn) {
        execute("CREATE TABLE TO_t (" + idColumn + ", v INT)");
        createTrigger("INSERT", "SET NEW.v = abs(NEW.v);");
        for (String mode : MODES) {
            assertThat(write(mode, "1,1", "2,-2"))
                    .as(mode)
                    .singleElement()
                    .asString()
                    .contains("allowTriggerChanges");
            assertThat(rows("TO_t")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"id INT PRIMARY KEY", "id INT"})
    void aTriggerThatFillsAnotherColumnIsOrdinary(String idColumn) {
        execute("CREATE TABLE TO_t (" + idColumn + ", v INT, twice INT)");
        createTrigger("INSERT", "IF NEW.v = 1 THEN SET NEW.twice = 2 * NEW.v; END IF;");
        for (String mode : MODES) {
            execute("DELETE FROM TO_t");
            assertThat(write(mode + ", 'column': ['id', 'v']", "1,1")).as(mode).isEmpty();
            assertThat(rows("TO_t")).containsExactly("1|1|2");
        }
    }

    @Test
    void aTriggerThatKeepsADeletedRowFailsTheJob() {
        assumeTrue(database == Database.POSTGRESQL);
        execute("CREATE TABLE TO_t (id INT PRIMARY KEY)", "INSERT INTO TO_t VALUES (1)");
        createTrigger("DELETE", "RETURN NULL;");
        assertThat(write(MODES.get(1), "~1")).singleElement().asString().contains("still has");
        assertThat(write(MODES.get(2), "2")).singleElement().asString().contains("still has");
        assertThat(write(MODES.get(3), "~1")).singleElement().asString().contains("still has");
    }

    @Test
    void aChildTableOutsideTheJobDoesNotChange() {
        assumeTrue(database == Database.POSTGRESQL);
        execute(
                "CREATE TABLE TO_t (id INT PRIMARY KEY)",
                "CREATE TABLE TO_child () INHERITS (TO_t)",
                "INSERT INTO TO_t VALUES (1)",
                "INSERT INTO TO_child VALUES (2)");
        assertThat(write("'writeMode': 'overwrite'", "3")).isEmpty();
        assertThat(write("'writeMode': 'upsert'", "~2"))
                .singleElement()
                .asString()
                .contains("inherits from", "allowCascade");
        assertThat(rows("ONLY TO_t")).containsExactly("3");
        assertThat(rows("TO_child")).containsExactly("2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"at-least-once", "atomic"})
    void anIdentityOutsideTheKeyIsWrittenAndItsSequenceAdvances(String delivery) {
        assumeTrue(database == Database.POSTGRESQL);
        execute("CREATE TABLE TO_t (k INT PRIMARY KEY, id INT GENERATED ALWAYS AS IDENTITY, v INT)");
        String options = "'writeMode': 'upsert', 'delivery': '" + delivery + "'";
        assertThat(write(options, "1,5,0", "2,6,0")).isEmpty();
        assertThat(write(options, "1,5,1", "2,7,2")).isEmpty();
        execute("INSERT INTO TO_t (k) VALUES (3)", "CREATE TABLE TO_child (k INT REFERENCES TO_t)");
        assertThat(write(options, "1,5,3")).isEmpty();
        assertThat(write(options, "1,4,4")).singleElement().asString().contains("GENERATED ALWAYS");
        execute("INSERT INTO TO_t (k) VALUES (4)");
        assertThat(rows("TO_t")).containsExactly("1|5|3", "2|7|2", "3|8|NULL", "4|9|NULL");
    }

    @Test
    void theRowsOfAnInheritingTableDoNotBlockADelete() {
        assumeTrue(database == Database.POSTGRESQL);
        execute(
                "CREATE TABLE TO_t (id INT PRIMARY KEY)",
                "CREATE TABLE TO_note (id INT REFERENCES TO_t ON DELETE CASCADE)",
                "CREATE TABLE TO_old () INHERITS (TO_note)",
                "INSERT INTO TO_t VALUES (1), (2)",
                "INSERT INTO TO_old VALUES (1), (2)");
        assertThat(write(MODES.get(1), "~1")).isEmpty();
        assertThat(write(MODES.get(3), "~2")).isEmpty();
        assertThat(rows("TO_t")).isEmpty();
    }

    @Test
    void anIdentityThatHanaWouldRenumberIsRefused() {
        assumeTrue(database == Database.STAND_IN);
        execute(
                "CREATE TABLE FROM_t (id INT, v INT)",
                "CREATE TABLE TO_t (id INT GENERATED ALWAYS AS IDENTITY, v INT)");
        assertRefused(() -> copy("")).contains("would get other numbers");
    }

    @Test
    void aForeignKeyThatTheUserCannotSeeKeepsItsRowsThroughAnOverwrite() {
        assumeTrue(database == Database.MARIADB);
        execute(
                "CREATE TABLE TO_t (id INT auto_increment PRIMARY KEY, code INT NOT NULL UNIQUE, email INT UNIQUE, note INT DEFAULT 7)",
                "CREATE TABLE FROM_child (id INT, FOREIGN KEY (id) REFERENCES TO_t (id) ON DELETE CASCADE)",
                "INSERT INTO TO_t VALUES (1, 10, 1, 0), (2, 20, 2, 0)",
                "INSERT INTO FROM_child VALUES (1)");
        String user = Database.newName();
        execute(
                "CREATE USER " + user + " IDENTIFIED BY 'Secret1234'",
                "GRANT SELECT, INSERT, UPDATE, DELETE, CREATE, DROP ON TO_* TO " + user);
        String url = database.server().url().replaceFirst("/[^/?]*(\\?|$)", "/" + to + "$1");
        assertThat(write(
                        "'writeMode': 'overwrite', 'column': ['code', 'email'], 'username': '" + user
                                + "', 'password': 'Secret1234', 'connection': {'jdbcUrl': '" + url + "', 'table': 't'}",
                        "10,2"))
                .isEmpty();
        assertThat(rows("TO_t")).containsExactly("1|10|2|7");
        assertThat(rows("FROM_child")).containsExactly("1");
    }

    @Test
    void aCascadeThroughAViewOrAnUpdatedPrimaryKeyIsRefused() {
        assumeTrue(database != Database.STAND_IN);
        execute(
                "CREATE TABLE TO_base (id INT PRIMARY KEY, code INT)",
                "CREATE VIEW TO_t AS SELECT * FROM TO_base",
                "CREATE TABLE TO_child (id INT, FOREIGN KEY (id) REFERENCES TO_base (id) ON UPDATE CASCADE)");
        assertThat(write("'writeMode': 'upsert', 'keyColumns': 'id'", "~1,?"))
                .singleElement()
                .asString()
                .contains("the view", "allowCascade");
        assertRefused(() -> database.sink(
                        to + ".base", "'writeMode': 'upsert', 'keyColumns': 'code'", SourceInfo.of(Schema.UNKNOWN), 1))
                .contains("allowcascade");
    }

    @Test
    void rowsWithACompositeKeyAreReadBack() {
        execute("CREATE TABLE TO_t (client STRING(3), id INT, v INT, PRIMARY KEY (client, id))");
        createTrigger("INSERT", "SET NEW.v = abs(NEW.v);");
        assertThat(write("", "100,1,1", "100,2,2")).isEmpty();
        assertThat(write("", "100,3,3", "100,4,-4")).singleElement().asString().contains("id=\"4\"");
    }

    @Test
    void eachStagingTableHasAKeyWhereTheServerDemandsOne() {
        assumeTrue(database != Database.STAND_IN);
        // PostgreSQL needs a key only in a table that is updated, and MySQL also in one whose rows are yet to be
        // numbered.
        execute("CREATE TABLE TO_t (id INT " + (database == Database.MARIADB ? "auto_increment " : "")
                + "PRIMARY KEY)");
        try (SinkRun run = database.sink(to + ".t", "'delivery': 'atomic'", SourceInfo.of(Schema.UNKNOWN), 1)) {
            assertThat(rows(
                            "information_schema.table_constraints WHERE constraint_type = 'PRIMARY KEY' AND table_schema = '"
                                    + to + "'"))
                    .hasSize(3);
            run.commit();
        }
    }

    @Test
    void preSqlMayCreateTheTarget() {
        assertThat(write("'writeMode': 'upsert'", "1"))
                .singleElement()
                .asString()
                .contains("\"createTable\": true");
        assertThat(write("'writeMode': 'upsert', 'preSql': 'CREATE TABLE @table (id INT PRIMARY KEY)'", "1", "1"))
                .isEmpty();
        assertThat(rows("TO_t")).containsExactly("1");
    }

    @Test
    void aDuplicateKeyNamesUpsert() {
        execute("CREATE TABLE TO_t (id INT PRIMARY KEY)");
        assertThat(write("", "1", "1")).singleElement().asString().endsWith("set \"writeMode\": \"upsert\"");
    }

    @Test
    void anEmptyDateBecomesNullOnlyOnRequest() {
        assumeTrue(database == Database.POSTGRESQL);
        execute("CREATE TABLE TO_t (d date, s text)");
        SourceInfo source = SourceInfo.of(Schema.UNKNOWN);
        List<Row> rows = List.of(Rows.upsert(NoValue.EMPTY_DATE, null), Rows.upsert(null, NoValue.EMPTY_DATE));
        assertThat(database.write(to + ".t", "", source, rows))
                .hasSize(2)
                .allMatch(rejection -> rejection.contains("\"emptyAsNull\": true"));
        assertThat(database.write(to + ".t", "'emptyAsNull': true", source, rows))
                .isEmpty();
        assertThat(rows("TO_t")).containsExactly("NULL|NULL", "NULL|NULL");
    }

    /** {@code body} has MySQL's SET before an assignment. */
    private void createTrigger(String event, String body) {
        assumeTrue(database != Database.STAND_IN, "The stand-in has no triggers");
        if (database == Database.MARIADB) {
            execute("CREATE TRIGGER TO_g BEFORE " + event + " ON TO_t FOR EACH ROW BEGIN " + body + " END");
        } else {
            execute(
                    "CREATE FUNCTION TO_g() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN " + body.replace("SET ", "")
                            + " RETURN NEW; END $$",
                    "CREATE TRIGGER g BEFORE " + event + " ON TO_t FOR EACH ROW EXECUTE FUNCTION TO_g()");
        }
    }
}
