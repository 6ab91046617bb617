package datax.connectors.spi;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Deals pieces of work of known sizes out to tasks. */
public final class Shares {
    private Shares() {}

    /** The largest piece goes to the emptiest share, and so on. There is one share at least, and no empty one beside others. */
    public static <T> List<List<T>> even(Collection<T> pieces, ToLongFunction<T> size, int maxShares) {
        int count = Math.max(1, Math.min(maxShares, pieces.size()));
        List<List<T>> shares =
                Stream.<List<T>>generate(ArrayList::new).limit(count).collect(toList());
        long[] loads = new long[count];
        pieces.stream().sorted(Comparator.comparingLong(size).reversed()).forEach(piece -> {
            int emptiest = IntStream.range(0, count)
                    .boxed()
                    .min(Comparator.comparingLong(i -> loads[i]))
                    .orElse(0);
            loads[emptiest] += size.applyAsLong(piece) + 1;
            shares.get(emptiest).add(piece);
        });
        return shares;
    }
}
