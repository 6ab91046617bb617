package datax.connectors.csvreader;

import static java.util.stream.Collectors.toList;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.NumberStyle;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A table as SAP's list download prints it: rows between bars, with rulers of dashes, starred totals, and the title and
 * the header again on each page. Quotes mean nothing in it.
 */
final class PrintedList implements Serializable {
    static final String BAR = "|";

    /** What a job may say of the rows that start with a star. */
    enum StarredRows {
        SKIP,
        KEEP
    }

    /** What a line of the list is. */
    enum Line {
        ROW,
        RULER,
        TOTAL,
        /** A title, a header that a new page repeats, or a footer. */
        HEADING,
        /** It starts with a star, and may be a total or a row. */
        UNCLEAR
    }

    private static final Pattern DASHES = Pattern.compile("[-+:]+");
    private static final Pattern STARS = Pattern.compile("\\*+");
    private static final Pattern TOTAL_LABEL =
            Pattern.compile("(?i)\\**\\s*(\\p{L}*summe|gesamt|ergebnis|sum|(sub|grand )?total|\u5408\u8ba1)(\\W.*)?");
    private static final Pattern STATISTICS = Pattern.compile("(?i)datenstatistik|data statistics");
    private static final Pattern NO_DATA =
            Pattern.compile("(?i)liste enth.{1,2}lt keine daten|list (contains no|does not contain any) data");
    private static final int MAX_HEADER_LINES = 3;

    private final List<List<String>> headerLines;
    private final int firstField;
    private final @Nullable StarredRows starredRows;

    private PrintedList(List<List<String>> headerLines, int firstField, @Nullable StarredRows starredRows) {
        this.headerLines = headerLines;
        this.firstField = firstField;
        this.starredRows = starredRows;
    }

    /** Where the table of the list starts that these rows show, if they do. They are divided at bars, with no regard to quotes. */
    static OptionalInt startIn(List<TextRow> rows, List<String> names) {
        List<Integer> starts = IntStream.range(0, rows.size())
                .filter(i -> isFramed(rows.get(i)) && !isRuler(rows.get(i)))
                .filter(i -> (i > 0 && isRuler(rows.get(i - 1))) || (i + 1 < rows.size() && isRuler(rows.get(i + 1))))
                .boxed()
                .collect(toList());
        int top = endOfStatistics(rows, starts);
        starts.removeIf(i -> i < top);
        if (starts.isEmpty()) {
            return OptionalInt.empty();
        }
        Optional<Integer> named = starts.stream()
                .filter(i -> !names.isEmpty() && Header.of(rows.get(i)).hasAll(names))
                .findFirst();
        int start = named.orElse(starts.get(0));
        boolean rowsAbove =
                !named.isPresent() && rows.subList(top, start).stream().anyMatch(row -> isFramed(row) && !isRuler(row));
        long inList = rows.subList(start, rows.size()).stream()
                .filter(row -> isFramed(row) || isRuler(row))
                .count();
        return rowsAbove || inList * 2 <= rows.size() - start ? OptionalInt.empty() : OptionalInt.of(start);
    }

    /** SAP may print a box that counts the rows above the table. */
    private static int endOfStatistics(List<TextRow> rows, List<Integer> starts) {
        if (starts.isEmpty()
                || !STATISTICS.matcher(rows.get(starts.get(0)).field(1).trim()).matches()) {
            return 0;
        }
        return IntStream.range(starts.get(0) + 2, rows.size())
                .filter(i -> !isFramed(rows.get(i)))
                .findFirst()
                .orElse(0);
    }

    /** {@code keepsMargin} says whether the empty field before the first bar stays, since the job's indexes count it. */
    static PrintedList of(
            List<TextRow> table, boolean hasHeader, boolean keepsMargin, @Nullable StarredRows starredRows) {
        List<List<String>> headerLines = new ArrayList<>();
        table.subList(0, hasHeader ? headerHeight(table) : 0)
                .forEach(line -> headerLines.add(new ArrayList<>(line.fields())));
        return new PrintedList(headerLines, keepsMargin ? 0 : 1, starredRows);
    }

    /** Long names go on in further lines, down to the ruler within the frame. */
    private static int headerHeight(List<TextRow> table) {
        for (int i = 1; i <= MAX_HEADER_LINES && i < table.size(); i++) {
            TextRow line = table.get(i);
            if (isRuler(line)) {
                return isFramed(line) ? i : 1;
            }
            if (line.fields().stream().anyMatch(NumberStyle::isNumber)) {
                break;
            }
        }
        return 1;
    }

    /**
     * What a line below the first is.
     *
     * @param above what the line above it was
     * @param pageHasRows whether a row has come since the last header
     */
    Line kindOf(TextRow line, Line above, boolean pageHasRows) {
        if (isRuler(line)) {
            return Line.RULER;
        }
        if (!isFramed(line)) {
            // Below a row, a line with no bars may be the rest of a value that holds a line break.
            return line.size() == 1 && above != Line.ROW ? Line.HEADING : Line.ROW;
        }
        if (headerLines.contains(line.fields())
                || (line.size() == 3 && NO_DATA.matcher(line.field(1).trim()).matches())) {
            return Line.HEADING;
        }
        List<String> cells = line.fields().subList(1, line.size() - 1);
        boolean starred = cells.stream()
                .map(String::trim)
                .filter(cell -> !cell.isEmpty())
                .limit(1)
                .anyMatch(cell -> cell.startsWith("*"));
        if (!starred || starredRows == StarredRows.KEEP) {
            return Line.ROW;
        }
        return starredRows == StarredRows.SKIP ? Line.TOTAL : kindOfStarred(cells, above, pageHasRows);
    }

    /** A star may also be a value, so a total needs a second sign: a label, a ruler above it, or nothing but sums. */
    private static Line kindOfStarred(List<String> padded, Line above, boolean pageHasRows) {
        List<String> filled = padded.stream()
                .map(String::trim)
                .filter(cell -> !cell.isEmpty())
                .collect(toList());
        boolean labelled = filled.stream()
                .limit(2)
                .anyMatch(cell -> TOTAL_LABEL.matcher(cell).matches());
        boolean onlyStars = STARS.matcher(filled.get(0)).matches();
        boolean hasGaps = filled.size() < padded.size();
        boolean onlySums = onlyStars && hasGaps && filled.stream().skip(1).allMatch(NumberStyle::isNumber);
        boolean setOff = above == Line.RULER || (above == Line.TOTAL && (onlyStars || hasGaps));
        if (labelled || (pageHasRows && (setOff || onlySums))) {
            return Line.TOTAL;
        }
        return onlyStars || hasGaps || filled.get(0).contains(" ") ? Line.UNCLEAR : Line.ROW;
    }

    /** The fields between the outer bars. */
    TextRow cellsOf(TextRow line, Line kind) {
        if (!isFramed(line)) {
            return line.withFault(
                    new BadValue("the line does not start and end with |, as the other rows of the list do"));
        }
        TextRow cells = new TextRow(line.line(), line.fields().subList(firstField, line.size() - 1), null, null);
        return kind != Line.UNCLEAR
                ? cells
                : cells.withFault(new BadValue(
                                "the row starts with a star, so it may be a total. Add \"starredRows\": \"skip\" if all"
                                        + " such rows are totals, or \"starredRows\": \"keep\" if none is")
                        .needingOption());
    }

    private static boolean isRuler(TextRow row) {
        List<String> cells = isFramed(row) ? row.fields().subList(1, row.size() - 1) : row.fields();
        return cells.stream().allMatch(cell -> DASHES.matcher(cell).matches())
                && cells.stream().anyMatch(cell -> cell.contains("---"));
    }

    private static boolean isFramed(TextRow row) {
        return row.size() > 2
                && row.field(0).isEmpty()
                && row.field(row.size() - 1).trim().isEmpty();
    }
}
