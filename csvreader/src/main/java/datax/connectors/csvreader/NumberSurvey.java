package datax.connectors.csvreader;

import datax.connectors.row.value.NumberStyle;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds how a file writes its numbers, from the values at its top. */
final class NumberSurvey {
    /** How far it reads on where the first rows leave the style open. */
    private static final int MAX_ROWS = 10_000;

    private static final int MAX_CHARACTERS = 16 << 20;

    /** Spreadsheets write these where the comma is taken, and so does SAP. */
    private static final List<String> DELIMITERS_OF_BOTH_STYLES = Arrays.asList(";", "\t", "|");

    private static final Pattern IP_ADDRESS = Pattern.compile("(\\d{1,3}\\.){3}\\d{1,3}");

    /** Items, versions and periods are written with a point too: 1., 1.2, 01.2026. */
    private static final Pattern LABEL = Pattern.compile("[1-9]\\d*\\.\\d?|0\\d+\\.\\d*|\\d\\d?\\.(19|20)\\d\\d");

    /** What the job says of a field. */
    enum Use {
        NUMBER,
        OTHER,
        UNSTATED
    }

    private final Layout layout;
    private final Tally[] tallies;
    private final boolean pointIsUsual;
    private final @Nullable String nullFormat;
    private Optional<NumberStyle> ofFile = Optional.empty();

    private NumberSurvey(Layout layout, List<Use> uses, String delimiter, @Nullable String nullFormat) {
        this.layout = layout;
        this.nullFormat = nullFormat;
        tallies = uses.stream().map(Tally::new).toArray(Tally[]::new);
        pointIsUsual = !DELIMITERS_OF_BOTH_STYLES.contains(delimiter);
    }

    /** {@code uses} has an entry for each of the file's fields. */
    static NumberSurvey of(
            TextFile file, FileSample table, Layout layout, List<Use> uses, @Nullable String nullFormat) {
        NumberSurvey survey = new NumberSurvey(layout, uses, table.dialect().delimiter, nullFormat);
        table.from(layout.header().isPresent() ? 1 : 0).rows().forEach(survey::add);
        if (survey.needsMore()) {
            survey.readOn(file, table);
        }
        survey.ofFile = survey.styleOfFile();
        return survey;
    }

    /** The file's style, or where it shows none, that of the field's own values. */
    NumberStyle styleOf(int field) {
        Tally own = tallies[field];
        if (ofFile.isPresent() || !own.counts() || own.points + own.commas == 0) {
            return ofFile.orElse(pointIsUsual ? NumberStyle.LIKELY_POINT : NumberStyle.UNKNOWN);
        }
        if (own.commas == 0) {
            return NumberStyle.POINT;
        }
        return own.points == 0 && !pointIsUsual ? NumberStyle.COMMA : NumberStyle.UNKNOWN;
    }

    /** The one style of all values that the job calls numbers, if they show one. */
    Optional<NumberStyle> unanimousStyle() {
        boolean points = sum(Use.NUMBER, tally -> tally.points) > 0;
        boolean commas = sum(Use.NUMBER, tally -> tally.commas) > 0;
        return points == commas ? Optional.empty() : Optional.of(points ? NumberStyle.POINT : NumberStyle.COMMA);
    }

    /** Whether the job leaves the field's type open, and it holds only numbers. */
    boolean mayBeNumbers(int field) {
        return tallies[field].use == Use.UNSTATED && tallies[field].counts();
    }

    /** Columns that the job calls numbers decide, by their majority. Without them, all other numbers must agree. */
    private Optional<NumberStyle> styleOfFile() {
        int lead = sum(Use.NUMBER, tally -> tally.points - tally.commas);
        // Where the point is usual, a single value with a comma may be a slip, and "1,2" a list.
        if (lead > 0 || lead < (pointIsUsual ? -1 : 0)) {
            return Optional.of(lead > 0 ? NumberStyle.POINT : NumberStyle.COMMA);
        }
        boolean points = sum(Use.UNSTATED, tally -> tally.points - tally.labels) > 0;
        boolean commas = sum(Use.UNSTATED, tally -> pointIsUsual ? tally.groupedCommas : tally.commas) > 0;
        return points == commas || lead != 0
                ? Optional.empty()
                : Optional.of(points ? NumberStyle.POINT : NumberStyle.COMMA);
    }

    /** The first row in which this field is one number with a decimal point, and another with a decimal comma. */
    Optional<TextRow> firstAmbiguous(int field) {
        return Optional.ofNullable(tallies[field].ambiguous);
    }

    private boolean needsMore() {
        return !styleOfFile().isPresent()
                && Stream.of(tallies)
                        .anyMatch(tally -> tally.counts()
                                && tally.points + tally.commas == 0
                                && (tally.ambiguous != null || !pointIsUsual));
    }

    private void readOn(TextFile file, FileSample table) {
        long sampled = table.rows().get(table.rows().size() - 1).line();
        try (TableRows rows = new TableRows(file, table.dialect())) {
            long characters = 0;
            for (int count = 0; count < MAX_ROWS && characters < MAX_CHARACTERS; count++) {
                TextRow row = rows.next();
                if (row == null) {
                    return;
                }
                characters += row.length();
                if (row.line() > sampled) {
                    add(row);
                }
            }
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    private void add(TextRow row) {
        if (layout.accepts(row)) {
            for (int i = 0; i < tallies.length; i++) {
                if (!row.field(i).isEmpty() && !row.field(i).equals(nullFormat)) {
                    tallies[i].add(row, row.field(i));
                }
            }
        }
    }

    private int sum(Use use, ToIntFunction<Tally> count) {
        return Stream.of(tallies)
                .filter(tally -> tally.use == use && tally.counts())
                .mapToInt(count)
                .sum();
    }

    /** What one field's values show. */
    private static final class Tally {
        final Use use;
        int points;
        int commas;
        int labels;
        int groupedCommas;
        boolean holdsText;

        @Nullable
        TextRow ambiguous;

        Tally(Use use) {
            this.use = use;
        }

        /** A column of text shows nothing, although some of its values may look like numbers. */
        boolean counts() {
            return use == Use.NUMBER || (use == Use.UNSTATED && !holdsText);
        }

        void add(TextRow row, String value) {
            boolean hasPoint = value.indexOf('.') >= 0;
            boolean hasComma = value.indexOf(',') >= 0;
            if (ambiguous == null && (hasPoint || hasComma) && NumberStyle.isAmbiguous(value)) {
                ambiguous = row;
            }
            if (!counts()) {
                return;
            }
            Optional<NumberStyle> shown = hasPoint || hasComma ? NumberStyle.shownBy(value) : Optional.empty();
            holdsText |= shown.isPresent() ? IP_ADDRESS.matcher(value).matches() : !NumberStyle.isNumber(value);
            if (shown.equals(Optional.of(NumberStyle.POINT))) {
                points++;
                labels += LABEL.matcher(value).matches() ? 1 : 0;
            } else if (shown.isPresent()) {
                commas++;
                groupedCommas += hasPoint && hasComma ? 1 : 0;
            }
        }
    }
}
