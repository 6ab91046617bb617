package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Build;
import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Launch;
import datax.connectors.testing.services.LocalRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermission;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The archive of classes that datax-run keeps, each time in a new installation. */
class ClassArchiveIT {
    private static final String ROW = "1\tOslo";
    private static final String FROM_AN_ARCHIVE = "java.lang.Object source: shared objects file";

    @TempDir
    Path folder;

    private Path home;
    private LocalRunner runner;
    private Path job;

    @BeforeEach
    void install() throws IOException {
        home = Files.createDirectory(folder.resolve("my tools"));
        String archive = Build.artifact("standalone.tar.gz").toString();
        new ChildProcess(new ProcessBuilder("tar", "-xzf", archive, "--strip-components=1", "-C", home.toString()))
                .await()
                .requireSuccess();
        runner = new LocalRunner(home);
        Files.writeString(folder.resolve("rows.csv"), "1,Oslo\n");
        job = Job.of("csvreader", "streamwriter").reader("path: ['rows.csv']").save();
    }

    @Test
    void theSecondJobMakesItAndAChangedJarEndsItsUse() throws IOException {
        assertThat(runUsesIt()).isFalse();
        assertThat(runUsesIt()).isTrue();
        assertThat(cache()).singleElement().asString().endsWith(".jsa");
        assertThat(runUsesIt("-Xshare:auto")).isFalse();

        Files.setLastModifiedTime(home.resolve("lib/runner-core.jar"), hoursAgo());
        assertThat(runUsesIt()).isFalse();
    }

    @Test
    void itIsNotMadeOfARunThatHasMovedNoRow() throws IOException {
        runner.startWith(job, Launch.in(folder), "--help").await().requireSuccess();
        Files.setLastModifiedTime(cache().get(0), hoursAgo());

        assertThat(runUsesIt()).isFalse();
        assertThat(runUsesIt()).isTrue();
    }

    @Test
    void aFullDiskFailsNoJobAndItIsMadeLater() throws IOException {
        assertThat(runUsesIt()).isFalse();

        assertThat(runner.runWithFilesOfAtMost(1 << 20, job, Launch.in(folder))
                        .requireSuccess()
                        .output())
                .contains(ROW);
        assertThat(runUsesIt()).isFalse();
        assertThat(cache())
                .allSatisfy(file -> assertThat(file.toFile().length()).isLessThan(1 << 20));

        for (Path file : cache()) {
            Files.setLastModifiedTime(file, hoursAgo());
        }
        assertThat(runUsesIt()).isTrue();
    }

    @Test
    void aDamagedOneIsNotUsed() throws IOException {
        assertThat(runUsesIt()).isFalse();
        assertThat(runUsesIt()).isTrue();
        Path archive = cache().get(0);
        byte[] whole = Files.readAllBytes(archive);
        byte[] firstHalf = Arrays.copyOf(whole, whole.length / 2);

        for (byte[] damaged : List.of(firstHalf, Arrays.copyOf(firstHalf, whole.length))) {
            Files.delete(archive);
            Files.write(archive, damaged);
            assertThat(classLogOfRun()).doesNotContain(FROM_AN_ARCHIVE);
        }
    }

    @Test
    void jobsRunSilentlyWhereItsFolderCannotBeMade() throws IOException {
        Files.createFile(home.resolve("cache"));

        assertThat(runner.run(job, Launch.in(folder)).requireSuccess().output())
                .contains(ROW)
                .doesNotContain("cache");
    }

    @Test
    void onlyItsOwnerMayChangeItWhateverTheUmask() throws IOException {
        String twoJobs = "umask 000 && \"$0\" \"$1\" && \"$0\" \"$1\"";
        ProcessBuilder shell = new ProcessBuilder(
                "sh", "-c", twoJobs, home.resolve("bin/datax-run").toString(), job.toString());
        shell.environment().put("JAVA_HOME", System.getProperty("java.home"));
        new ChildProcess(shell.directory(folder.toFile())).await().requireSuccess();

        assertThat(runUsesIt()).isTrue();
        for (Path path : List.of(home.resolve("cache"), cache().get(0))) {
            assertThat(Files.getPosixFilePermissions(path))
                    .contains(PosixFilePermission.OTHERS_READ)
                    .doesNotContain(PosixFilePermission.GROUP_WRITE, PosixFilePermission.OTHERS_WRITE);
        }
    }

    /** Runs the job. An archive that does not fit would also take the place of Java's own, so one of the two must serve. */
    private boolean runUsesIt(String... jvmOptions) throws IOException {
        String log = classLogOfRun(jvmOptions);
        assertThat(log).contains(FROM_AN_ARCHIVE);
        return log.contains("my tools/cache/");
    }

    private String classLogOfRun(String... jvmOptions) throws IOException {
        List<String> options = Stream.concat(Stream.of("-Xlog:cds,class+load:file=loaded.log"), Stream.of(jvmOptions))
                .toList();
        assertThat(runner.run(job, Launch.in(folder).withJvmOptions(options))
                        .requireSuccess()
                        .output())
                .contains(ROW);
        return Files.readString(folder.resolve("loaded.log"));
    }

    private List<Path> cache() throws IOException {
        try (Stream<Path> files = Files.list(home.resolve("cache"))) {
            return files.toList();
        }
    }

    private static FileTime hoursAgo() {
        return FileTime.from(Instant.now().minus(Duration.ofHours(2)));
    }
}
