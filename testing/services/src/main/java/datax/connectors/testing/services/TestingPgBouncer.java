package datax.connectors.testing.services;

import java.io.Closeable;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A throw-away PgBouncer on loopback, in front of a PostgreSQL server. */
public final class TestingPgBouncer implements TestingDatabase, Closeable {
    private static final Path PROGRAM = Path.of("/usr/sbin/pgbouncer");

    private final TestingDatabase server;
    private final int port = Loopback.freePort();
    private final ChildProcess process;

    private TestingPgBouncer(TestingDatabase server, String settings) throws IOException {
        this.server = server;
        URI target = URI.create(server.url().substring("jdbc:".length()));
        Path configuration = Files.writeString(Scratch.folder("pgbouncer").resolve("pgbouncer.ini"), """
                [databases]
                pooled = host=%s port=%d dbname=%s user=%s password=%s
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = any
                ignore_startup_parameters = extra_float_digits
                %s
                """.formatted(
                target.getHost(), target.getPort(), target.getPath().substring(1), user(), password(), port, settings));
        List<String> command = new ArrayList<>(List.of(PROGRAM.toString(), configuration.toString()));
        // PgBouncer refuses to run as root.
        if (System.getProperty("user.name").equals("root")) {
            command.addAll(1, List.of("--user", "nobody"));
        }
        process = new ChildProcess(new ProcessBuilder(command));
        process.runUntil("PgBouncer was ready", () -> process.output().contains("process up"));
    }

    /** Empty where PgBouncer is not installed. {@code settings} are lines of its configuration file. */
    public static Optional<TestingPgBouncer> start(TestingDatabase server, String... settings) throws IOException {
        return Files.isExecutable(PROGRAM)
                ? Optional.of(new TestingPgBouncer(server, String.join("\n", settings)))
                : Optional.empty();
    }

    @Override
    public String url() {
        return "jdbc:postgresql://" + Loopback.address(port) + "/pooled";
    }

    @Override
    public String user() {
        return server.user();
    }

    @Override
    public String password() {
        return server.password();
    }

    @Override
    public void close() {
        process.close();
    }
}
