package datax.connectors.runner.job;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Hands out the values of a JSON object by dotted path, and collects the faults and the keys that nobody took. */
public final class SettingValues {
    private static final int MAX_DIGITS = 40;

    private final Map<String, Object> untaken = new LinkedHashMap<>();
    private final List<String> faults = new ArrayList<>();

    public SettingValues(Map<?, ?> object) {
        flatten("", object);
    }

    private void flatten(String prefix, Map<?, ?> object) {
        object.forEach((key, value) -> {
            // Plugins would not find "errorLimit.record" written as one key, so it must not pass for a path here.
            String path = prefix + (key.toString().contains(".") ? "\"" + key + "\"" : key);
            if (isComment(key.toString())) {
                return;
            }
            if (value instanceof Map<?, ?> section) {
                flatten(path + ".", section);
            } else if (value != null) {
                untaken.put(path, value);
            }
        });
    }

    static boolean isComment(String key) {
        return key.equals("comment") || key.startsWith("_");
    }

    public Optional<String> text(String path) {
        Object value = untaken.remove(path);
        if (value == null) {
            return Optional.empty();
        }
        if (value instanceof List) {
            fault(path + " must be a single value, not a list");
            return Optional.empty();
        }
        if (lacksVariable(value.toString())) {
            fault(path + " is \"" + value + "\"; give the variable a value with -p \"-Dname=value\"");
            return Optional.empty();
        }
        return Optional.of(value.toString());
    }

    /** The value of a variable, which is a system property, may itself hold "${". */
    private static boolean lacksVariable(String text) {
        return text.contains("${") && !System.getProperties().containsValue(text);
    }

    /** A blank value is unset. The parser returns null, or throws, for a value that is not what is expected. */
    <T> Optional<T> parsed(String path, String expected, Function<String, @Nullable T> parser) {
        String text = text(path).orElse("").strip();
        if (text.isEmpty()) {
            return Optional.empty();
        }
        T value;
        try {
            value = parser.apply(text);
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            value = null;
        }
        if (value == null) {
            fault(path + " is \"" + text + "\"; it must be " + expected);
        }
        return Optional.ofNullable(value);
    }

    public Optional<Boolean> flag(String path) {
        return parsed(
                path,
                "true or false",
                text -> Map.of("true", true, "false", false).get(text.toLowerCase(Locale.ROOT)));
    }

    Optional<Long> whole(String path, long min, long max) {
        String range = max == Long.MAX_VALUE ? "of at least " + min : "from " + min + " to " + max;
        return parsed(path, "a whole number " + range, text -> {
            long number = decimal(text).longValueExact();
            return number < min || number > max ? null : number;
        });
    }

    Optional<BigDecimal> fraction(String path) {
        return parsed(path, "a fraction from 0 to 1, such as 0.02 for 2%", text -> {
            BigDecimal number = decimal(text);
            return number.signum() < 0 || number.compareTo(BigDecimal.ONE) > 0 ? null : number;
        });
    }

    private static BigDecimal decimal(String text) {
        if (text.length() > MAX_DIGITS) {
            throw new NumberFormatException("too long");
        }
        return new BigDecimal(text);
    }

    /** Accepts a key, or a whole section, without using it. */
    public void ignore(String path) {
        untaken.keySet().removeIf(key -> key.equals(path) || key.startsWith(path + "."));
    }

    void fault(String fault) {
        faults.add(fault);
    }

    /** All faults so far, and one for each key that was not taken. */
    public List<String> faults() {
        List<String> all = new ArrayList<>(faults);
        untaken.keySet().forEach(path -> all.add(path + " is not a setting of this runner; correct or remove it"));
        return all;
    }
}
