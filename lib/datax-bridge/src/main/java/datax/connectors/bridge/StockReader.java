package datax.connectors.bridge;

import static java.util.Objects.requireNonNull;

import datax.connectors.row.type.Field;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.Schema;
import datax.connectors.row.type.TypeNames;
import datax.connectors.spi.SourceInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The columns of a stock reader, as far as its {@code column} option shows them. */
final class StockReader {
    private static final String IDENTIFIER = "[\\p{L}_][\\p{L}\\p{N}_$#]*|\"[^\"]+\"|`[^`]+`|\\[[^\\]]+]";
    private static final Pattern NAMED =
            Pattern.compile("(?is)(?:.*\\sas\\s+|(?:(?:" + IDENTIFIER + ")\\.)*)(" + IDENTIFIER + ")");

    private StockReader() {}

    /** What one of DataX's JDBC readers changes before any writer sees it. Empty for other readers. */
    static Optional<String> changesMadeBy(@Nullable String reader, Map<?, ?> parameters) {
        Object connections = parameters.get("connection");
        if (!(connections instanceof List)
                || ((List<?>) connections)
                        .stream()
                                .noneMatch(
                                        entry -> entry instanceof Map && ((Map<?, ?>) entry).containsKey("jdbcUrl"))) {
            return Optional.empty();
        }
        String changes = reader
                + " changes values before this writer gets them: it cuts times to milliseconds, moves a time that daylight saving"
                + " skips, and gives false for a NULL boolean.";
        if ("mysqlreader".equals(reader)) {
            changes += " It also makes a boolean of a BIT of any width, 0 of a NULL YEAR, and NULL of a zero date.";
        }
        boolean replaceable = "mysqlreader".equals(reader) || "postgresqlreader".equals(reader);
        return Optional.of(replaceable ? changes + " For exact values, replace its name with jdbcreader." : changes);
    }

    static SourceInfo sourceOf(@Nullable String reader, Map<?, ?> parameters) {
        Schema schema = of(reader, parameters);
        Object entries = parameters.get("column");
        // An item of a select list may stand for several columns. An object stands for one.
        boolean countable = !schema.isKnown()
                && entries instanceof List
                && ((List<?>) entries).stream().allMatch(Map.class::isInstance);
        return (countable ? SourceInfo.ofWidth(((List<?>) requireNonNull(entries)).size()) : SourceInfo.of(schema))
                .with(SourceInfo.Trait.STOCK, true);
    }

    /** Unknown unless every entry has a name. */
    static Schema of(@Nullable String reader, Map<?, ?> parameters) {
        Object entries = parameters.get("column");
        if (!(entries instanceof List) || hasQuery(parameters)) {
            return Schema.UNKNOWN;
        }
        List<Field> fields = new ArrayList<>();
        for (Object entry : (List<?>) entries) {
            Field field = entry instanceof Map
                    ? described((Map<?, ?>) entry, "txtfilereader".equals(reader))
                    : selected(String.valueOf(entry));
            if (field == null) {
                return Schema.UNKNOWN;
            }
            fields.add(field);
        }
        return Schema.of(fields);
    }

    /** JDBC readers ignore {@code column} when they have a query. */
    private static boolean hasQuery(Map<?, ?> parameters) {
        Object connections = parameters.get("connection");
        return connections instanceof List
                && ((List<?>) connections)
                        .stream()
                                .anyMatch(connection ->
                                        connection instanceof Map && ((Map<?, ?>) connection).get("querySql") != null);
    }

    /** An item of an SQL select list: a column, or an expression with an alias. */
    private static @Nullable Field selected(String item) {
        Matcher named = NAMED.matcher(item.trim());
        if (!named.matches()) {
            return null;
        }
        String name = named.group(1);
        return Field.of("\"`[".indexOf(name.charAt(0)) < 0 ? name : name.substring(1, name.length() - 1), null);
    }

    private static @Nullable Field described(Map<?, ?> entry, boolean textFile) {
        Object name = entry.get("name");
        if (name == null || name.toString().trim().isEmpty()) {
            return null;
        }
        FieldType type;
        try {
            type = TypeNames.parse(String.valueOf(entry.get("type")));
        } catch (IllegalArgumentException e) {
            // Each stock reader has type names of its own. Without one, the values speak for themselves.
            return Field.of(name.toString(), null);
        }
        String pattern = textFile ? Objects.toString(entry.get("format"), null) : null;
        return Field.of(name.toString(), TypeNames.inTextFile(type, pattern));
    }
}
