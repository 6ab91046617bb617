package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes values that a unique column is unlikely to hold. They resemble its real values, so that CHECK constraints accept them. */
final class TemporaryValues {
    private static final Pattern UUID_TEXT = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern NUMBER_TEXT = Pattern.compile("-?\\d+(\\.\\d+)?([eE][-+]?\\d{1,2})?");
    private static final Pattern DATE_TEXT = Pattern.compile("(?s)(?!0000)\\d{4}-(0[1-9]|1[0-2])-.*");
    private static final int MAX_PREFIX_LENGTH = 12;
    private static final int RANDOM_BYTE_COUNT = 16;
    private static final int MAX_PADDED_BYTE_COUNT = 255;

    private TemporaryValues() {}

    /** The generators to try in turn. {@code knownValues} includes the smallest and the largest value that the column has or will have. */
    static List<Supplier<Object>> createGenerators(FieldType type, List<String> knownValues) {
        if (type.kind().isNumber()) {
            return createCounters(
                    knownValues.stream()
                            .filter(text -> NUMBER_TEXT.matcher(text).matches())
                            .map(BigDecimal::new),
                    number -> number);
        }
        if (type.kind().isDateOrTime()) {
            // Whole months keep the values apart in any time zone.
            Stream<BigDecimal> days = knownValues.stream()
                    .filter(text -> DATE_TEXT.matcher(text).matches())
                    .map(text -> YearMonth.parse(text.substring(0, "yyyy-mm".length())))
                    .flatMap(month -> Stream.of(
                            month.atDay(1).minusDays(1), month.atEndOfMonth().plusDays(1)))
                    .map(date -> BigDecimal.valueOf(date.toEpochDay()));
            return createCounters(
                    days, day -> LocalDate.ofEpochDay(day.longValue()).toString());
        }
        if (type.kind() == Kind.BYTES) {
            int length = type.precision() > 0 && type.precision() <= MAX_PADDED_BYTE_COUNT
                    ? type.precision()
                    : RANDOM_BYTE_COUNT;
            return Collections.singletonList(() -> {
                byte[] bytes = new byte[length];
                ThreadLocalRandom.current().nextBytes(bytes);
                return bytes;
            });
        }
        String sample = knownValues.isEmpty() ? "" : knownValues.get(0);
        if (UUID_TEXT.matcher(sample).matches()) {
            return Collections.singletonList(() -> UUID.randomUUID().toString());
        }
        return type.kind() != Kind.STRING
                ? Collections.emptyList()
                : Arrays.asList(
                        createTextGenerator(sample, type.precision(), Character.MAX_RADIX, knownValues),
                        createTextGenerator(sample, type.precision(), 10, knownValues));
    }

    /** One counts up from the largest number, and one down from the smallest. */
    private static List<Supplier<Object>> createCounters(
            Stream<BigDecimal> numbers, Function<BigDecimal, Object> toValue) {
        List<BigDecimal> sorted = numbers.sorted().collect(toList());
        if (sorted.isEmpty()) {
            return Collections.emptyList();
        }
        BigDecimal largest = sorted.get(sorted.size() - 1).setScale(0, RoundingMode.CEILING);
        BigDecimal smallest = sorted.get(0).setScale(0, RoundingMode.FLOOR);
        AtomicLong above = new AtomicLong();
        AtomicLong below = new AtomicLong();
        return Arrays.asList(
                () -> toValue.apply(largest.add(BigDecimal.valueOf(above.incrementAndGet()))),
                () -> toValue.apply(smallest.subtract(BigDecimal.valueOf(below.incrementAndGet()))));
    }

    /** A counter's digits, followed by as much of the end of {@code sample} as fits. */
    private static Supplier<Object> createTextGenerator(
            String sample, int maxLength, int radix, List<String> knownValues) {
        int prefixLength = maxLength == 0 ? MAX_PREFIX_LENGTH : Math.min(MAX_PREFIX_LENGTH, maxLength);
        int sampleLength = sample.codePointCount(0, sample.length());
        int suffixLength = maxLength == 0 ? sampleLength : Math.min(sampleLength, maxLength - prefixLength);
        String suffix = sample.substring(sample.offsetByCodePoints(0, sampleLength - suffixLength));
        Set<String> usedValues = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        usedValues.addAll(knownValues);
        AtomicLong counter =
                new AtomicLong(ThreadLocalRandom.current().nextLong(Long.MAX_VALUE / 2, Long.MAX_VALUE / 4 * 3));
        return () -> {
            String text;
            int attemptCount = 0;
            do {
                // The last digits come first, since an index may cover only the start of the column.
                text = new StringBuilder(Long.toString(counter.incrementAndGet(), radix))
                                .reverse()
                                .substring(0, prefixLength)
                        + suffix;
            } while (usedValues.contains(text) && ++attemptCount < radix);
            return text;
        };
    }
}
