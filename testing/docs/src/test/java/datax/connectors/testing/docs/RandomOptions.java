package datax.connectors.testing.docs;

import datax.connectors.options.OptionReference;
import datax.connectors.options.OptionTable;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Random JSON that is close enough to an option table to get past its first checks. */
final class RandomOptions {
    private static final Pattern QUOTED = Pattern.compile("`\"?([^`]+?)\"?`");
    private static final int MAX_DEPTH = 4;
    private static final int LONG_TEXT = 20_000;

    private static final List<Object> NUMBERS = List.of(
            0,
            1,
            -1,
            7,
            Integer.MAX_VALUE,
            Long.MIN_VALUE,
            Long.MAX_VALUE,
            0.5,
            new BigDecimal("1e999999999"),
            new BigDecimal("9".repeat(40)));

    private static final List<String> FRAGMENTS = List.of(
            "",
            " ",
            "\n",
            "\0",
            "\\",
            "\\u",
            "\\u12",
            "\"",
            "'",
            "''",
            "*",
            ".",
            ",",
            ":",
            "-",
            "+",
            "/",
            "?",
            "&",
            "=",
            "(",
            ")",
            "[",
            "]",
            "{",
            "}",
            "%",
            "%s",
            "$1",
            "${day}",
            "a",
            "ID",
            "T",
            "é",
            "日",
            "\ud83d",
            "٣",
            "0",
            "1",
            "99999999999",
            "99999999999999999999",
            "999999999d",
            "PT",
            "10m",
            "[0-3]",
            "[9-0]",
            "[0-99999999999]",
            "decimal(",
            "decimal(0,9)",
            "decimal(99999999999,2)",
            "string(99999999999)",
            "timestamp(10)",
            "NVARCHAR(",
            "long",
            "date",
            "timestamp",
            "yyyy-MM-dd",
            "2024-02-30 25:00:00",
            "9999-12-31 23:59:59",
            "20240331023000",
            "+999999999-12-31T00:00:00Z",
            "UTC",
            "+19:00",
            "UTF-16",
            "jdbc:sap://",
            "jdbc:postgresql://",
            "jdbc:mysql://",
            "enum('",
            "update (",
            "127.0.0.1:",
            "orders-");

    private final SplittableRandom random;

    /** By an option's path, its members' names. The table's own options are under the empty path. */
    private final Map<String, List<String>> members = new HashMap<>();

    /** By an option's path, all that the reference quotes about it: its choices, default, examples and aliases. */
    private final Map<String, List<String>> words = new HashMap<>();

    RandomOptions(OptionTable table, long seed) {
        random = new SplittableRandom(seed);
        OptionReference.markdown(table).lines().skip(2).forEach(row -> {
            List<String> quoted =
                    QUOTED.matcher(row).results().map(match -> match.group(1)).toList();
            String path = "." + quoted.get(0).replace("[]", "");
            int dot = path.lastIndexOf('.');
            members.computeIfAbsent(path.substring(0, dot), parent -> new ArrayList<>())
                    .add(path.substring(dot + 1));
            words.put(path, quoted);
        });
    }

    /** The parameters with a few options added or replaced. */
    Map<Object, Object> variantOf(Map<?, ?> parameters) {
        return variantOf(parameters, "", 0);
    }

    private Map<Object, Object> variantOf(Map<?, ?> object, String path, int depth) {
        Map<Object, Object> variant = new LinkedHashMap<>(object);
        for (int changes = random.nextInt(4); changes > 0; changes--) {
            boolean known = members.containsKey(path) && random.nextInt(10) > 0;
            String name = known ? anyOf(members.get(path)) : text(path);
            String member = known ? path + "." + name : path;
            if (object.get(name) instanceof List<?> list
                    && list.get(0) instanceof Map<?, ?> item
                    && random.nextBoolean()) {
                variant.put(name, List.of(variantOf(item, member, depth + 1)));
            } else {
                variant.put(
                        known && random.nextInt(10) == 0 ? anyOf(words.get(member)) : name, value(member, depth + 1));
            }
        }
        return variant;
    }

    private Object value(String path, int depth) {
        int kind = random.nextInt(depth < MAX_DEPTH ? 14 : 10);
        if (depth < MAX_DEPTH && members.containsKey(path) && random.nextBoolean()) {
            return variantOf(Map.of(), path, depth);
        }
        return switch (kind) {
            case 0 -> null;
            case 1 -> random.nextBoolean();
            case 2, 3 -> anyOf(NUMBERS);
            case 10, 11 ->
                Stream.generate(() -> value(path, depth + 1))
                        .limit(random.nextInt(4))
                        .toList();
            case 12 -> variantOf(Map.of(), path, depth);
            case 13 -> Collections.singletonMap(text(path), value(path, depth + 1));
            default -> text(path);
        };
    }

    private String text(String path) {
        StringBuilder text = new StringBuilder();
        for (int parts = random.nextBoolean() ? 1 : random.nextInt(2, 5); parts > 0; parts--) {
            String part = anyOf(random.nextInt(3) == 0 ? words.getOrDefault(path, FRAGMENTS) : FRAGMENTS);
            text.append(random.nextInt(100) == 0 ? part.repeat(LONG_TEXT / (part.length() + 1)) : part);
        }
        return text.toString();
    }

    private <T> T anyOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
