package datax.connectors.options;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The options of a plugin, or of an object within them, with the rules that span several. */
public final class OptionTable {
    /** Our runners add this parameter, and DataX does not. */
    public static final String HOST_PARAMETER = "_host";

    private static final Logger LOG = LoggerFactory.getLogger(OptionTable.class);
    private static final List<String> ADDED_BY_HOST = Arrays.asList("dryRun", "loadBalanceResourceMark");

    final List<Option<?>> options;
    private final List<Consumer<Options>> rules;

    /** Keys of other connectors, each with the values for which it cannot change a job's result. */
    final Map<String, Pattern> harmless;

    private OptionTable(List<Option<?>> options, List<Consumer<Options>> rules, Map<String, Pattern> harmless) {
        this.options = options;
        this.rules = rules;
        this.harmless = harmless;
    }

    public static OptionTable of(Option<?>... options) {
        return new OptionTable(Arrays.asList(options), Collections.emptyList(), Collections.emptyMap());
    }

    public OptionTable and(Option<?>... more) {
        return and(of(more));
    }

    public OptionTable and(OptionTable other) {
        Map<String, Pattern> both = new HashMap<>(harmless);
        both.putAll(other.harmless);
        return new OptionTable(concat(options, other.options), concat(rules, other.rules), both);
    }

    public List<String> names() {
        return options.stream().map(Option::name).collect(toList());
    }

    /** Adds a check across options. It reports through {@link Options#refuseIf} and {@link Options#warnIf}. */
    public OptionTable rule(Consumer<Options> rule) {
        return new OptionTable(options, concat(rules, Collections.singletonList(rule)), harmless);
    }

    /** Makes these keys of other connectors a warning. Any other unknown key is an error. */
    public OptionTable ignoring(String... keys) {
        return ignoringWhere(".*", keys);
    }

    /** Likewise, for keys that are harmless only where their value matches the pattern, in any letter case. */
    public OptionTable ignoringWhere(String valuePattern, String... keys) {
        Map<String, Pattern> more = new HashMap<>(harmless);
        for (String key : keys) {
            more.put(key, Pattern.compile(valuePattern, Pattern.CASE_INSENSITIVE | Pattern.DOTALL));
        }
        return new OptionTable(options, rules, more);
    }

    /** Checks a plugin's parameters, logs the warnings, and fails with all faults at once. */
    public Options parse(String plugin, Map<?, ?> parameters) {
        Position at = new Position(!parameters.containsKey(HOST_PARAMETER));
        Options values = read(parameters, at);
        at.warnings.forEach(warning -> LOG.warn("{} option {}.", plugin, warning));
        if (!at.faults.isEmpty()) {
            throw ErrorCode.OPTION.error(at.faults.stream()
                    .collect(joining(".\n  - ", plugin + " cannot run with these options:\n  - ", ".")));
        }
        return values;
    }

    /** All that {@link #parse} would refuse or warn of. */
    public List<String> objections(Map<?, ?> parameters) {
        Position at = new Position(!parameters.containsKey(HOST_PARAMETER));
        read(parameters, at);
        return concat(at.faults, at.warnings);
    }

    Options parse(Object json, Position at) {
        int faultsBefore = at.faults.size();
        Options values = read(at.object(json), at);
        return Position.unlessRefused(at.faults.size() == faultsBefore, values);
    }

    private Options read(Map<?, ?> object, Position at) {
        checkKeys(object, at);
        Map<Option<?>, Object> given = new HashMap<>();
        Set<Option<?>> refused = new HashSet<>();
        for (Option<?> option : options) {
            if (!Position.survives(() -> valueOf(option, object, at).ifPresent(value -> given.put(option, value)))) {
                refused.add(option);
            }
        }
        Options values = new Options(given, refused, at);
        for (Consumer<Options> rule : rules) {
            Position.survives(() -> rule.accept(values));
        }
        return values;
    }

    private static Optional<Object> valueOf(Option<?> option, Map<?, ?> object, Position at) {
        List<String> used = option.spellings().stream()
                .filter(key -> object.get(key) != null && !option.type.isUnset(object.get(key)))
                .collect(toList());
        if (used.isEmpty()) {
            if (option.required) {
                throw at.member(option.name)
                        .refuse("is required. " + option.description.replaceFirst("\\.( .*)?$", ""));
            }
            return Optional.empty();
        }
        if (used.stream().map(object::get).distinct().count() > 1) {
            throw at.member(option.name).refuse("is given twice, as " + String.join(" and ", used) + ". Keep one");
        }
        String key = used.get(0);
        return Optional.of(option.type.parse(requireNonNull(object.get(key)), at.member(key)));
    }

    private void checkKeys(Map<?, ?> object, Position at) {
        List<String> known =
                options.stream().flatMap(option -> option.spellings().stream()).collect(toList());
        List<String> unknown = object.keySet().stream()
                .map(Object::toString)
                .filter(key -> !known.contains(key) && !ADDED_BY_HOST.contains(key) && !isComment(key))
                .sorted()
                .collect(toList());
        for (String key : unknown) {
            Object value = object.get(key);
            Optional<String> meant = Spelling.nearest(key, known);
            if (harmless.containsKey(key)
                    && harmless.get(key).matcher(String.valueOf(value)).matches()) {
                at.member(key).warn("is not needed, and has no effect");
            } else if (meant.isPresent()) {
                at.member(key).fault("is not an option. Write " + meant.get() + " if you mean that");
            } else if (isEmpty(value)) {
                at.member(key).warn("is not an option, and is empty");
            } else {
                at.member(key)
                        .fault("is not an option of this plugin. Remove it, or replace it as"
                                + " doc/migrating.md shows. To keep it as a comment, write _" + key);
            }
        }
    }

    private static boolean isComment(String key) {
        return key.equals("comment") || key.startsWith("_");
    }

    /** Job templates of other connectors are full of keys that nobody filled in. */
    private static boolean isEmpty(@Nullable Object value) {
        return value == null
                || "".equals(value)
                || Collections.emptyList().equals(value)
                || Collections.emptyMap().equals(value);
    }

    private static <T> List<T> concat(List<T> first, List<T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
