package datax.connectors.testing.databases;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import datax.connectors.hanareader.HanaReaderOptions;
import datax.connectors.hanawriter.HanaWriterOptions;
import datax.connectors.jdbc.read.JdbcSource;
import datax.connectors.jdbc.write.JdbcSink;
import datax.connectors.jdbc.write.WriterConfig;
import datax.connectors.jdbcreader.JdbcReaderOptions;
import datax.connectors.jdbcwriter.JdbcWriterOptions;
import datax.connectors.options.Json;
import datax.connectors.row.Row;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.Source;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.RecordingOutput;
import datax.connectors.testing.harness.Rows;
import datax.connectors.testing.harness.SinkRun;
import datax.connectors.testing.services.DatabaseProcess;
import datax.connectors.testing.services.Databases;
import datax.connectors.testing.services.ExternalDatabase;
import datax.connectors.testing.services.Scratch;
import datax.connectors.testing.services.ServerVersion;
import datax.connectors.testing.services.TestingDatabase;
import datax.connectors.testing.services.TestingHana;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The servers, each started on first use, and the plugins' sources and sinks on them in this JVM. POSTGRESQL_URL and MYSQL_URL select
 * external servers instead, so {@link #MARIADB} may be MySQL: see {@link #getVersion}.
 */
public enum Database {
    STAND_IN("NVARCHAR", "TIMESTAMP"),
    POSTGRESQL("VARCHAR", "TIMESTAMP"),
    MARIADB("VARCHAR", "DATETIME(6)");

    private static final AtomicInteger NAMES = new AtomicInteger();

    private final String textType;
    private final String timestampType;
    private Optional<TestingDatabase> server;
    private @Nullable ServerVersion version;

    Database(String textType, String timestampType) {
        this.textType = textType;
        this.timestampType = timestampType;
    }

    /** A name that no table, schema or user has yet. On an external server, schemas and users with such names are dropped at exit. */
    public static String newName() {
        return ExternalDatabase.NAME_PREFIX + NAMES.incrementAndGet();
    }

    /** Skips the test where the server is not installed, or the system property databases.only does not list it. */
    public synchronized TestingDatabase server() {
        assumeTrue(
                System.getProperty("databases.only", name())
                        .toUpperCase(Locale.ROOT)
                        .replace("MYSQL", "MARIADB")
                        .contains(name()),
                "databases.only excludes " + this);
        if (server == null) {
            server = switch (this) {
                case STAND_IN -> Optional.of(startStandIn());
                case POSTGRESQL -> ExternalDatabase.create("POSTGRESQL").or(Databases::postgres);
                case MARIADB -> ExternalDatabase.create("MYSQL").or(Databases::mariaDb);
            };
            server.filter(Closeable.class::isInstance).ifPresent(started -> Scratch.closeAtExit((Closeable) started));
        }
        assumeTrue(server.isPresent(), this + " is not installed");
        return server.get();
    }

    public synchronized ServerVersion getVersion() {
        if (version == null) {
            version = ServerVersion.query(server());
        }
        return version;
    }

    /** The server, for a test that crashes or reconfigures it. Skips the test on an external server. */
    DatabaseProcess assumeServerProcess() {
        assumeTrue(
                server() instanceof DatabaseProcess,
                "The test crashes or reconfigures the server, and " + this + " is external");
        return (DatabaseProcess) server();
    }

    /** Skips the test on a PostgreSQL server that was built without ICU, and so has no case-insensitive collations. */
    public void assumeCaseInsensitiveCollations() {
        assumeTrue(
                this != POSTGRESQL
                        || !server().lines("SELECT 1 FROM pg_collation WHERE collprovider = 'i' LIMIT 1")
                                .isEmpty(),
                "The server was built without ICU");
    }

    /** Creates a table and gives its name. {@code STRING} and {@code WALLCLOCK} stand for this database's types. */
    String table(String columns, String... rows) {
        String name = newName();
        server().execute("CREATE TABLE " + name + " ("
                + columns.replace("STRING", textType).replace("WALLCLOCK", timestampType) + ")");
        insert(name, rows);
        return name;
    }

    void insert(String table, String... rows) {
        server().execute(Stream.of(rows)
                .map(row -> "INSERT INTO " + table + " VALUES (" + row + ")")
                .toArray(String[]::new));
    }

    /** The table's rows, sorted as text. */
    List<String> rows(String table) {
        return server().lines("SELECT * FROM " + table).stream().sorted().toList();
    }

    Source<?> source(String table, String options) {
        return source(table, options, Jobs.context(JobZone.UTC));
    }

    Source<?> source(String table, String options, JobContext job) {
        Map<?, ?> parameters = parameters(table, options);
        return JdbcSource.open(
                this == STAND_IN
                        ? HanaReaderOptions.config(HanaReaderOptions.TABLE.parse("hanareader", parameters))
                        : JdbcReaderOptions.config(JdbcReaderOptions.TABLE.parse("jdbcreader", parameters)),
                job);
    }

    RecordingOutput read(String table, String options, int channels) {
        RecordingOutput output = new RecordingOutput(0);
        Jobs.read(source(table, options), SinkInfo.of("a test"), channels, output);
        return output;
    }

    /** The rows of a query of the job's own. */
    List<String> query(String sql) {
        String connection =
                Json.write(Map.of("jdbcUrl", server().url(), "querySql", sql)).replace("'", "\\u0027");
        return read("unused", "'connection': " + connection, 1).rows();
    }

    SinkRun sink(String table, String options, SourceInfo source, int tasks) {
        return new SinkRun(job -> JdbcSink.open(writerConfig(table, options), List.of(source), job), tasks);
    }

    WriterConfig writerConfig(String table, String options) {
        Map<?, ?> parameters = parameters(table, options);
        return this == STAND_IN
                ? HanaWriterOptions.config(HanaWriterOptions.TABLE.parse("hanawriter", parameters))
                : JdbcWriterOptions.config(JdbcWriterOptions.TABLE.parse("jdbcwriter", parameters));
    }

    /** Creates a schema and gives its name. */
    public String schema() {
        String name = newName();
        server().execute("CREATE SCHEMA " + name);
        return name;
    }

    /** Runs statements in which {@code STRING} and {@code WALLCLOCK} stand for this database's types, and backticks for its quotes. */
    void execute(String... statements) {
        server().execute(Stream.of(statements)
                .map(sql -> sql.replace("STRING", textType)
                        .replace("WALLCLOCK", timestampType)
                        .replace('`', this == MARIADB ? '`' : '"'))
                .toArray(String[]::new));
    }

    /** A source whose options list its tables. */
    Source<?> tables(String options) {
        return tables(options, Jobs.context(JobZone.UTC));
    }

    Source<?> tables(String options, JobContext job) {
        return source("unused", "'connection': {'jdbcUrl': '" + server().url() + "'}, " + options, job);
    }

    /** Runs a whole job with rows that {@link Rows#parse} reads, and gives the messages about bad records. */
    List<String> write(String table, String options, String... rows) {
        SourceInfo source = SourceInfo.of(Schema.UNKNOWN).with(SourceInfo.Trait.DELETES, options.contains("upsert"));
        return write(table, options, source, Stream.of(rows).map(Rows::parse).toList());
    }

    List<String> write(String table, String options, SourceInfo source, List<Row> rows) {
        try (SinkRun run = sink(table, options, source, 1)) {
            run.write(0, rows.iterator());
            run.commit();
            return run.rejections;
        }
    }

    /** Copies one of its tables into a new one of the target, and gives that one's name. Fails on a bad record. */
    String copyTo(Database target, String table) {
        String copy = newName();
        assertThat(copyTo(target, table, copy, "'createTable': true")).isEmpty();
        return copy;
    }

    List<String> copyTo(Database target, String table, String copy, String options) {
        try (Source<?> source = source(table, "")) {
            return target.write(copy, options, source.tables().get(0), read(table, "", 1).sent);
        }
    }

    private Map<?, ?> parameters(String table, String options) {
        return Jobs.parameters(server().parameters(table) + (options.isEmpty() ? "" : ", " + options));
    }

    private static TestingHana startStandIn() {
        try {
            return TestingHana.startStandIn();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
