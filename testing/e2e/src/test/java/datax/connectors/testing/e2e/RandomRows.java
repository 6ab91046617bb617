package datax.connectors.testing.e2e;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded rows for the columns of {@link TypeCase}. They go in as SQL literals, so no binding of ours shapes them. */
final class RandomRows {
    /** Days on which Shanghai, Berlin or Apia skipped or repeated some time. */
    private static final List<String> CLOCK_CHANGES = List.of("1988-04-17", "2024-03-31", "2024-10-27", "2011-12-30");

    private static final List<String> CHARACTERS = List.of("a", "Z", " ", "''", "\"", "\\", "\n", "é", "杭", "😀");

    private final Random random;

    private RandomRows(long seed) {
        random = new Random(seed);
    }

    static String table(long seed, int rows) {
        RandomRows values = new RandomRows(seed);
        return HanaEndToEnd.table(
                TypeCase.columns(),
                IntStream.range(0, rows)
                        .mapToObj(id -> TypeCase.ALL.stream().map(values::next).collect(joining(", ", id + ", ", "")))
                        .toArray(String[]::new));
    }

    private String next(TypeCase sample) {
        return switch (random.nextInt(8)) {
            case 0 -> "NULL";
            case 1 -> sample.literal();
            default -> literal(sample.type().split("[(,)]", -1));
        };
    }

    /** {@code type} is a name, followed by the length and scale where it has them. */
    private String literal(String[] type) {
        int length = type.length > 1 ? Integer.parseInt(type[1]) : 300;
        return switch (type[0]) {
            case "TINYINT" -> "" + random.nextInt(256);
            case "SMALLINT" -> "" + (short) random.nextInt();
            case "INTEGER" -> "" + random.nextInt();
            case "BIGINT" -> "" + (random.nextLong() >> random.nextInt(64));
            case "DECIMAL" ->
                type.length > 1 ? decimal(length, Integer.parseInt(type[2])) : decimal(34, random.nextInt(-90, 90));
            case "SMALLDECIMAL" -> decimal(16, random.nextInt(-90, 90));
            case "REAL" -> "'" + Math.scalb(random.nextFloat(-1, 1), random.nextInt(-100, 127)) + "'";
            case "DOUBLE" -> "'" + Math.scalb(random.nextDouble(-1, 1), random.nextInt(-1000, 1023)) + "'";
            case "BOOLEAN" -> "" + random.nextBoolean();
            case "NVARCHAR", "SHORTTEXT", "NCLOB", "TEXT", "BINTEXT" -> "N" + text(length / 2, CHARACTERS.size());
            case "VARCHAR", "CHAR", "NCHAR", "CLOB" -> text(length, CHARACTERS.indexOf("é"));
            case "ALPHANUM" -> "'" + random.nextInt(1000) + (random.nextBoolean() ? "A'" : "'");
            case "VARBINARY", "BINARY", "BLOB" -> bytes(random.nextInt(1, length + 1));
            case "DATE" -> "'" + date() + "'";
            case "TIME" -> "'" + time() + "'";
            case "SECONDDATE" -> "'" + date() + " " + time() + "'";
            case "TIMESTAMP" -> "'%s %s.%07d'".formatted(date(), time(), random.nextInt(10_000_000));
            case "ST_POINT", "ST_GEOMETRY" ->
                "ST_GeomFromText('POINT (%d.5 %d)')".formatted(random.nextInt(999), random.nextInt(999));
            case "REAL_VECTOR" ->
                "TO_REAL_VECTOR('[" + random.nextFloat() + "," + random.nextFloat(-1e9f, 1e9f) + "]')";
            default -> throw new IllegalArgumentException("No random values of " + type[0]);
        };
    }

    private String decimal(int digits, int scale) {
        BigInteger unscaled = new BigInteger(128, random).mod(BigInteger.TEN.pow(random.nextInt(1, digits + 1)));
        return "'" + new BigDecimal(random.nextBoolean() ? unscaled : unscaled.negate(), scale) + "'";
    }

    private String text(int most, int kinds) {
        return random.ints(random.nextInt(most + 1), 0, kinds)
                .mapToObj(CHARACTERS::get)
                .collect(joining("", "'", "'"));
    }

    private String bytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return "X'" + HexFormat.of().formatHex(bytes) + "'";
    }

    private String date() {
        if (random.nextBoolean()) {
            return CLOCK_CHANGES.get(random.nextInt(CLOCK_CHANGES.size()));
        }
        LocalDate day = LocalDate.ofYearDay(random.nextInt(1, 10_000), random.nextInt(1, 366));
        // October 1582 lacks ten days.
        return (day.getYear() == 1582 ? day.plusYears(1) : day).toString();
    }

    private String time() {
        return "%tT".formatted(LocalTime.ofSecondOfDay(random.nextInt(random.nextBoolean() ? 4 * 3600 : 24 * 3600)));
    }
}
