package datax.connectors.testing.benchmark;

import datax.connectors.testing.hana.HanaStandIn;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Outcome;
import datax.connectors.testing.services.Scratch;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.function.LongSupplier;

/** The stand-in with a table that only counts rows, and the ways to load a CSV file into that. */
final class LoadBench implements Closeable {
    private static final String TABLE = "SINK";
    private static final int ROWS_PER_BAD_ROW = 10_000;
    private static final List<String> CITIES = List.of("Walldorf", "Zürich", "杭州", "São Paulo", "Kraków", "Leeds");
    private static final LocalDateTime START = LocalDateTime.of(2024, 1, 1, 0, 0);

    private final int rows;
    private final Path folder = Scratch.folder("load-benchmark");
    private final HanaStandIn standIn = HanaStandIn.start();
    private final LongSupplier committed = standIn.createSinkTable(TABLE);

    LoadBench(int rows) throws IOException {
        this.rows = rows;
    }

    Duration withBareJdbc() throws IOException {
        String file = input(1, false).resolve("0.csv").toString();
        long before = committed.getAsLong();
        return timeOf(Bench.runBare(BareBatchLoop.class, standIn.url(), TABLE, file), before + rows);
    }

    /** With a file for each channel. */
    Duration withPlugin(int channels) throws IOException {
        return load(job(input(channels, false), standIn.url()).channels(channels), 0);
    }

    Duration withBadRows() throws IOException {
        return load(job(input(1, true), standIn.url()), rows / ROWS_PER_BAD_ROW);
    }

    Duration overLink(String parameters) throws IOException {
        try (SlowLink link = HanaBench.linkTo(standIn)) {
            return load(job(input(1, false), "jdbc:sap://" + link.address()).writer(parameters), 0);
        }
    }

    @Override
    public void close() {
        standIn.close();
    }

    private Job job(Path input, String url) {
        return Job.of("csvreader", "hanawriter")
                .reader("path: ['%s']".formatted(input))
                .writer("username: '%s', password: '%s', connection: [{jdbcUrl: '%s', table: ['%s']}]"
                        .formatted(standIn.user(), standIn.password(), url, TABLE));
    }

    private Duration load(Job job, int badRows) throws IOException {
        long before = committed.getAsLong();
        return timeOf(Bench.runJob(job.setting("errorLimit: {record: " + badRows + "}")), before + rows - badRows);
    }

    /** A folder of files named from 0.csv on, written when it is first needed. The table refuses a negative key. */
    private Path input(int files, boolean badRows) throws IOException {
        Path input = folder.resolve((badRows ? "flawed-" : "clean-") + files);
        if (Files.exists(input)) {
            return input;
        }
        Files.createDirectory(input);
        for (int file = 0; file < files; file++) {
            try (BufferedWriter out = Files.newBufferedWriter(input.resolve(file + ".csv"))) {
                for (long row = file + 1L; row <= rows; row += files) {
                    out.write((badRows && row % ROWS_PER_BAD_ROW == 0 ? -row : row) + "," + valuesOf(row) + "\n");
                }
            }
        }
        return input;
    }

    private static String valuesOf(long row) {
        LocalDateTime changed = START.plusNanos(row * 7_654_321_100L);
        return String.join(
                ",",
                "Customer " + (100_000 + row % 90_001),
                CITIES.get((int) (row % CITIES.size())),
                "Deliver to gate " + row % 97 + " of dock " + row % 13,
                Long.toString(row % 500),
                BigDecimal.valueOf(row * 7919 % 100_000_000, 2).toString(),
                Double.toString(row % 4096 * 0.37),
                Boolean.toString(row % 3 != 0),
                changed.toLocalDate().toString(),
                changed.toString());
    }

    private Duration timeOf(Outcome outcome, long expected) {
        outcome.requireSuccess();
        if (committed.getAsLong() != expected) {
            throw new IllegalStateException(
                    outcome.output() + "\nThe table counts " + committed.getAsLong() + " rows, and not " + expected);
        }
        return outcome.elapsed();
    }
}
