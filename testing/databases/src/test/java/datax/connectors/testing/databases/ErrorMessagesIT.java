package datax.connectors.testing.databases;

import static datax.connectors.testing.databases.Database.MARIADB;
import static datax.connectors.testing.databases.Database.POSTGRESQL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.util.Throwables.getStackTrace;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Errors name their fix, and show neither secrets nor whole rows. */
class ErrorMessagesIT {
    @ParameterizedTest
    @ValueSource(strings = {"insert", "upsert"})
    void aConstraintErrorOmitsTheOtherColumns(String mode) {
        String table = POSTGRESQL.table("id int PRIMARY KEY CHECK (id > 0), salary text");

        assertThat(POSTGRESQL.write(
                        table,
                        "'column': ['id', 'salary'], 'writeMode': '" + mode + "'",
                        "1,a",
                        "-1,confidential",
                        "-2,confidential"))
                .hasSize(2)
                .allSatisfy(rejection -> assertThat(rejection.substring(rejection.indexOf("refused")))
                        .contains("check constraint")
                        .doesNotContain("confidential"));
    }

    @Test
    void theCausesOfAFailureOmitTheRow() {
        String table = POSTGRESQL.table("id int NOT NULL, salary text", "1, 'confidential'");
        String query = "WITH u AS (UPDATE " + table + " SET id = NULL RETURNING id) SELECT id FROM u";

        Throwable failure = catchThrowable(() -> POSTGRESQL.query(query));

        assertThat(failure).hasMessageContaining("not-null");
        assertThat(getStackTrace(failure)).doesNotContain("confidential");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void aMissingPrivilegeIsNamedWithTheUser(Database database) {
        String table = database.table("id int");
        String user = Database.newName();
        database.execute(
                "CREATE USER " + user + (database == MARIADB ? " IDENTIFIED BY" : " PASSWORD") + " 'Reader1234'",
                "GRANT SELECT ON " + table + " TO " + user);

        assertThatThrownBy(() -> database.write(
                        table, "'username': '" + user + "', 'password': 'Reader1234', 'column': ['id']", "1"))
                .hasMessageContainingAll("username is ", user, "missing privilege: INSERT");
    }

    @ParameterizedTest
    @EnumSource(names = {"POSTGRESQL", "MARIADB"})
    void aMissingDatabaseNamesTheUrl(Database database) {
        String url = database.server().url() + "_missing";

        assertThatThrownBy(() -> database.read("", formatConnection(url, "t"), 1))
                .hasMessageContaining("database name in jdbcUrl");
    }

    @Test
    void aUrlThatRequiresTlsNeverConnectsInClearText() {
        MARIADB.assumeServerProcess();
        POSTGRESQL.assumeServerProcess();
        String mariaDb = MARIADB.server().url().replace("jdbc:mysql:", "jdbc:mariadb:") + "?requireSSL=true";

        assertThatThrownBy(() -> MARIADB.read("", formatConnection(mariaDb, "t"), 1))
                .hasMessageContaining("TLS parameters in jdbcUrl");
        assertThatThrownBy(() ->
                        POSTGRESQL.read("", formatConnection(POSTGRESQL.server().url() + "?sslMode=require", "t"), 1))
                .hasMessageContaining("sslmode and sslrootcert in jdbcUrl");
    }

    @Test
    void aSecretInTheUrlIsRejectedWhereTheHostPrintsIt() {
        String table = POSTGRESQL.table("id int", "1");
        String password = POSTGRESQL.server().password();
        String options =
                "'password': '', " + formatConnection(POSTGRESQL.server().url() + "?password=" + password, table);

        assertThatThrownBy(() -> POSTGRESQL.read("", options, 1))
                .hasMessageContaining("passwordEnv")
                .hasMessageNotContaining(password);
        assertThat(POSTGRESQL
                        .read("", options + ", '_host': {'channels': 1}", 1)
                        .rows())
                .containsExactly("1");
    }

    @Test
    void theDriverGetsOnlySecretsFromThePropertiesFile(@TempDir Path directory) throws IOException {
        String table = POSTGRESQL.table("id int", "1");
        Path file = Files.writeString(
                directory.resolve("driver.properties"),
                "password=" + POSTGRESQL.server().password());
        String options = "'password': '', 'propertiesFile': '" + file + "'";

        assertThat(POSTGRESQL.read(table, options, 1).rows()).containsExactly("1");
        Files.writeString(file, "hunter2");
        assertThatThrownBy(() -> POSTGRESQL.read(table, options, 1))
                .hasMessageContaining("propertiesFile")
                .hasMessageNotContaining("hunter2");
    }

    private static String formatConnection(String url, String table) {
        return "'connection': {'jdbcUrl': '" + url + "', 'table': '" + table + "'}";
    }
}
