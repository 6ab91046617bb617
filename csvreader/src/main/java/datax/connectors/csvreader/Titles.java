package datax.connectors.csvreader;

import datax.connectors.row.value.NumberStyle;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells the lines of a title from a table's header and rows. A row of the table must never be taken for a title. */
final class Titles {
    private static final int MAX_LINES = 10;
    private static final Pattern DATE_OR_TIME = Pattern.compile("\\d+[-/.:]\\d[-/.:\\dT+Z ]*");
    private static final Pattern NO_VALUE = Pattern.compile("(?i)|\\\\N|n/?a|nan|null|none|-");

    private final TextFile file;
    private final FileSample sample;
    private final List<TextRow> rows;

    /** By their numbers, the lines as they are written. They are read only where a doubt needs them. */
    private @Nullable Map<Long, String> lines;

    Titles(TextFile file, FileSample sample) {
        this.file = file;
        this.sample = sample;
        rows = sample.rows();
    }

    /** Whether the rows above this one can only be a title, given that it holds the names that the job picks. */
    boolean standAboveNames(int header) {
        return isShort(header)
                && IntStream.range(0, header).allMatch(i -> looksLikeTitle(i, header) || cannotBeRow(i, header));
    }

    /** The same, where nothing but its look makes this row the first of the table. */
    boolean standAbove(int start, boolean hasHeader) {
        TextRow first = rows.get(start);
        if (start == 0) {
            return !isPaddedComment(first);
        }
        List<TextRow> above = rows.subList(0, start);
        if (!hasHeader || first.isComment()) {
            return !first.isComment()
                    && above.stream().allMatch(row -> row.isComment() && row.filledSize() != first.filledSize());
        }
        boolean marked = above.stream().allMatch(row -> row.isComment() || row.filledSize() == 1)
                && (followsGap(start)
                        || above.stream()
                                .allMatch(row -> row.isComment()
                                        ? row.filledSize() != first.filledSize()
                                        : row.size() == first.size()));
        return isShort(start)
                && holdsNames(first)
                && IntStream.range(0, start).allMatch(i -> looksLikeTitle(i, start))
                && (marked || !valueColumns(start, 1).isEmpty());
    }

    /** A row below the first that looks more like the header, while the first looks like a title. */
    Optional<TextRow> laterHeader() {
        for (int i = 1; i < Math.min(MAX_LINES, rows.size() - 1); i++) {
            TextRow row = rows.get(i);
            boolean heads = row.size() == rows.get(i + 1).size()
                    && holdsNames(row)
                    && !valueColumns(i, 2).isEmpty();
            if (heads && !row.fields().equals(rows.get(0).fields()) && looksLikeTitle(0, i)) {
                return Optional.of(row);
            }
            if (row.fields().stream().anyMatch(Titles::isValue)) {
                break;
            }
        }
        return Optional.empty();
    }

    /** A spreadsheet saves a comment with as many delimiters as the rows have. */
    static boolean isPaddedComment(TextRow row) {
        return row.size() > 1
                && row.filledSize() == 1
                && row.isComment()
                && row.field(0).startsWith("# ");
    }

    private boolean isShort(int titleRows) {
        return rows.subList(0, titleRows).stream()
                        .filter(row -> !row.isComment())
                        .count()
                <= MAX_LINES;
    }

    private boolean looksLikeTitle(int index, int header) {
        TextRow row = rows.get(index);
        int width = rows.get(header).filledSize();
        boolean otherWidth = row.size() != rows.get(header).size();
        if (row.isComment() && (row.filledSize() != width || row.field(0).startsWith("# "))) {
            return true;
        }
        if (row.filledSize() == 1) {
            return width > 1 || row.field(0).contains(" ") || followsGap(header);
        }
        return followsGap(header)
                || row.field(0).endsWith(":")
                || (otherWidth && row.fields().stream().anyMatch(Titles::isValue))
                || (isProse(row) && !isProse(rows.get(header)));
    }

    /** Whether it has text where the table has only numbers or dates. */
    private boolean cannotBeRow(int index, int header) {
        TextRow row = rows.get(index);
        return row.size() != rows.get(header).size()
                || valueColumns(header, 1).stream()
                        .map(row::field)
                        .anyMatch(cell ->
                                !isValue(cell) && !NO_VALUE.matcher(cell).matches());
    }

    /** In a sentence, a space follows a comma. */
    private boolean isProse(TextRow row) {
        if (lines == null) {
            lines =
                    FileSample.of(
                                    file,
                                    sample.dialect()
                                            .withDelimiter(Dialect.LINE_END)
                                            .withoutQuotes())
                            .rows()
                            .stream()
                            .collect(Collectors.toMap(
                                    TextRow::line, line -> String.join(sample.dialect().delimiter, line.fields())));
        }
        String line = lines.getOrDefault(row.line(), "");
        return line.contains(sample.dialect().delimiter + " ") && !row.isQuoted(0);
    }

    private static boolean holdsNames(TextRow row) {
        Set<String> seen = new HashSet<>();
        // A spreadsheet's table may start in its second column.
        int margin = row.field(0).isEmpty() ? 1 : 0;
        return row.filledSize() > 0
                && row.fields().subList(margin, row.filledSize()).stream()
                        .allMatch(name ->
                                !isValue(name) && !NO_VALUE.matcher(name).matches() && seen.add(name));
    }

    /** The columns that hold at least so many numbers or dates below this row, and nothing else. */
    private List<Integer> valueColumns(int header, int least) {
        List<Integer> columns = new ArrayList<>();
        for (int column = 0; column < rows.get(header).filledSize(); column++) {
            List<String> cells = new ArrayList<>();
            for (TextRow row : rows.subList(header + 1, rows.size())) {
                if (column < row.size() && !NO_VALUE.matcher(row.field(column)).matches()) {
                    cells.add(row.field(column));
                }
            }
            if (cells.size() >= least && cells.stream().allMatch(Titles::isValue)) {
                columns.add(column);
            }
        }
        return columns;
    }

    private boolean followsGap(int index) {
        TextRow above = rows.get(index - 1);
        boolean oneLine = above.fields().stream().noneMatch(field -> field.contains("\n"));
        return oneLine && rows.get(index).line() > above.line() + 1;
    }

    private static boolean isValue(String text) {
        return NumberStyle.isNumber(text) || DATE_OR_TIME.matcher(text).matches();
    }
}
