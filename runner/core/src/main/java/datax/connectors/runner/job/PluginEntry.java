package datax.connectors.runner.job;

import com.alibaba.datax.common.util.Configuration;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The reader or the writer of a job file. */
public record PluginEntry(String name, Map<?, ?> parameters) implements Serializable {
    /** A new copy each time, so that no plugin sees another's changes. */
    public Configuration configuration(boolean dryRun) {
        Map<String, Object> copy = copyOfObject(parameters);
        if (dryRun) {
            copy.put("dryRun", true);
        }
        return Configuration.from(copy);
    }

    /** This entry, with what DataX's interface gives a host no way to tell. Other plugins pass over the parameter. */
    public PluginEntry withHostFacts(Map<String, Object> facts) {
        Map<Object, Object> all = new LinkedHashMap<>(parameters);
        all.put("_host", facts);
        return new PluginEntry(name, all);
    }

    private static Map<String, Object> copyOfObject(Map<?, ?> object) {
        Map<String, Object> copy = new LinkedHashMap<>();
        object.forEach((key, value) -> copy.put(key.toString(), copyOf(value)));
        return copy;
    }

    private static @Nullable Object copyOf(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(PluginEntry::copyOf).collect(Collectors.toCollection(ArrayList::new));
        }
        return value instanceof Map<?, ?> object ? copyOfObject(object) : value;
    }
}
