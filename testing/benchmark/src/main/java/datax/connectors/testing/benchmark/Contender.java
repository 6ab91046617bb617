package datax.connectors.testing.benchmark;

import java.io.IOException;
import java.time.Duration;

/** One way to move the rows. */
record Contender(String label, Trial trial) {
    interface Trial {
        /** Runs once, checks that every row arrived, and gives the time of the whole process. */
        Duration run(Bench bench) throws IOException;
    }

    /** The contender needs a program that this machine lacks. */
    static final class NotInstalled extends RuntimeException {
        NotInstalled(String fix) {
            super(fix);
        }
    }
}
