package datax.connectors.bridge;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ControlCharacters;
import datax.connectors.spi.TargetView;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Lays out the first rows of one target: as a table, or as one block for each message. */
final class PreviewPage {
    private static final String GAP = "  ";

    final TargetView view;
    private final List<List<String>> rows = new ArrayList<>();

    PreviewPage(TargetView view) {
        this.view = view;
    }

    synchronized void add(List<String> texts) {
        rows.add(escapeAll(texts));
    }

    synchronized List<String> lines() {
        List<String> lines = new ArrayList<>();
        lines.add(ControlCharacters.escape(view.name()) + ": " + rows.size()
                + (view.isTabular() ? " row(s)" : " message(s)"));
        if (view.isTabular()) {
            addTable(lines);
        } else {
            rows.forEach(row -> addBlock(row, lines));
        }
        lines.add("");
        return lines;
    }

    private void addTable(List<String> lines) {
        List<List<String>> table = new ArrayList<>(rows);
        table.add(0, escapeAll(view.headings()));
        int[] widths = new int[view.headings().size()];
        for (List<String> row : table) {
            for (int i = 0; i < widths.length; i++) {
                widths[i] = Math.max(widths[i], widthOf(row.get(i)));
            }
        }
        for (List<String> row : table) {
            StringBuilder line = new StringBuilder();
            for (int i = 0; i < widths.length; i++) {
                line.append(GAP).append(i == widths.length - 1 ? row.get(i) : padded(row.get(i), widths[i]));
            }
            lines.add(line.toString());
        }
    }

    private void addBlock(List<String> row, List<String> lines) {
        List<String> headings = escapeAll(view.headings());
        int width = headings.stream().mapToInt(String::length).max().orElse(0);
        lines.add("");
        for (int i = 0; i < headings.size(); i++) {
            lines.add(GAP + padded(headings.get(i), width) + GAP + row.get(i));
        }
    }

    private static List<String> escapeAll(List<String> texts) {
        return texts.stream().map(ControlCharacters::escape).collect(toList());
    }

    private static String padded(String text, int width) {
        return text + String.join("", Collections.nCopies(width - widthOf(text), " "));
    }

    /** A terminal gives a Chinese character two cells. */
    private static int widthOf(String text) {
        return text.codePoints()
                .map(character -> Character.isIdeographic(character) ? 2 : 1)
                .sum();
    }
}
