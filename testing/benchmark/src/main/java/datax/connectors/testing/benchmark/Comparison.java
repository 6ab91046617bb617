package datax.connectors.testing.benchmark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Contenders that are timed in turn, so that a change in the machine's load touches all, and how they should compare. */
record Comparison(String name, List<Contender> contenders, List<Ratio> ratios) {
    /** One contender's time over the added times of others, all by their positions. */
    record Ratio(int subject, List<Integer> yardsticks, String target) {}

    Comparison(String name, Contender... contenders) {
        this(name, List.of(contenders), List.of());
    }

    /** Each contender beside itself on an earlier build. */
    static Comparison withBaseline(String name, Contender... current) {
        List<Contender> contenders = new ArrayList<>();
        List<Ratio> ratios = new ArrayList<>();
        for (Contender contender : current) {
            ratios.add(new Ratio(contenders.size(), List.of(contenders.size() + 1), ""));
            contenders.add(contender);
            contenders.add(new Contender("The same on the baseline", bench -> bench.onBaseline(contender.trial())));
        }
        return new Comparison(name, contenders, ratios);
    }

    Comparison ratio(int subject, String target, Integer... yardsticks) {
        return new Comparison(
                name,
                contenders,
                Stream.concat(ratios.stream(), Stream.of(new Ratio(subject, List.of(yardsticks), target)))
                        .toList());
    }

    /** Gives a Markdown table, and reports each run on standard error meanwhile. */
    String measure(Bench bench, int rounds) throws IOException {
        // The services have just started, and would compile their code at the contenders' expense.
        Set<Integer> absent = new HashSet<>();
        for (int i = 0; i < contenders.size(); i++) {
            try {
                contenders.get(i).trial().run(bench);
            } catch (Contender.NotInstalled e) {
                System.err.println("Left out: " + contenders.get(i).label() + ". " + e.getMessage());
                absent.add(i);
            }
        }
        int[] present = IntStream.range(0, contenders.size())
                .filter(i -> !absent.contains(i))
                .toArray();
        double[][] seconds = new double[contenders.size()][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int i : present) {
                seconds[i][round] = contenders.get(i).trial().run(bench).toMillis() / 1000.0;
                System.err.printf(
                        Locale.ROOT,
                        "round %d: %6.2f s  %s%n",
                        round + 1,
                        seconds[i][round],
                        contenders.get(i).label());
            }
        }
        Arrays.stream(seconds).forEach(Arrays::sort);
        StringBuilder table =
                new StringBuilder("\n| `%s` | | Median of %d | Range | Ratio | Target |\n|---|---|--:|--:|--:|---|\n"
                        .formatted(name, rounds));
        for (int i : present) {
            List<Ratio> own = ratios.stream()
                    .filter(ratio -> ratio.subject == i && Collections.disjoint(ratio.yardsticks, absent))
                    .toList();
            table.append(String.format(
                    Locale.ROOT,
                    "| %s | %s | %.2f s | %.2f to %.2f | %s | %s |\n",
                    letter(i),
                    contenders.get(i).label(),
                    median(seconds[i]),
                    seconds[i][0],
                    seconds[i][rounds - 1],
                    own.stream().map(ratio -> format(ratio, seconds)).collect(joining("<br>")),
                    own.stream().map(Ratio::target).collect(joining("<br>"))));
        }
        return table.toString();
    }

    private static String format(Ratio ratio, double[][] seconds) {
        double yardstick =
                ratio.yardsticks.stream().mapToDouble(i -> median(seconds[i])).sum();
        return String.format(
                Locale.ROOT,
                "%.2f × %s",
                median(seconds[ratio.subject]) / yardstick,
                ratio.yardsticks.stream().map(Comparison::letter).collect(joining("+")));
    }

    private static String letter(int position) {
        return Character.toString('A' + position);
    }

    private static double median(double[] sorted) {
        return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
