package datax.connectors.csvreader;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** A random typed table, and one of the ways in which a person might save it. */
final class RandomTable {
    private static final List<String> TYPES = List.of("string", "long", "decimal", "date", "boolean");
    private static final List<String> NAMES = List.of("id", "Name", "amount", "Menge", "net price", "posted", "flag");
    private static final List<String> WORDS =
            List.of("Li", "Zoë", "Li, Bo", "a;b", "x|y", "5\" nail", "two\nlines", "#7", "n/a", "A-17", "v1.2");
    private static final List<String> TITLES = List.of(
            "Sales",
            "Sales, March 2026",
            "Exported 2026-03-02; all shops",
            "# made by hand",
            "# rows, as of today",
            "");

    /** How a country writes 1234.5. */
    private record Convention(char decimal, String group, boolean trailingMinus) {}

    private static final List<Convention> CONVENTIONS = List.of(
            new Convention('.', "", false),
            new Convention('.', ",", false),
            new Convention('.', "'", false),
            new Convention(',', "", false),
            new Convention(',', ".", false),
            new Convention(',', ".", true),
            new Convention(',', "\u00a0", false));

    final List<String> names = new ArrayList<>(NAMES);
    final List<String> types = new ArrayList<>();

    /** As {@link ReaderRun#rows} shows them. */
    final List<List<String>> values = new ArrayList<>();

    private final List<List<String>> written = new ArrayList<>();
    final String delimiter;
    final String text;
    final char decimalSeparator;
    final int titleLines;

    private final Random random;
    private final Convention convention;

    RandomTable(long seed) {
        random = new Random(seed);
        delimiter = oneOf(List.of(",", ";", "\t", "|"));
        // Where the comma divides fields, no spreadsheet groups digits by points.
        convention = oneOf(CONVENTIONS.stream()
                .filter(any -> !delimiter.equals(",") || !any.group.equals("."))
                .toList());
        decimalSeparator = convention.decimal;
        Collections.shuffle(names, random);
        names.subList(2 + random.nextInt(4), names.size()).clear();
        names.forEach(name -> types.add(oneOf(TYPES)));
        // Nothing at all tells a title of the table's width from the header of a table that is all text.
        types.set(random.nextInt(types.size()), oneOf(List.of("long", "decimal")));
        for (int rows = oneOf(List.of(2, 3, 5, 40)); rows > 0; rows--) {
            addRow();
        }
        titleLines = oneOf(List.of(0, 0, 1, 2, 3));
        text = save();
    }

    private void addRow() {
        List<String> plain = new ArrayList<>();
        List<String> local = new ArrayList<>();
        for (String type : types) {
            switch (type) {
                case "long", "decimal" -> {
                    BigDecimal number = BigDecimal.valueOf(
                            random.nextInt(oneOf(List.of(100, 100_000, 100_000_000))) - 20,
                            type.equals("long") ? 0 : random.nextInt(4));
                    plain.add(number.toPlainString());
                    local.add(spell(number));
                }
                case "date" -> {
                    LocalDate day = LocalDate.of(2026, 1, 1).plusDays(random.nextInt(365));
                    plain.add(day + " 00:00:00");
                    local.add(day.format(
                            DateTimeFormatter.ofPattern(convention.decimal == ',' ? "dd.MM.yyyy" : "yyyy-MM-dd")));
                }
                case "boolean" -> {
                    boolean flag = random.nextBoolean();
                    plain.add(String.valueOf(flag));
                    local.add(convention.decimal == ',' ? (flag ? "WAHR" : "FALSCH") : String.valueOf(flag));
                }
                default -> {
                    plain.add(oneOf(WORDS));
                    local.add(plain.get(plain.size() - 1));
                }
            }
        }
        values.add(plain);
        written.add(local);
    }

    private String spell(BigDecimal number) {
        String[] parts = number.abs().toPlainString().split("\\.");
        String digits = parts[0].replaceAll("(?<=\\d)(?=(\\d{3})+$)", convention.group)
                + (parts.length > 1 ? convention.decimal + parts[1] : "");
        if (number.signum() >= 0) {
            return digits;
        }
        return convention.trailingMinus ? digits + "-" : "-" + digits;
    }

    private String save() {
        List<String> lines = new ArrayList<>();
        boolean bySpreadsheet = random.nextBoolean();
        for (int i = 0; i < titleLines; i++) {
            String title = oneOf(TITLES);
            lines.add(bySpreadsheet ? quoted(title) + delimiter.repeat(names.size() - 1) : title);
        }
        lines.add(line(names));
        written.forEach(row -> lines.add(line(row)));
        return String.join(oneOf(List.of("\n", "\r\n")), lines) + "\n";
    }

    private String line(List<String> fields) {
        return fields.stream().map(this::quoted).collect(joining(delimiter));
    }

    private String quoted(String field) {
        boolean needed = field.contains(delimiter) || field.contains("\"") || field.contains("\n");
        return needed ? '"' + field.replace("\"", "\"\"") + '"' : field;
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
