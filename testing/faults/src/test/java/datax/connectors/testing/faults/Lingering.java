package datax.connectors.testing.faults;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;

/**
 * A Java agent that keeps a job's JVM from exiting until it is released, and reports the threads that the job has left.
 * The end of the process would otherwise hide every thread and connection that a plugin forgot.
 */
public final class Lingering {
    static final String REPORT = "Threads left: ";

    private static final String RELEASE = "release";
    private static final Duration GRACE = Duration.ofSeconds(10);

    /** The JDK starts these once for all, the numbered ones to serve asynchronous sockets. The plugins name theirs. */
    private static final String OF_JDK = "Notification Thread|Cleaner-\\d+|Thread-\\d+";

    private Lingering() {}

    static String jvmOption(Path folder) throws IOException {
        Manifest manifest = new Manifest();
        Attributes attributes = manifest.getMainAttributes();
        attributes.put(Attributes.Name.MANIFEST_VERSION, "1.0");
        attributes.put(
                Attributes.Name.CLASS_PATH,
                Lingering.class
                        .getProtectionDomain()
                        .getCodeSource()
                        .getLocation()
                        .toString());
        attributes.putValue("Premain-Class", Lingering.class.getName());
        Path jar = folder.resolve("lingering.jar");
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
        return "-javaagent:" + jar + "=" + folder;
    }

    static void release(Path folder) throws IOException {
        Files.createFile(folder.resolve(RELEASE));
    }

    public static void premain(String folder) {
        Set<Thread> ofJvm = Thread.getAllStackTraces().keySet();
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            Instant deadline = Instant.now().plus(GRACE);
            System.err.println(REPORT + threadsLeftAt(deadline, ofJvm));
            while (!Files.exists(Path.of(folder, RELEASE)) && Instant.now().isBefore(deadline.plusSeconds(120))) {
                pause();
            }
        }));
    }

    /** It does not look again once there are none, since the JVM may only then start the runner's own shutdown hook. */
    private static List<String> threadsLeftAt(Instant deadline, Set<Thread> known) {
        List<String> left = threadsBeside(known);
        while (!left.isEmpty() && Instant.now().isBefore(deadline)) {
            pause();
            left = threadsBeside(known);
        }
        return left;
    }

    private static List<String> threadsBeside(Set<Thread> known) {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> !known.contains(thread) && !thread.equals(Thread.currentThread()))
                .map(Thread::getName)
                .filter(name -> !name.matches(OF_JDK))
                .toList();
    }

    private static void pause() {
        LockSupport.parkNanos(Duration.ofMillis(20).toNanos());
    }
}
