package datax.connectors.testing.databases.oracle;

import datax.connectors.testing.databases.Database;
import datax.connectors.testing.services.DumpTools;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of some schemas as the server's dump tool prints them. A row maps column names to the tool's text of their values. */
record Dump(Map<String, List<Map<String, String>>> rowsByTable) {
    private static final Pattern COPY = Pattern.compile("COPY (\\S+) (?:\\((.*)\\) )?FROM stdin;");
    private static final Pattern USE = Pattern.compile("USE `(\\w+)`;");
    private static final Pattern TABLE_COMMENT = Pattern.compile("-- Dumping data for table `(\\w+)`");
    private static final Pattern INSERT =
            Pattern.compile("INSERT INTO `\\w+` \\((.*?)\\) VALUES \\((.*)\\);", Pattern.DOTALL);
    private static final Pattern VALUE = Pattern.compile("(?:'(?:[^'\\\\]|\\\\.)*+'|[^,'])++", Pattern.DOTALL);

    static Dump create(Database database, List<String> schemas) {
        return database == Database.POSTGRESQL
                ? parsePostgres(DumpTools.runPgDump(database.server(), schemas))
                : parseMySql(DumpTools.runMySqlDump(database.server(), schemas));
    }

    /** Empty if the table, which is qualified by its schema, does not exist. */
    List<Map<String, String>> getRows(String table) {
        return rowsByTable.getOrDefault(table, List.of());
    }

    /** The elements that only one list has, with their multiplicity: "-" for {@code expected} and "+" for {@code actual}. */
    static List<String> diff(List<String> expected, List<String> actual) {
        List<String> missing = new ArrayList<>(expected);
        List<String> extra = new ArrayList<>(actual);
        actual.forEach(missing::remove);
        expected.forEach(extra::remove);
        return Stream.concat(
                        missing.stream().map(row -> "- " + row), extra.stream().map(row -> "+ " + row))
                .toList();
    }

    private static Dump parsePostgres(String output) {
        Map<String, List<Map<String, String>>> tables = new TreeMap<>();
        for (Iterator<String> lines = output.lines().iterator(); lines.hasNext(); ) {
            Matcher copy = COPY.matcher(lines.next());
            if (copy.matches()) {
                List<Map<String, String>> rows = tables.computeIfAbsent(copy.group(1), table -> new ArrayList<>());
                for (String line = lines.next(); !line.equals("\\."); line = lines.next()) {
                    rows.add(createRow(copy.group(2), List.of(line.split("\t", -1))));
                }
            }
        }
        return new Dump(tables);
    }

    private static Dump parseMySql(String output) {
        Map<String, List<Map<String, String>>> tables = new TreeMap<>();
        String schema = "";
        List<Map<String, String>> rows = new ArrayList<>();
        for (String line : output.lines().toList()) {
            Matcher use = USE.matcher(line);
            Matcher table = TABLE_COMMENT.matcher(line);
            Matcher insert = INSERT.matcher(line);
            if (use.matches()) {
                schema = use.group(1);
            } else if (table.matches()) {
                rows = tables.computeIfAbsent(schema + "." + table.group(1), name -> new ArrayList<>());
            } else if (insert.matches()) {
                rows.add(createRow(
                        insert.group(1),
                        VALUE.matcher(insert.group(2))
                                .results()
                                .map(MatchResult::group)
                                .toList()));
            } else if (line.startsWith("INSERT")) {
                throw new IllegalStateException("Cannot parse this line of the dump: " + line);
            }
        }
        return new Dump(tables);
    }

    private static Map<String, String> createRow(String columnList, List<String> values) {
        List<String> columns = List.of(columnList.replaceAll("[`\"]", "").split(", "));
        if (columns.size() != values.size()) {
            throw new IllegalStateException("The dump has the values " + values + " for the columns " + columns);
        }
        Map<String, String> row = new TreeMap<>();
        IntStream.range(0, columns.size()).forEach(index -> row.put(columns.get(index), values.get(index)));
        return row;
    }
}
