package datax.connectors.bridge;

import datax.connectors.error.ControlCharacters;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A copy of an exception without control characters, because hosts print the messages of all causes. */
final class EscapedException extends RuntimeException {
    private EscapedException(Throwable original, @Nullable Throwable cause) {
        super(ControlCharacters.escape(original.toString()), cause);
        setStackTrace(original.getStackTrace());
    }

    /** Returns {@code original} itself if neither it, its causes nor its suppressed exceptions need escaping. */
    static Throwable escape(Throwable original) {
        return escape(original, Collections.newSetFromMap(new IdentityHashMap<>()));
    }

    @SuppressWarnings("ReferenceEquality") // An exception that needs no escaping is not copied.
    private static Throwable escape(Throwable original, Set<Throwable> ancestors) {
        if (!ancestors.add(original)) {
            return new EscapedException(original, null); // Ends a cycle of causes.
        }
        Throwable cause = original.getCause() == null ? null : escape(original.getCause(), ancestors);
        Throwable[] suppressed = Arrays.stream(original.getSuppressed())
                .map(exception -> escape(exception, ancestors))
                .toArray(Throwable[]::new);
        ancestors.remove(original);
        EscapedException copy = new EscapedException(original, cause);
        Arrays.stream(suppressed).forEach(copy::addSuppressed);
        boolean isUnchanged = original.toString().equals(copy.toString())
                && cause == original.getCause()
                && Arrays.equals(suppressed, original.getSuppressed());
        return isUnchanged ? original : copy;
    }

    /** Starts with the class name of the original. */
    @Override
    @SuppressWarnings("OverrideThrowableToString")
    public String toString() {
        return String.valueOf(getMessage());
    }
}
