package datax.connectors.testing.services;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.util.Optional;

/** Starts the real database servers that this machine has, and says which it lacks. */
public final class Databases {
    /** With this system property, a missing server is an error. */
    private static final String REQUIRED = "databases.required";

    private Databases() {}

    public static Optional<TestingPostgres> postgres() {
        try {
            return noticed(TestingPostgres.start(), "PostgreSQL", "postgresql");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Optional<TestingMariaDb> mariaDb() {
        try {
            return noticed(TestingMariaDb.start(), "MariaDB", "mariadb-server-core mariadb-client");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static <T> Optional<T> noticed(Optional<T> server, String product, String packages) {
        if (server.isEmpty()) {
            String fix = product + "'s server is not installed. On Debian or Ubuntu, run: apt-get install " + packages;
            if (Boolean.getBoolean(REQUIRED)) {
                throw new IllegalStateException(fix);
            }
            // Maven captures System.err, and has stopped showing it by the time that the tests' JVM ends.
            Runtime.getRuntime()
                    .addShutdownHook(
                            new Thread(() -> new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8)
                                    .println("[WARNING] The tests on " + product + " were skipped. " + fix)));
        }
        return server;
    }
}
