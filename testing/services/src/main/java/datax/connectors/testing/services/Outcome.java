package datax.connectors.testing.services;

import java.time.Duration;

/** How a process ended. The output is its standard output and error, interleaved. */
public record Outcome(int exitCode, String output, Duration elapsed) {
    public Outcome requireSuccess() {
        if (exitCode != 0) {
            throw new IllegalStateException("The process ended with exit code " + exitCode + ":\n" + output);
        }
        return this;
    }

    String outputFrom(String marker) {
        int start = output.indexOf(marker);
        if (start < 0) {
            throw new IllegalStateException("The output lacks \"" + marker + "\":\n" + output);
        }
        return output.substring(start);
    }
}
