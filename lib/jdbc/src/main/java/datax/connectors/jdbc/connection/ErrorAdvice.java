package datax.connectors.jdbc.connection;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The fixes for specific errors, by a pattern of the error's description. The first match wins. */
public final class ErrorAdvice {
    private final Map<Pattern, String> adviceByPattern = new LinkedHashMap<>();

    public ErrorAdvice add(String pattern, String advice) {
        adviceByPattern.put(Pattern.compile(pattern), advice);
        return this;
    }

    public Optional<String> find(String description) {
        return adviceByPattern.entrySet().stream()
                .filter(entry -> entry.getKey().matcher(description).find())
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
