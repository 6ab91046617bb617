package datax.connectors.testing.databases.oracle;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;

/** All random choices of one scenario, determined by its seed. */
final class RandomSource {
    private final SplittableRandom random;

    RandomSource(long seed) {
        random = new SplittableRandom(seed);
    }

    /** Both bounds are inclusive. */
    int nextInt(int minimum, int maximum) {
        return random.nextInt(minimum, maximum + 1);
    }

    boolean nextBoolean(int percentTrue) {
        return random.nextInt(100) < percentTrue;
    }

    <T> T choose(List<T> candidates) {
        return candidates.get(random.nextInt(candidates.size()));
    }

    /** Up to {@code count} distinct elements in random order. */
    <T> List<T> sample(List<T> candidates, int count) {
        List<T> shuffled = new ArrayList<>(candidates);
        Collections.shuffle(shuffled, new Random(random.nextLong()));
        return shuffled.subList(0, Math.min(count, shuffled.size()));
    }
}
