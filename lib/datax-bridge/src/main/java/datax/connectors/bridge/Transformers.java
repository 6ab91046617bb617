package datax.connectors.bridge;

import static java.util.stream.Collectors.toSet;

import com.alibaba.datax.common.util.Configuration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The transformers that a job has. */
enum Transformers {
    NONE,
    /** DataX's own. Each reads one column, and changes that column or drops the record. */
    BUILT_IN,
    /** Also a script or a custom transformer, which may do anything. */
    CUSTOM;

    static Transformers of(Configuration job) {
        Set<Object> names = members(job.get("job.content"), "transformer")
                .flatMap(transformers -> members(transformers, "name"))
                .collect(toSet());
        if (names.isEmpty()) {
            return NONE;
        }
        return names.stream().allMatch(name -> name.toString().matches("dx_(substr|pad|replace|filter|digest)"))
                ? BUILT_IN
                : CUSTOM;
    }

    /** The values that the objects of a list have under this key. */
    private static Stream<Object> members(@Nullable Object list, String key) {
        Stream<?> items = list instanceof List ? ((List<?>) list).stream() : Stream.empty();
        return items.filter(Map.class::isInstance)
                .<Object>map(object -> ((Map<?, ?>) object).get(key))
                .filter(Objects::nonNull);
    }
}
