package datax.connectors.options;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The checked values of one {@link OptionTable}. */
public final class Options {
    private final Map<Option<?>, Object> given;
    private final Set<Option<?>> refused;
    private final Position at;

    Options(Map<Option<?>, Object> given, Set<Option<?>> refused, Position at) {
        this.given = given;
        this.refused = refused;
        this.at = at;
    }

    /** The value of an option that is required or has a default. */
    public <T> T get(Option<T> option) {
        return find(option).orElseThrow(() -> new IllegalStateException(option.name + " has no default"));
    }

    /** The value, or else the default. */
    @SuppressWarnings("unchecked") // The table stores each value under the option that parsed it.
    public <T> Optional<T> find(Option<T> option) {
        // A rule that looks at a refused option is dropped: it would only repeat that fault.
        T value = Position.unlessRefused(!refused.contains(option), Optional.ofNullable((T) given.get(option)))
                .orElse(null);
        if (value == null && option.fallback != null) {
            value = option.type.parse(option.fallback, at);
        }
        return Optional.ofNullable(value);
    }

    /** The items of a list option; none where it is unset. */
    public <T> List<T> all(Option<List<T>> option) {
        return find(option).orElse(Collections.emptyList());
    }

    /** Whether the job itself sets the option. */
    public boolean isSet(Option<?> option) {
        return given.containsKey(option) || refused.contains(option);
    }

    /** Whether the host prints the job into its log, as DataX does. Our runners do not. */
    public boolean isPrintedByHost() {
        return at.isPrinted;
    }

    /** These values, and in their place those that the other object sets. */
    public Options overriddenBy(Options other) {
        Map<Option<?>, Object> merged = new HashMap<>(given);
        merged.putAll(other.given);
        return new Options(merged, refused, at);
    }

    /** For a table's rules: records a fault where the condition holds. */
    public void refuseIf(boolean condition, Option<?> option, String message) {
        if (condition) {
            at.member(option.name).fault(message);
        }
    }

    /** For a table's rules: records a warning where the condition holds. */
    public void warnIf(boolean condition, Option<?> option, String message) {
        if (condition) {
            at.member(option.name).warn(message);
        }
    }
}
