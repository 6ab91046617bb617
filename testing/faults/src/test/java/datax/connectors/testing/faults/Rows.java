package datax.connectors.testing.faults;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Numbered rows, as the text {@code number,key}. */
final class Rows {
    private static final int KEYS = 7;

    private Rows() {}

    static List<String> upTo(int last) {
        return between(1, last);
    }

    static List<String> between(int first, int last) {
        return IntStream.rangeClosed(first, last)
                .mapToObj(number -> number + ",key" + number % KEYS)
                .toList();
    }

    static int numberOf(String row) {
        return Integer.parseInt(row.substring(0, row.indexOf(',')));
    }

    static List<String> sorted(List<String> rows) {
        return rows.stream().sorted(Comparator.comparingInt(Rows::numberOf)).toList();
    }
}
