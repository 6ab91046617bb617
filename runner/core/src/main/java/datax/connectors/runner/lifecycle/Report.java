package datax.connectors.runner.lifecycle;

import datax.connectors.runner.job.JobFailure;
import java.util.regex.Pattern;

/** Where a runner tells its user how the job goes. */
public interface Report {
    /** Escapes control characters, including line breaks. */
    void println(String line);

    /** Called twice a second while rows move. A line must not be {@code rewritten} in place while the job prints rows. */
    void showProgress(String line, boolean rewritten);

    /** Prints the stack trace, if the user has asked for such detail. */
    void printTrace(Throwable failure);

    default void printFailure(Throwable failure) {
        Pattern.compile("\n")
                .splitAsStream("Failed: " + JobFailure.describe(failure))
                .forEach(this::println);
        printTrace(failure);
    }
}
