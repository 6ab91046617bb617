package datax.connectors.bridge;

import com.alibaba.datax.common.util.Configuration;
import datax.connectors.options.OptionTable;
import datax.connectors.row.value.JobZone;
import java.time.ZoneId;
import java.util.Collections;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * What a plugin must know of its host, and DataX's interface has no words for. Our runners add it to the plugin's
 * parameters. Stock DataX adds nothing.
 */
final class Host {

    private final Map<?, ?> facts;

    Host(Map<?, ?> parameters) {
        Object given = parameters.get(OptionTable.HOST_PARAMETER);
        facts = given instanceof Map ? (Map<?, ?>) given : Collections.emptyMap();
    }

    static Map<?, ?> parametersOf(@Nullable Configuration configuration) {
        Object parameters = configuration == null ? null : configuration.getInternal();
        return parameters instanceof Map ? (Map<?, ?>) parameters : Collections.emptyMap();
    }

    boolean isStock() {
        return facts.isEmpty();
    }

    boolean isDistributed() {
        return is("distributed");
    }

    /** Whether the run is to compare the source with the target, and change nothing. */
    boolean verifies() {
        return is("verify");
    }

    /** The rows to try of each table, where the run is to change nothing. */
    OptionalInt previewRows() {
        Object rows = facts.get("previewRows");
        return rows instanceof Number ? OptionalInt.of(((Number) rows).intValue()) : OptionalInt.empty();
    }

    /** Whether those rows are to be shown, and not only tried. */
    boolean printsPreview() {
        return is("printPreview");
    }

    /** Whether the user would rather have some rows twice than a failed job. */
    boolean acceptsDuplicates() {
        return is("acceptDuplicates");
    }

    /** Whether an earlier attempt of this task, or of this whole job, ran in another JVM. */
    boolean isRerun() {
        return is("rerun");
    }

    /** DataX's dry run does not tell a plugin the number, so there the plan is for one. */
    int channels() {
        Object channels = facts.get("channels");
        return channels instanceof Number ? ((Number) channels).intValue() : 1;
    }

    /** For a job whose plugins name no zone. Every host has made that of {@code common.column.timeZone} the JVM's. */
    JobZone zone() {
        ZoneId current = ZoneId.systemDefault();
        if (isStock()) {
            return StockZone.find(current, System.getProperties());
        }
        return is("namesZone") ? JobZone.named(current) : JobZone.byDefault(current, current);
    }

    private boolean is(String fact) {
        return Boolean.TRUE.equals(facts.get(fact));
    }
}
