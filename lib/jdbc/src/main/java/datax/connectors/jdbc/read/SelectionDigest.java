package datax.connectors.jdbc.read;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import datax.connectors.options.Json;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The digest of the settings under which a watermark was saved. If they change, the table is read in full. */
final class SelectionDigest {
    private final TableQuery query;
    private final boolean hasRoundedFloats;
    private final Optional<String> sessionZone;

    /** {@code sessionZone} is present if the meaning of the watermark depends on it. */
    SelectionDigest(SourceQuery input, Optional<String> sessionZone) {
        query = requireNonNull(input.table);
        hasRoundedFloats = input.shape.columns.stream().anyMatch(query.dialect.reads()::isRoundedFloat);
        this.sessionZone = sessionZone;
    }

    String getValue() {
        return computeDigest(query.omitsChildRows(), sessionZone);
    }

    /** Whether a watermark that was saved with the digest {@code saved} is still valid. */
    boolean matches(@Nullable String saved) {
        return saved == null || matches(saved, query.omitsChildRows());
    }

    /** For the log: what differs from a digest that does not match. */
    String describeChange(@Nullable String saved) {
        if (matches(saved, !query.omitsChildRows())) {
            return "The job now reads it " + (query.omitsChildRows() ? "without" : "with")
                    + " the rows of its child tables";
        }
        return "The selected columns"
                + (sessionZone.isPresent() ? ", their conversion or the session's time zone" : " or their conversion")
                + " have changed since the last run";
    }

    /** Release 0.2.0 saved its digests without the zone. */
    private boolean matches(@Nullable String saved, boolean omitsChildRows) {
        return computeDigest(omitsChildRows, sessionZone).equals(saved)
                || computeDigest(omitsChildRows, Optional.empty()).equals(saved);
    }

    private String computeDigest(boolean omitsChildRows, Optional<String> zone) {
        List<String> selection = query.selection(omitsChildRows);
        if (hasRoundedFloats) {
            // A state file that lacks this entry was saved when such a column was read with other digits.
            selection.add("floats as displayed");
        }
        zone.ifPresent(selection::add);
        return UUID.nameUUIDFromBytes(Json.write(selection).getBytes(UTF_8)).toString();
    }
}
