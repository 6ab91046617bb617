package datax.connectors.testing.services;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * Temporary folders. When this JVM ends, by Ctrl-C too, the processes that it started are killed and the folders are
 * deleted.
 */
public final class Scratch {
    private static final Queue<Closeable> SERVICES = new ConcurrentLinkedQueue<>();
    private static final Path ROOT = createRoot();

    private Scratch() {}

    public static Path folder(String prefix) throws IOException {
        return Files.createTempDirectory(ROOT, prefix + "-");
    }

    /** Gives a service the chance to end in order before it is killed. */
    public static void closeAtExit(Closeable service) {
        SERVICES.add(service);
    }

    static Path file(String prefix, String suffix) throws IOException {
        return Files.createTempFile(ROOT, prefix + "-", suffix);
    }

    static void delete(Path folder) {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path createRoot() {
        try {
            Path root = Files.createTempDirectory("datax-connectors-");
            Runtime.getRuntime().addShutdownHook(new Thread(() -> {
                SERVICES.forEach(Scratch::closeQuietly);
                ProcessHandle.current().children().forEach(ChildProcess::killTree);
                delete(root);
            }));
            return root;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void closeQuietly(Closeable service) {
        try {
            service.close();
        } catch (IOException | RuntimeException e) {
            System.err.println("A service did not end in order, and is killed: " + e);
        }
    }
}
