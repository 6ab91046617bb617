package datax.connectors.testing.e2e;

import datax.connectors.testing.services.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;

/** Gives each test a schema of its own for its target, so that it sees only its own staging tables. */
abstract class HanaWriterEndToEnd extends HanaEndToEnd {
    final String schema = HANA.name("SCHEMA");

    /** Not yet created. */
    final String target = schema + ".T";

    @BeforeEach
    void createSchema() {
        HANA.execute("CREATE SCHEMA " + schema);
    }

    void createTarget(String definition, String... rows) {
        HANA.execute("CREATE COLUMN TABLE " + target + " " + definition);
        insert(target, rows);
    }

    static Job into(Job job, String... tables) {
        return job.writer(login())
                .writer("connection: [{jdbcUrl: %s, table: %s}]"
                        .formatted(
                                quoted(HANA.url()),
                                Stream.of(tables).map(HanaEndToEnd::quoted).toList()));
    }

    Job copy(String source) {
        return into(fromHana(source, "hanawriter"), target);
    }

    /** A job from a CSV file, whose first line is its header, to the target. */
    Job load(String... lines) throws IOException {
        return load(List.of(lines));
    }

    Job load(List<String> lines) throws IOException {
        Path file = Files.write(Files.createTempFile(folder, "rows", ".csv"), lines);
        return loadFiles("csvreader", file).reader("skipHeader: true");
    }

    Job loadFiles(String reader, Path path) {
        return into(Job.of(reader, "hanawriter"), target)
                .reader("path: ['%s'], encoding: 'UTF-8', fieldDelimiter: ',', column: ['*']".formatted(path));
    }

    /** In the order of the first column, with commas between the values. */
    static List<String> rowsOf(String table) {
        return HANA.query("SELECT * FROM " + table + " ORDER BY 1").stream()
                .map(row -> String.join(",", row))
                .toList();
    }

    List<String> rows() {
        return rowsOf(target);
    }

    List<String> stagingTables() {
        return rowsOf("(SELECT TABLE_NAME FROM SYS.TABLES WHERE SCHEMA_NAME = '" + schema
                + "' AND TABLE_NAME LIKE 'DATAX%')");
    }

    /** Matches the statements by which tasks send their rows. */
    String batches() {
        return "^(INSERT INTO|UPSERT|MERGE INTO) \"" + schema + "\".*\\?";
    }

    /** Matches the statement that moves the staged rows to the target. */
    String publication() {
        return "INTO \"" + schema + "\"\\.\"T\".* FROM .*DATAX_STAGE";
    }
}
