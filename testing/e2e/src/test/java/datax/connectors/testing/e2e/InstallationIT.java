package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Build;
import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archives, as a user gets them. */
class InstallationIT {
    private static final String JOB = "job.json";

    @TempDir
    Path folder;

    /** An entry for a folder of DataX would make tar reset its owner and mode, or replace it if it is a link. */
    @Test
    void thePluginsArchiveHoldsOnlyOurOwnFolders() throws IOException {
        assertThat(succeed("tar", "-tzf", Build.artifact("plugins.tar.gz").toString())
                        .lines())
                .contains(
                        "plugin/reader/hanareader/plugin.json",
                        "plugin/writer/jdbcwriter/DRIVERS.txt",
                        "plugin/job.schema.json",
                        "plugin/THIRD-PARTY.txt")
                .allMatch(entry -> entry.matches(
                        "plugin/(reader|writer)/(csv|hana|jdbc|kafka)\\1/.*|plugin/(job.schema.json|THIRD-PARTY.txt)"))
                .noneMatch(entry -> entry.contains("ngdbc"));
    }

    @Test
    void theSparkJarHoldsOnlyOurOwnPackages() throws IOException {
        try (ZipFile jar = new ZipFile(Build.artifact("spark.jar").toFile())) {
            assertThat(jar.stream().map(entry -> entry.getName()).filter(name -> name.endsWith(".class")))
                    .contains("datax/connectors/runner/jackson/core/JsonParser.class")
                    .allMatch(name -> name.matches("(datax/connectors/runner|com/alibaba/datax/common)/.*"));
        }
    }

    @Test
    void theStandaloneArchiveRunsThroughALinkAndNamesAJarThatIsMissingOrLeftOver() throws IOException {
        Path parent = Files.createDirectory(folder.resolve("my tools"));
        String archive = Build.artifact("standalone.tar.gz").toString();
        assertThat(succeed("tar", "-xvzf", archive, "-C", parent.toString()))
                .contains("plugin/job.schema.json", "plugin/THIRD-PARTY.txt")
                .doesNotContain("ngdbc");
        String version = archive.replaceFirst(".*datax-connectors-(.*)-standalone.*", "$1");
        Path home = parent.resolve("datax-connectors-" + version);
        String link = Files.createSymbolicLink(folder.resolve("run"), home.resolve("bin/datax-run"))
                .toString();
        Files.writeString(folder.resolve("rows.csv"), "1,Oslo\n");
        Files.copy(
                Job.of("csvreader", "streamwriter").reader("path: ['rows.csv']").save(), folder.resolve(JOB));

        assertThat(succeed(link, "--version")).isEqualTo("datax-run " + version + "\n");
        assertThat(succeed(link, JOB)).contains("1\tOslo");

        Files.delete(home.resolve("plugin/reader/jdbcreader/libs/postgresql.jar"));
        Job withoutDriver = Job.of("jdbcreader", "streamwriter")
                .reader("username: 'u', connection: [{jdbcUrl: 'jdbc:postgresql://127.0.0.1:1/d', table: 't'}]");
        assertThat(run(link, withoutDriver.save().toString()).output())
                .contains("Copy postgresql-42.x.jar into ", "my tools", "plugin/reader/jdbcreader/libs");

        Path libs = home.resolve("plugin/reader/csvreader/libs");
        Files.copy(libs.resolve("jackson-core.jar"), libs.resolve("old-json.jar"));
        Outcome refused = run(link, JOB);
        assertThat(refused.exitCode()).isOne();
        assertThat(refused.output()).contains("jackson-core.jar and ", "old-json.jar both hold");
    }

    private String succeed(String... command) throws IOException {
        return run(command).requireSuccess().output();
    }

    private Outcome run(String... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        return new ChildProcess(builder).await();
    }
}
