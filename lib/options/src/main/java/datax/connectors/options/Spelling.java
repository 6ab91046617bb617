package datax.connectors.options;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Tells a slip of the pen from a different word. */
public final class Spelling {
    private Spelling() {}

    /** The candidate that {@code typed} most likely stands for, if one is close. */
    public static Optional<String> nearest(String typed, Collection<String> candidates) {
        String word = fold(typed);
        return candidates.stream()
                .filter(candidate -> Math.abs(fold(candidate).length() - word.length()) <= 2)
                .filter(candidate -> distance(word, fold(candidate)) <= (candidate.length() < 8 ? 1 : 2))
                .min(Comparator.comparingInt(candidate -> distance(word, fold(candidate))));
    }

    /** Whether two words differ only in letter case, hyphens, underscores or spaces. */
    public static boolean same(String first, String second) {
        return fold(first).equals(fold(second));
    }

    private static String fold(String word) {
        return word.toLowerCase(Locale.ROOT).replaceAll("[-_ ]", "");
    }

    /** Counts insertions, deletions, substitutions and swaps of neighbours. */
    private static int distance(String first, String second) {
        int[][] edits = new int[first.length() + 1][second.length() + 1];
        for (int i = 0; i <= first.length(); i++) {
            for (int j = 0; j <= second.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int substitution = edits[i - 1][j - 1] + (first.charAt(i - 1) == second.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(substitution, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && first.charAt(i - 1) == second.charAt(j - 2)
                        && first.charAt(i - 2) == second.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[first.length()][second.length()];
    }
}
