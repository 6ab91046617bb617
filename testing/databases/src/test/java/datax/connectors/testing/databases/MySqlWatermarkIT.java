package datax.connectors.testing.databases;

import static datax.connectors.testing.databases.Database.MARIADB;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.jdbc.write.JdbcSink;
import datax.connectors.testing.harness.Transfer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a saved watermark of a MySQL table stays valid. */
class MySqlWatermarkIT {
    private final String target = Database.newName();

    @TempDir
    Path stateDirectory;

    @Test
    void changedSessionZoneSkipsNoRow() {
        String table = MARIADB.table("id int PRIMARY KEY, ts timestamp NULL", "1, '2024-01-01 12:00:00'");
        copyIncrementally(table, "+08:00");
        MARIADB.insert(table, "2, '2024-01-01 13:00:00'");

        copyIncrementally(table, "+00:00");

        assertThat(MARIADB.rows(target)).hasSize(2);
    }

    /** Release 0.2.0 saved a digest of only the select list, and read a FLOAT(M,D) with other digits. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"float | 1", "float(9,6) | 2"})
    void digestWithoutZoneResumesUnlessFloatsAreRounded(String type, int expectedRowCount) throws IOException {
        String table = MARIADB.table(
                "id int PRIMARY KEY, ts timestamp NULL, f " + type, "1, '2024-01-01', 1", "2, '2024-02-01', 2");
        copyIncrementally(table, "+00:00");
        String oldSelection = "[\"`id`\",\"`ts`\",\"`f`\"]";
        String oldDigest = UUID.nameUUIDFromBytes(oldSelection.getBytes(UTF_8)).toString();
        Files.writeString(
                getStateFile(), Files.readString(getStateFile()).replaceFirst("[0-9a-f]{8}-[0-9a-f-]{27}", oldDigest));
        assertThat(getStateFile()).content().contains(oldDigest);
        MARIADB.execute("DELETE FROM " + target + " WHERE id = 1");

        copyIncrementally(table, "+00:00");
        assertThat(MARIADB.rows(target)).hasSize(expectedRowCount);

        MARIADB.execute("DELETE FROM " + target + " WHERE id = 1");
        copyIncrementally(table, "+00:00");
        assertThat(MARIADB.rows(target)).hasSize(1);
    }

    private void copyIncrementally(String table, String zone) {
        String options = "'session': 'SET time_zone = \\u0027" + zone + "\\u0027',"
                + " 'incremental': {'column': 'ts', 'lookback': 0, 'stateFile': '" + getStateFile() + "'}";
        Transfer.run(
                job -> MARIADB.source(table, options, job),
                (tables, job) -> JdbcSink.open(
                        MARIADB.writerConfig(target, "'createTable': true, 'writeMode': 'upsert'"), tables, job),
                1);
    }

    private Path getStateFile() {
        return stateDirectory.resolve("state.json");
    }
}
