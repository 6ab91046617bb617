package datax.connectors.testing.services;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A running job or service. Closing it kills it. */
public final class ChildProcess implements AutoCloseable {
    private static final Duration LIMIT = Duration.ofMinutes(5);

    private final Path log;
    private final long startNanos;
    private final Process process;

    public ChildProcess(ProcessBuilder command) throws IOException {
        log = Scratch.file("output", ".log");
        startNanos = System.nanoTime();
        process = command.redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }

    static Outcome run(String... command) throws IOException {
        return new ChildProcess(new ProcessBuilder(command)).await();
    }

    public Outcome await() {
        try {
            if (!process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS)) {
                throw new IllegalStateException("The process outlasted " + LIMIT.toSeconds() + " s:\n" + output());
            }
            Duration elapsed = Duration.ofNanos(System.nanoTime() - startNanos);
            return new Outcome(process.exitValue(), output(), elapsed);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        } finally {
            close();
        }
    }

    /** Like {@link Wait#until}, but fails at once, with the output, if the process ends first. */
    public void runUntil(String description, BooleanSupplier condition) {
        Wait.until(description, () -> {
            if (!process.isAlive()) {
                throw new IllegalStateException("The process ended before " + description + ":\n" + output());
            }
            return condition.getAsBoolean();
        });
    }

    /** What the process has printed so far. */
    public String output() {
        try {
            return new String(Files.readAllBytes(log), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * Does what Ctrl-C does. Under a build that a script started in the background, every process ignores SIGINT; there
     * SIGTERM stands in, which a JVM treats alike.
     */
    public void interrupt() throws IOException {
        boolean ignored = run("sh", "-c", "kill -INT $$").exitCode() == 0;
        String pids = tree(process.toHandle()).stream()
                .map(member -> Long.toString(member.pid()))
                .collect(joining(" "));
        run("sh", "-c", "kill -" + (ignored ? "TERM " : "INT ") + pids);
    }

    /** Freezes the process. Its sockets stay open and answer nothing, as those of a machine that hangs. */
    void pause() throws IOException {
        run("sh", "-c", "kill -STOP " + process.pid()).requireSuccess();
    }

    void resume() throws IOException {
        run("sh", "-c", "kill -CONT " + process.pid()).requireSuccess();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Does what kill -9 does, to the process and all that it started. */
    public void kill() {
        killTree(process.toHandle());
    }

    /** Does what kill -9 does, to one of the processes that this one started with that text in its command. */
    public void killDescendant(String text) {
        killTree(process.descendants()
                .filter(child -> child.info().commandLine().orElse("").contains(text))
                .findFirst()
                .orElseThrow());
    }

    @Override
    public void close() {
        kill();
    }

    static void killTree(ProcessHandle root) {
        tree(root).forEach(ProcessHandle::destroyForcibly);
        Wait.until("process " + root.pid() + " ended", () -> !root.isAlive());
    }

    private static List<ProcessHandle> tree(ProcessHandle root) {
        return root.isAlive()
                ? Stream.concat(root.descendants(), Stream.of(root)).toList()
                : List.of();
    }
}
