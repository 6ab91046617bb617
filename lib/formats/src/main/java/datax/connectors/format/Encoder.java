package datax.connectors.format;

import datax.connectors.row.Utf8Fields;
import datax.connectors.row.Utf8Text;
import datax.connectors.row.value.BadValue;
import org.jspecify.annotations.Nullable;

/** Turns rows into the bytes of a key or a value. It reuses a buffer, so each task has its own. */
public interface Encoder {
    /**
     * A NULL is a null element, and no value is absent. For a format with types, each value has its column's type. For one that
     * {@linkplain Format#takesUndecoded takes undecoded text}, a {@link Utf8Text} may stand for a string.
     */
    byte[] encode(@Nullable Object[] values) throws BadValue;

    /** Whether {@link Utf8Fields#bytes} is just what {@link #encode} would make of these texts. */
    default boolean isEncodedAlready(Utf8Fields texts) {
        return false;
    }
}
