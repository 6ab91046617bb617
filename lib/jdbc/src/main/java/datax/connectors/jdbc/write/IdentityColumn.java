package datax.connectors.jdbc.write;

import org.jspecify.annotations.Nullable;

/** A column whose values the server takes from a sequence. */
final class IdentityColumn {
    final String name;

    /** Whether it is GENERATED ALWAYS, so that an update cannot set it. */
    final boolean isAlwaysGenerated;

    /** Null if the writer does not advance the sequence. */
    final @Nullable String sequenceName;

    IdentityColumn(String name, boolean isAlwaysGenerated, @Nullable String sequenceName) {
        this.name = name;
        this.isAlwaysGenerated = isAlwaysGenerated;
        this.sequenceName = sequenceName;
    }
}
