package datax.connectors.testing.faults;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.hana.HanaStandIn;
import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Host;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Launch;
import datax.connectors.testing.services.LocalRunner;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.SecuredKafka;
import datax.connectors.testing.services.StockDataX;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestExecutionExceptionHandler;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs each of a subclass's scenarios once per seed. A round has a folder and a HANA stand-in of its own, draws all its
 * choices from {@link #random}, and ends with a successful run, after which nothing may be left behind.
 */
@ParameterizedClass(name = "seed {0}")
@MethodSource("seeds")
abstract class Rounds {
    private static final boolean IN_DATAX = Boolean.getBoolean("faults.datax");
    private static final Host HOST = IN_DATAX ? stockDataX() : new LocalRunner();
    private static final int KILLED = 128 + 9;

    /** Far below the waits of minutes that the clients would sit out by themselves. */
    private static final Duration FAILURE_LIMIT = Duration.ofSeconds(60);

    @Parameter
    long seed;

    @TempDir
    Path folder;

    RandomGenerator random;
    Hana hana;

    private final List<ChildProcess> runs = new ArrayList<>();

    @RegisterExtension
    final TestExecutionExceptionHandler replay = (context, failure) -> {
        throw new AssertionError(
                "To replay: -Dit.test='%s#%s' -Dfaults.seed=%d%s%n%s"
                        .formatted(
                                getClass().getSimpleName(),
                                context.getRequiredTestMethod().getName(),
                                seed,
                                IN_DATAX ? " -Dfaults.datax" : "",
                                failure),
                failure);
    };

    private static Host stockDataX() {
        try {
            return StockDataX.install().orElseThrow(() -> new IllegalStateException("faults.datax needs DATAX_HOME"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static LongStream seeds() {
        long first = Long.getLong("faults.seed", 1);
        return LongStream.range(first, first + Integer.getInteger("faults.seeds", 1));
    }

    @BeforeEach
    void beginRound(TestInfo scenario) throws IOException {
        random = new SplittableRandom(seed ^ ((long) scenario.getDisplayName().hashCode() << Integer.SIZE));
        hana = new Hana();
    }

    @AfterEach
    void endRound() {
        runs.forEach(ChildProcess::close);
        hana.close();
    }

    <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** A job that reads the rows from CSV files, with a task and a channel for each. */
    Job fromCsv(List<String> rows, int files, String writer) throws IOException {
        for (int file = 0; file < files; file++) {
            Files.write(
                    folder.resolve("part-" + file + ".csv"),
                    rows.subList(rows.size() * file / files, rows.size() * (file + 1) / files));
        }
        return Job.of("csvreader", writer)
                .reader("path: '%s'".formatted(folder.resolve("part-*.csv")))
                .channels(files);
    }

    ChildProcess start(Job job) throws IOException {
        return start(job, Launch.QUICK_START);
    }

    /** Starts the run that is to succeed. Its JVM stays up after the job, until {@link #finish} has looked at it. */
    ChildProcess startLast(Job job) throws IOException {
        List<String> options = new ArrayList<>(Launch.QUICK_START);
        options.add(Lingering.jvmOption(folder));
        return start(job, options);
    }

    private ChildProcess start(Job job, List<String> jvmOptions) throws IOException {
        ChildProcess run = HOST.start(job.save(), Launch.in(folder).withJvmOptions(jvmOptions));
        runs.add(run);
        return run;
    }

    static void awaitStrike(ChildProcess run, Fault stall) {
        run.runUntil("the stall struck", () -> stall.strikes() > 0);
    }

    /** Does kill -9, and fails if the job had ended by itself. */
    static void kill(ChildProcess run) {
        run.kill();
        assertThat(run.await().exitCode()).as(run::output).isEqualTo(KILLED);
    }

    /** Starts the job, and kills it while HANA holds back its answer to one such request. */
    void killAt(Moment moment, Job job) throws IOException {
        try (Fault stall = moment.draw(hana, random).stall(Hana.FOR_EVER)) {
            ChildProcess run = start(job);
            awaitStrike(run, stall);
            kill(run);
        }
    }

    /** Waits for the job to fail by itself, and gives the cause that it reports. */
    static String awaitFailure(ChildProcess run) {
        Outcome outcome = run.await();
        assertThat(outcome.exitCode()).as(outcome::output).isNotZero();
        assertThat(outcome.elapsed()).as(outcome::output).isLessThan(FAILURE_LIMIT);
        return HOST.diagnosis(outcome);
    }

    /** How the host starts a failure with this code. Only our runner names the plugin. */
    static String failureOf(String plugin, String code) {
        return (IN_DATAX ? "Code:" : plugin + " ") + "[" + code + "]";
    }

    /** Waits for the round's last run to succeed, and checks what holds after every round. */
    void finish(ChildProcess lastRun) throws IOException {
        lastRun.runUntil("the job had ended", () -> lastRun.output().contains(Lingering.REPORT));
        assertThat(lastRun.output())
                .contains(IN_DATAX ? "completed successfully" : "Done: ", Lingering.REPORT + List.of());
        hana.awaitNoSessions();
        Lingering.release(folder);

        lastRun.await().requireSuccess();
        assertThat(hana.stagingTables()).isEmpty();
        runs.forEach(run -> assertThat(run.output()).doesNotContain(HanaStandIn.PASSWORD, SecuredKafka.PASSWORD));
    }
}
