package datax.connectors.format;

import datax.connectors.options.Option;
import datax.connectors.options.Options;
import datax.connectors.row.Utf8Text;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A form that messages can have. It says what it can do, so that no plugin needs to know it by name. */
public interface Format {
    /** How a job spells it. */
    String name();

    /** Whether each message states its columns' types. */
    default boolean hasTypes() {
        return false;
    }

    /** Whether each message names its columns. */
    default boolean hasNames() {
        return hasTypes();
    }

    /** Whether a message's value is one column as it is, and has no fields. */
    default boolean isOpaque() {
        return false;
    }

    /** Whether its encoder takes a {@link Utf8Text} for a string, and copies it without decoding it. */
    default boolean takesUndecoded() {
        return false;
    }

    /** Whether its rows can be {@linkplain Struct#explode exploded}. */
    default boolean canExplode() {
        return false;
    }

    /** What wraps its rows, where its messages are changes to a table. Such a format is only read. */
    default Optional<Envelope> envelope(Options options) {
        return Optional.empty();
    }

    /** The options that a reader may set only in the formats that list them. */
    default List<Option<?>> readerOptions() {
        return Collections.emptyList();
    }

    /** Likewise for a writer. */
    default List<Option<?>> writerOptions() {
        return Collections.emptyList();
    }

    /** The options that a job in this format must set, and a job in a format without them must not. */
    default List<Option<?>> requiredOptions() {
        return Collections.emptyList();
    }

    /** The format with a job's settings. It does no I/O. */
    Codec configure(Options options);
}
