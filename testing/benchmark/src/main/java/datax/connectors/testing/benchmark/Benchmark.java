package datax.connectors.testing.benchmark;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;

/** {@code testing/benchmark/run}: the command line that picks from the {@link Comparisons}. */
public final class Benchmark {
    private Benchmark() {}

    public static void main(String[] arguments) {
        try {
            run(new ArrayDeque<>(List.of(arguments)));
        } catch (IOException | IllegalArgumentException | IllegalStateException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    private static void run(Queue<String> arguments) throws IOException {
        int rows = 3_000_000;

        int rounds = 5;
        List<Comparison> chosen = new ArrayList<>();
        while (!arguments.isEmpty()) {
            String argument = arguments.remove();
            switch (argument) {
                case "--rows" -> rows = count(argument, arguments);
                case "--rounds" -> rounds = count(argument, arguments);
                default -> chosen.add(named(argument));
            }
        }
        try (Bench bench = new Bench(rows)) {
            System.out.println(bench.description());
            for (Comparison comparison : chosen.isEmpty() ? Comparisons.ALL : chosen) {
                System.out.println(comparison.measure(bench, rounds));
            }
        }
    }

    private static int count(String option, Queue<String> arguments) {
        String value = Objects.requireNonNullElse(arguments.poll(), "");
        if (!value.matches("[1-9][0-9]{0,8}")) {
            throw new IllegalArgumentException(option + " needs a positive whole number, not '" + value + "'");
        }
        return Integer.parseInt(value);
    }

    private static Comparison named(String name) {
        return Comparisons.ALL.stream()
                .filter(comparison -> comparison.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(
                        "Unknown argument " + name + "; use --rows N, --rounds N or a name from "
                                + Comparisons.ALL.stream().map(Comparison::name).toList()));
    }
}
