package datax.connectors.testing.faults;

import datax.connectors.testing.hana.fault.Fault;
import java.time.Duration;

/** The ways in which a request to a database goes unanswered. */
enum Loss {
    DROPPED_BEFORE,
    DROPPED_AFTER,
    STALLED;

    Fault set(Fault.Builder request, Duration stall) {
        return switch (this) {
            case DROPPED_BEFORE -> request.dropBefore();
            case DROPPED_AFTER -> request.dropAfter();
            case STALLED -> request.stall(stall);
        };
    }
}
