package datax.connectors.bridge;

import static java.util.stream.Collectors.toList;

import datax.connectors.spi.SinkInfo;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A stock writer, as far as its parameters show it. DataX does not tell a reader even its name. */
final class StockWriter {
    /** The parameters with which DataX's writers say where rows go. */
    private static final List<String> PLACES = Arrays.asList(
            "jdbcUrl",
            "loadUrl",
            "defaultFS",
            "endpoint",
            "host",
            "address",
            "project",
            "bucket",
            "database",
            "selectedDatabase",
            "dbName",
            "keyspace",
            "table",
            "collectionName",
            "index",
            "topic",
            "path",
            "object",
            "fileName");

    private static final List<String> FILE_PLACES = Arrays.asList("path", "object", "fileName");

    /** A folder for each day, as in {@code orders/dt=2024-03-31}, is still one target. */
    private static final Pattern DATE = Pattern.compile(
            "(?<!\\d)(19|20)\\d\\d[-/_.]?(0[1-9]|1[0-2])([-/_.T]?\\d{1,2})*|(?<=\\b(year|month|day|hour|minute|hr)=)\\d+|(?<!\\d)1\\d{9}(\\d{3})?(?!\\d)");

    /** The properties of an address that say which database it means. */
    private static final Pattern DATABASE_PROPERTY = Pattern.compile(
            "(?i)\\b(databaseName|database|dbname|currentSchema|schema|host|service_name|sid)=[\\w.$#-]+");

    private StockWriter() {}

    static SinkInfo of(Map<?, ?> parameters) {
        List<String> places = placesIn(parameters);
        boolean jdbc = places.stream().anyMatch(place -> place.startsWith("jdbcUrl"));
        boolean replaces = String.valueOf(parameters.get("writeMode"))
                .matches("(?is)\\s*(update|replace|upsert).*|.*isReplace=true.*");
        List<?> columns = listOf(parameters.get("column"));
        // An entry with an index picks its column, wherever that stands.
        boolean picks =
                columns.stream().anyMatch(entry -> entry instanceof Map && ((Map<?, ?>) entry).containsKey("index"));
        return SinkInfo.of(places.isEmpty() ? SinkInfo.NO_TARGET : String.join(", ", places))
                .withColumns(
                        picks
                                ? Collections.emptyList()
                                : StockReader.of(null, parameters).names())
                .with(SinkInfo.Trait.STOCK, true)
                .with(SinkInfo.Trait.TASK_PER_TABLE, namesSeveralTables(places))
                .with(
                        SinkInfo.Trait.KEYED,
                        replaces
                                || parameters.containsKey("rowkeyColumn")
                                || columns.stream()
                                        .anyMatch(entry ->
                                                entry instanceof Map && "id".equals(((Map<?, ?>) entry).get("type"))))
                .with(SinkInfo.Trait.PARSES_TEXT, jdbc || columns.stream().anyMatch(Map.class::isInstance))
                // MySQL's times have no fraction unless declared so, and DataX's driver may drop one even then.
                .with(SinkInfo.Trait.WHOLE_SECONDS, places.stream().anyMatch(place -> place.contains("jdbc:mysql:")));
    }

    /** What DataX's HBase writers lose with their defaults. */
    static List<String> warnings(Map<?, ?> parameters) {
        List<String> warnings = new ArrayList<>();
        if (parameters.containsKey("rowkeyColumn")) {
            if (!"true".equalsIgnoreCase(String.valueOf(parameters.get("walFlag")))) {
                warnings.add(
                        "The writer skips HBase's write-ahead log, so a crash of HBase can lose the rows after this job has succeeded. Give the writer \"walFlag\": true.");
            }
            if (!"empty".equalsIgnoreCase(String.valueOf(parameters.get("nullMode")))) {
                warnings.add(
                        "The writer skips each NULL, so the cell in HBase keeps its old value. Give the writer \"nullMode\": \"empty\".");
            }
        }
        return warnings;
    }

    /** DataX takes "orders[0-7]" for eight tables, and "orders,items" for two. */
    private static boolean namesSeveralTables(List<String> places) {
        List<String> tables =
                places.stream().filter(place -> place.startsWith("table ")).collect(toList());
        return tables.size() > 1 || tables.stream().anyMatch(table -> table.matches(".*(,|\\[\\d+-\\d+]).*"));
    }

    private static List<String> placesIn(Map<?, ?> parameters) {
        List<String> places = new ArrayList<>();
        for (String key : PLACES) {
            for (Object value : listOf(parameters.get(key))) {
                String text = String.valueOf(value).trim();
                if (!text.isEmpty() && !(value instanceof Map)) {
                    places.add(key + " "
                            + (FILE_PLACES.contains(key) ? DATE.matcher(text).replaceAll("#") : withoutLogin(text)));
                }
            }
        }
        for (Object connection : listOf(parameters.get("connection"))) {
            if (connection instanceof Map) {
                places.addAll(placesIn((Map<?, ?>) connection));
            }
        }
        return places;
    }

    /** A password may stand before an @, or among the properties in any driver's own syntax. So only known parts are kept. */
    private static String withoutLogin(String address) {
        String bare = address.replaceFirst("(?s)^(jdbc:oracle:\\w+:).*@", "$1")
                .replaceFirst("(?s)^((?:jdbc:)?\\w+://)[^=]*@", "$1");
        StringJoiner known = new StringJoiner(" ").add(bare.replaceFirst("(?s)[?;,/:(]?\\w+=.*|[?;].*", ""));
        for (Matcher property = DATABASE_PROPERTY.matcher(bare); property.find(); ) {
            known.add(property.group());
        }
        return known.toString();
    }

    private static List<?> listOf(@Nullable Object value) {
        if (value == null) {
            return Collections.emptyList();
        }
        return value instanceof List ? (List<?>) value : Collections.singletonList(value);
    }
}
