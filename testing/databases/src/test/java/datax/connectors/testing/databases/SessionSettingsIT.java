package datax.connectors.testing.databases;

import static datax.connectors.testing.databases.Database.MARIADB;
import static datax.connectors.testing.databases.Database.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** Server defaults that would hide rows, skip checks or reject exact values. */
class SessionSettingsIT {
    private static final String ROW_SECURITY_ON = "'session': ['SET row_security = on']";

    /** Creates a table with the keys 1 and 2, of which a policy hides 2 from the user with the table's name. */
    private static String createTableWithPolicy() {
        String table = POSTGRESQL.table("id int PRIMARY KEY, v text", "1, 'old'", "2, 'old'");
        POSTGRESQL.execute(
                "CREATE USER " + table + " PASSWORD 'Policy1234'",
                "GRANT ALL ON " + table + " TO " + table,
                "ALTER TABLE " + table + " ENABLE ROW LEVEL SECURITY",
                "CREATE POLICY p ON " + table + " USING (id <> 2)");
        return table;
    }

    private static String formatLogin(String user) {
        return "'username': '" + user + "', 'password': 'Policy1234'";
    }

    @Test
    void aReadFailsWhereAPolicyHidesRows() {
        String table = createTableWithPolicy();

        assertThatThrownBy(() -> POSTGRESQL.read(table, formatLogin(table), 1))
                .hasMessageContainingAll(table, "SET row_security = on");
        assertThat(POSTGRESQL.read(table, formatLogin(table) + ", " + ROW_SECURITY_ON, 1).sent)
                .hasSize(1);
    }

    @Test
    void anUpsertFailsWhereAPolicyHidesRows() {
        String table = createTableWithPolicy();

        assertThatThrownBy(() -> POSTGRESQL.write(
                        table, formatLogin(table) + ", 'column': ['id', 'v'], 'writeMode': 'upsert'", "1,new"))
                .hasMessageContainingAll(table, "SET row_security = on");
        assertThat(POSTGRESQL.rows(table)).containsExactly("1|old", "2|old");
    }

    @Test
    void zeroDatesAreStoredUnlessTheJobSetsTheMode() {
        String source = MARIADB.table("d date");
        MARIADB.execute("SET sql_mode = ''", "INSERT INTO " + source + " VALUES ('0000-00-00'), ('2024-00-01')");
        String target = MARIADB.table("d date");
        String mode = "'session': ['SET sql_mode = TRADITIONAL']";

        assertThat(MARIADB.copyTo(MARIADB, source, target, mode))
                .hasSize(2)
                .allMatch(reason -> reason.contains("NO_ZERO_DATE"));
        runWithGlobal(
                "sql_mode",
                "TRADITIONAL",
                () -> assertThat(MARIADB.copyTo(MARIADB, source, target, "")).isEmpty());
        assertThat(MARIADB.server().lines("SELECT CAST(d AS char) FROM " + target))
                .containsExactly("0000-00-00", "2024-00-01");
    }

    @Test
    void foreignKeysAreCheckedUnlessTheJobDisablesThat() {
        String parent = MARIADB.table("id int PRIMARY KEY");
        String child = MARIADB.table("id int, FOREIGN KEY (id) REFERENCES " + parent + " (id)");

        runWithGlobal("foreign_key_checks", "0", () -> {
            assertThat(MARIADB.write(child, "'column': ['id']", "1")).hasSize(1);
            assertThat(MARIADB.write(child, "'column': ['id'], 'session': ['SET FOREIGN_KEY_CHECKS=0']", "2"))
                    .isEmpty();
        });
        assertThat(MARIADB.rows(child)).containsExactly("2");
    }

    @Test
    void uncommittedRowsAreNotRead() throws SQLException {
        String table = MARIADB.table("id int", "1");
        String variable = MARIADB.server()
                .lines("SHOW VARIABLES LIKE 't%isolation'")
                .get(0)
                .replaceFirst("\\|.*", "");
        try (Connection other = MARIADB.server().connect();
                Statement statement = other.createStatement()) {
            other.setAutoCommit(false);
            statement.execute("INSERT INTO " + table + " VALUES (2)");

            runWithGlobal(
                    variable,
                    "'READ-UNCOMMITTED'",
                    () -> assertThat(MARIADB.read(table, "", 1).sent).hasSize(1));
        }
    }

    @Test
    void aVersionedTableIsReadAsItIsNow() {
        assumeFalse(MARIADB.server()
                .lines("SHOW VARIABLES LIKE 'system_versioning_asof'")
                .isEmpty());
        String table = MARIADB.table("id int", "1");
        MARIADB.execute("ALTER TABLE " + table + " ADD SYSTEM VERSIONING");

        runWithGlobal(
                "system_versioning_asof",
                "'2020-01-01'",
                () -> assertThat(MARIADB.read(table, "", 1).sent).hasSize(1));
    }

    @Test
    void aKeyOutsideTheCharacterSetIsABadRecord() {
        String table = MARIADB.table("k varchar(9) CHARACTER SET latin1 PRIMARY KEY, v int, u int UNIQUE");

        assertThat(MARIADB.write(table, "'column': ['k', 'v'], 'writeMode': 'upsert'", "a,1", "\u4e2d,2", "b,3"))
                .hasSize(1);
        assertThat(MARIADB.rows(table)).containsExactly("a|1|NULL", "b|3|NULL");
    }

    private static void runWithGlobal(String variable, String value, Runnable test) {
        String previous = MARIADB.server().lines("SELECT @@GLOBAL." + variable).get(0);
        MARIADB.server().execute("SET GLOBAL " + variable + " = " + value);
        try {
            test.run();
        } finally {
            MARIADB.server()
                    .execute("SET GLOBAL " + variable + " = "
                            + (previous.matches("\\d|DEFAULT") ? previous : "'" + previous + "'"));
        }
    }
}
