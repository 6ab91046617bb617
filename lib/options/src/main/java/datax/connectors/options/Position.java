package datax.connectors.options;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A place in a plugin's parameters. It collects faults, so that one run reports them all. */
final class Position {
    private final String path;
    final List<String> faults;
    final List<String> warnings;

    /** Whether the host prints the parameters into its log. */
    final boolean isPrinted;

    Position(boolean isPrinted) {
        this("", new ArrayList<>(), new ArrayList<>(), isPrinted);
    }

    private Position(String path, List<String> faults, List<String> warnings, boolean isPrinted) {
        this.isPrinted = isPrinted;
        this.path = path;
        this.faults = faults;
        this.warnings = warnings;
    }

    Position member(String name) {
        return new Position(path.isEmpty() ? name : path + "." + name, faults, warnings, isPrinted);
    }

    Position item(int index) {
        return new Position(path + "[" + index + "]", faults, warnings, isPrinted);
    }

    Map<?, ?> object(Object json) {
        if (json instanceof Map) {
            return (Map<?, ?>) json;
        }
        throw refuse("must be a JSON object");
    }

    void fault(String message) {
        faults.add(path + ": " + message);
    }

    void warn(String message) {
        warnings.add(path + ": " + message);
    }

    Refused refuse(String message) {
        fault(message);
        return new Refused();
    }

    /** Runs one step of parsing, and tells whether it got through. */
    static boolean survives(Runnable step) {
        try {
            step.run();
            return true;
        } catch (Refused e) {
            return false;
        }
    }

    static <T> T unlessRefused(boolean whole, T value) {
        if (!whole) {
            throw new Refused();
        }
        return value;
    }

    /** Abandons a value whose fault has been recorded. */
    static final class Refused extends RuntimeException {
        Refused() {
            super(null, null, false, false);
        }
    }
}
