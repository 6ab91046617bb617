package datax.connectors.testing.benchmark;

import static java.util.Objects.requireNonNull;

import datax.connectors.testing.services.Build;
import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Launch;
import datax.connectors.testing.services.LocalRunner;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.Scratch;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The inputs and services that contenders share. Each is made when it is first needed. */
final class Bench implements AutoCloseable {
    static final int MANY_CHANNELS = 32;

    private static final String HEAP = "-Xmx256m";

    /** The bare programs get the options and the collector of datax-run. */
    private static final List<String> BARE_OPTIONS =
            List.of("@" + Build.ROOT.resolve("target/standalone/lib/jvm.options"), "-XX:+UseParallelGC", HEAP);

    /** Contenders run one at a time, so one of them can put another build here. */
    private static LocalRunner runner = new LocalRunner();

    private interface Maker<T> {
        T make() throws IOException;
    }

    private final int rows;
    private final Map<Object, Object> made = new LinkedHashMap<>();

    Bench(int rows) throws IOException {
        this.rows = rows;
    }

    static Outcome runBare(Class<?> program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(Build.java("benchmark", BARE_OPTIONS, program.getName()));
        command.addAll(List.of(arguments));
        return new ChildProcess(new ProcessBuilder(command)).await();
    }

    static Outcome runJob(Job job, String... jvmOptions) throws IOException {
        List<String> options =
                Stream.concat(Stream.of(HEAP), Stream.of(jvmOptions)).toList();
        return runner.run(job.save(), Launch.in(Build.ROOT).withJvmOptions(options));
    }

    static Outcome verifyJob(Job job) throws IOException {
        return runner.verify(job.save(), Launch.in(Build.ROOT).withJvmOptions(List.of(HEAP)));
    }

    /** The trial, with its jobs run by the build in {@code BASELINE_HOME}. */
    Duration onBaseline(Contender.Trial trial) throws IOException {
        String home = System.getenv("BASELINE_HOME");
        if (home == null) {
            throw new Contender.NotInstalled("Set BASELINE_HOME to an unpacked standalone archive.");
        }
        LocalRunner current = runner;
        runner = new LocalRunner(Path.of(home));
        try {
            return trial.run(this);
        } finally {
            runner = current;
        }
    }

    /** The time of a process that succeeded and printed the proof. */
    static Duration timeOf(Outcome outcome, String proofOfAllRows) {
        if (!outcome.requireSuccess().output().contains(proofOfAllRows)) {
            throw new IllegalStateException(outcome.output() + "\nThe output lacks \"" + proofOfAllRows + "\"");
        }
        return outcome.elapsed();
    }

    static String summaryOf(int rowsRead) {
        return String.format(Locale.ROOT, "Done: %,d rows read", rowsRead);
    }

    int rows() {
        return rows;
    }

    String description() throws IOException {
        return String.format(
                Locale.ROOT,
                "%,d rows of %d bytes on average; %d cores (%s), Java %s",
                rows,
                Files.size(input()) / rows,
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.arch"),
                System.getProperty("java.version"));
    }

    Path input() throws IOException {
        return files(rows, 1, 1).resolve("0.csv");
    }

    /** A job from the input to Kafka. */
    Job csv() throws IOException {
        return fromFiles("csvreader", "kafkawriter", input());
    }

    KafkaBench kafka() throws IOException {
        return once("kafka", KafkaBench.class, () -> KafkaBench.near(rows));
    }

    HanaBench hana() throws IOException {
        return hana(rows);
    }

    HanaBench largeHana() throws IOException {
        return hana(largeRows());
    }

    /** As many rows as the large table has, in equal parts. */
    Duration largeHanaOnManyChannels() throws IOException {
        return hana(largeRows() / MANY_CHANNELS).readWithPlugin(MANY_CHANNELS);
    }

    HanaBench smallHana() throws IOException {
        return hana(rows / 10);
    }

    LoadBench load() throws IOException {
        return once("load", LoadBench.class, () -> new LoadBench(rows));
    }

    LoadBench smallLoad() throws IOException {
        return once("small load", LoadBench.class, () -> new LoadBench(rows / 10));
    }

    DataXBench dataX() throws IOException {
        return once("DataX", DataXBench.class, () -> new DataXBench(this));
    }

    PostgresBench postgres() throws IOException {

        return once("PostgreSQL", PostgresBench.class, () -> new PostgresBench(this));
    }

    AvroBench avro() throws IOException {
        return once("avro", AvroBench.class, () -> new AvroBench(this));
    }

    SchemaBench schemas() throws IOException {
        return once("schemas", SchemaBench.class, SchemaBench::new);
    }

    CompareBench compare() throws IOException {
        return once("compare", CompareBench.class, () -> new CompareBench(largeRows()));
    }

    LobBench lobs() throws IOException {
        return once("lobs", LobBench.class, LobBench::new);
    }

    /** The first run, which is never counted, saves the archive. */
    Duration withClassArchive(Shape shape) throws IOException {
        Path archive =
                once("classes", Path.class, () -> Scratch.folder("classes").resolve("job.jsa"));
        return scaled(
                shape, (Files.exists(archive) ? "-XX:SharedArchiveFile=" : "-XX:ArchiveClassesAtExit=") + archive);
    }

    Duration scaled(Shape shape, String... jvmOptions) throws IOException {
        Job job = fromFiles("csvreader", "kafkawriter", files(shape.rows(), shape.widthFactor(), shape.files()))
                .writer("keyColumns: [0]")
                .channels(shape.channels());
        return kafka().timeToFill(
                        shape.partitions(),
                        Map.of(),
                        shape.rows(),
                        topic -> runJob(kafka().aimedAt(topic, job), jvmOptions));
    }

    Duration readLargeFile(int channels) throws IOException {
        Job job = fromFiles("csvreader", "streamwriter", files(largeRows(), 1, 1))
                .reader("ordered: false")
                .writer("print: false")
                .channels(channels);
        return timeOf(runJob(job), summaryOf(largeRows()));
    }

    /** A fifth of the rows, since the slowest contender would take minutes. */
    Duration overLink(String properties) throws IOException {
        KafkaBench far = once("far kafka", KafkaBench.class, () -> KafkaBench.far(rows / 5));
        return far.run(fromFiles("csvreader", "kafkawriter", files(rows / 5, 1, 1))
                .writer("properties: {" + properties + "}"));
    }

    @Override
    public void close() throws IOException {
        for (Object part : made.values()) {
            if (part instanceof Closeable service) {
                service.close();
            }
        }
    }

    static Job fromFiles(String reader, String writer, Path path) {
        return Job.of(reader, writer)
                .reader("path: ['%s'], encoding: 'UTF-8', fieldDelimiter: ',', column: ['*']".formatted(path))
                .setting("errorLimit: {record: 0}");
    }

    /** Ten million rows where the other jobs have three million. */
    private int largeRows() {
        return (int) (rows * 10L / 3);
    }

    private Path files(int count, int widthFactor, int files) throws IOException {
        return once(
                List.of(count, widthFactor, files),
                Path.class,
                () -> SampleRows.write(Scratch.folder("rows"), count, widthFactor, files));
    }

    private HanaBench hana(int count) throws IOException {
        return once(count, HanaBench.class, () -> new HanaBench(count));
    }

    private <T> T once(Object key, Class<T> type, Maker<T> maker) throws IOException {
        if (!made.containsKey(key)) {
            made.put(key, maker.make());
        }
        return type.cast(requireNonNull(made.get(key)));
    }
}
