package datax.connectors.testing.benchmark;

import java.io.BufferedWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** The benchmark's input: seeded rows of ten mixed fields, about 100 bytes each, some of them not ASCII. */
final class SampleRows {
    static final String COLUMNS = """
            [{name: 'id', type: 'long'}, 'customer', 'city', 'item', {name: 'quantity', type: 'int'},
             {name: 'price', type: 'decimal'}, {name: 'paid', type: 'boolean'}, {name: 'due', type: 'date'},
             {name: 'ordered', type: 'timestamp'}, 'reference']""";

    private static final List<String> CITIES =
            List.of("Berlin", "Zürich", "上海", "São Paulo", "Chicago", "Kraków", "Mumbai", "Oslo");
    private static final List<String> ITEMS =
            List.of("desk lamp", "oak table", "cable", "monitor arm", "显示器", "office chair", "shelf");
    private static final DateTimeFormatter DATE_TIME = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final LocalDateTime START = LocalDateTime.of(2026, 1, 1, 0, 0);
    private static final int SECONDS_A_YEAR = 365 * 24 * 60 * 60;

    private SampleRows() {}

    /** Fills the folder with files named from 0.csv on, whose rows have {@code widthFactor} times the ten fields. */
    static Path write(Path folder, int rows, int widthFactor, int files) throws IOException {
        Random random = new Random(1);
        int id = 0;
        for (int file = 0; file < files; file++) {
            try (BufferedWriter out = Files.newBufferedWriter(folder.resolve(file + ".csv"))) {
                while (id < (long) rows * (file + 1) / files) {
                    out.write(String.join(",", Collections.nCopies(widthFactor, row(++id, random))));
                    out.write('\n');
                }
            }
        }
        return folder;
    }

    private static String row(int id, Random random) {
        LocalDateTime ordered = START.plusSeconds(random.nextInt(SECONDS_A_YEAR));
        return String.join(
                ",",
                Integer.toString(id),
                "C" + random.nextInt(100_000, 1_000_000),
                CITIES.get(random.nextInt(CITIES.size())),
                ITEMS.get(random.nextInt(ITEMS.size())),
                Integer.toString(random.nextInt(1, 500)),
                BigDecimal.valueOf(random.nextInt(10_000_000), 2).toPlainString(),
                Boolean.toString(random.nextBoolean()),
                ordered.toLocalDate().plusDays(random.nextInt(60)).toString(),
                DATE_TIME.format(ordered),
                HexFormat.of().toHexDigits(random.nextLong()));
    }
}
