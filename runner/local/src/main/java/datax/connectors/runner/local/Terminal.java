package datax.connectors.runner.local;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.runner.job.OutputText;
import datax.connectors.runner.lifecycle.Report;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Standard error: log lines, reports, and below them a progress line that each of those erases. */
final class Terminal extends PrintStream implements Report {
    private static final String ERASE_LINE = "\r\033[K";

    private static final Duration LOG_INTERVAL = Duration.ofSeconds(10);

    private final boolean verbose;
    private long nextLogNanos = System.nanoTime() + LOG_INTERVAL.toNanos();
    private boolean progressIsShown;

    private Terminal(boolean verbose) {
        super(new FileOutputStream(FileDescriptor.err), true, UTF_8);
        this.verbose = verbose;
    }

    /** Must come before the first logger is made, which is when slf4j-simple reads its settings. */
    static Terminal install(boolean verbose) {
        String ourLevel = verbose ? "debug" : "info";
        Map.of(
                        "defaultLogLevel",
                        verbose ? "info" : "off",
                        "log.datax.connectors",
                        ourLevel,
                        "log.com.alibaba.datax",
                        ourLevel,
                        "showThreadName",
                        String.valueOf(verbose),
                        "showLogName",
                        String.valueOf(verbose))
                .forEach((key, value) -> System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + key, value));
        Terminal terminal = new Terminal(verbose);
        System.setErr(terminal);
        return terminal;
    }

    @Override
    public synchronized void showProgress(String line, boolean rewritten) {
        boolean isTerminal = Boolean.getBoolean("datax.terminal");
        if (isTerminal && rewritten) {
            print(ERASE_LINE + line);
            progressIsShown = true;
        } else if (!isTerminal && System.nanoTime() - nextLogNanos >= 0) {
            println("Running: " + line);
            nextLogNanos = System.nanoTime() + LOG_INTERVAL.toNanos();
        }
    }

    @Override
    public synchronized void println(@Nullable String line) {
        super.println((progressIsShown ? ERASE_LINE : "") + OutputText.escape(String.valueOf(line)));
        progressIsShown = false;
    }

    /** Prints a line of a stack trace, and keeps the tabs that indent it. */
    @Override
    public synchronized void println(@Nullable Object line) {
        String text = String.valueOf(line);
        String unindented = text.replaceFirst("^\t+", "");
        print(text.substring(0, text.length() - unindented.length()));
        println(unindented);
    }

    @Override
    public void printTrace(Throwable failure) {
        if (verbose) {
            failure.printStackTrace(this);
        }
    }
}
