package datax.connectors.testing.benchmark;

import datax.connectors.testing.services.Host;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Launch;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.Scratch;
import datax.connectors.testing.services.TestingPostgres;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

/** A PostgreSQL server that waits for its disk, and the ways to load the input into it. */
final class PostgresBench implements Closeable {
    private static final String COLUMNS =
            "(id bigint PRIMARY KEY, customer varchar(20), city varchar(40), item varchar(40), quantity int,"
                    + " price numeric(15,2), paid boolean, due date, ordered timestamp, reference text)";

    private final Bench bench;
    private final TestingPostgres server;
    private final Path input;

    PostgresBench(Bench bench) throws IOException {
        this.bench = bench;
        input = bench.input();
        server = TestingPostgres.start(true)
                .orElseThrow(() -> new Contender.NotInstalled("Install PostgreSQL's server."));
        server.execute("CREATE TABLE source " + COLUMNS, "CREATE TABLE target " + COLUMNS);
        copy("source");
        server.execute("VACUUM ANALYZE source");
    }

    Duration withPsql() throws IOException {
        return timeToFill(() -> copy("target"));
    }

    Duration withPlugin() throws IOException {
        Job job = Job.of("csvreader", "jdbcwriter")
                .reader("path: ['%s']".formatted(input))
                .writer(server.parameters("target"));
        return timeToFill(() -> Bench.runJob(job));
    }

    Job toKafka() {
        return Job.of("jdbcreader", "kafkawriter")
                .reader(server.parameters("source"))
                .writer("format: 'json'");
    }

    Duration readWithBareJdbc() throws IOException {
        return Bench.timeOf(
                Bench.runBare(BarePostgresLoop.class, server.url(), server.user(), server.password()),
                "Read " + bench.rows() + " rows");
    }

    /** In stock DataX, with the plugins whose names start so. The same job file serves both. */
    Duration copyInDataX(String plugins) throws IOException {
        // Without it, the driver of DataX's own plugins waits 40 ms for the network several times in each batch.
        String url = server.url() + "?tcpNoDelay=true";
        String login = "username: '%s', password: '%s', column: ['*']".formatted(server.user(), server.password());
        Job job = Job.of(plugins + "reader", plugins + "writer")
                .reader(login + ", connection: [{jdbcUrl: ['%s'], table: ['source']}]".formatted(url))
                .writer(login + ", connection: [{jdbcUrl: '%s', table: ['target']}]".formatted(url));

        Host host = bench.dataX().host();
        Launch launch = Launch.in(Scratch.folder("postgres-benchmark")).withJvmOptions(List.of("-Xms256m", "-Xmx256m"));
        return timeToFill(() -> host.run(job.save(), launch));
    }

    @Override
    public void close() throws IOException {
        server.close();
    }

    private Outcome copy(String table) throws IOException {
        return server.psql("\\copy " + table + " FROM pstdin CSV", ProcessBuilder.Redirect.from(input.toFile()));
    }

    private Duration timeToFill(Load load) throws IOException {
        server.execute("TRUNCATE target", "CHECKPOINT");
        Outcome outcome = load.run().requireSuccess();
        if (!server.lines("SELECT count(*) FROM target").equals(List.of(Integer.toString(bench.rows())))) {
            throw new IllegalStateException(outcome.output() + "\nThe table lacks rows");
        }
        return outcome.elapsed();
    }

    private interface Load {
        Outcome run() throws IOException;
    }
}
