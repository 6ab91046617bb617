package datax.connectors.runner.local;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** One process of datax-run. */
record Run(Process process, Path outFile, Path errFile) {
    private static final Duration LIMIT = Duration.ofSeconds(60);

    Run exitsWith(int status) throws Exception {
        try {
            assertThat(process.waitFor(LIMIT.toSeconds(), TimeUnit.SECONDS))
                    .as("ended")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.exitValue()).as(err()).isEqualTo(status);
        return this;
    }

    /** Sends SIGTERM once a probe has entered the phase. */
    Run terminatedIn(String phase) throws Exception {
        Instant deadline = Instant.now().plus(LIMIT);
        while (!err().contains("> " + phase)
                && process.isAlive()
                && Instant.now().isBefore(deadline)) {
            Thread.sleep(10);
        }
        process.destroy();
        return this;
    }

    String out() throws IOException {
        return Files.readString(outFile);
    }

    String err() throws IOException {
        return Files.readString(errFile);
    }

    /** The phases that the probes entered, in order, of those whose name holds this text. */
    List<String> phases(String part) throws IOException {
        return err().lines()
                .filter(line -> line.startsWith("INFO > ") && line.contains(part))
                .map(line -> line.substring("INFO > ".length()))
                .toList();
    }
}
