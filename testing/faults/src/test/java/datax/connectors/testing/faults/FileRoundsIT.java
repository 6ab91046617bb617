package datax.connectors.testing.faults;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.Step;
import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Another program writes the file that a job is reading. */
class FileRoundsIT extends Rounds {
    /** Far more than the reader can buffer while the writer waits. */
    private static final int ROWS = 40_000;

    @Test
    void theFileIsExportedAgainInMidRead() throws IOException, SQLException {
        List<String> old = List.of("0,old");
        hana.createTarget(true);
        hana.insert("TARGET", old);
        Job job = hana.intoTarget(fromCsv(Rows.upTo(ROWS), 1, "hanawriter"), "writeMode: 'overwrite'")
                .writer("batchSize: 2000")
                .setting("errorLimit: {record: 10}");
        Path file = folder.resolve("part-0.csv");
        byte[] whole = Files.readAllBytes(file);

        ChildProcess run;
        try (Fault gate =
                hana.on(Step.EXECUTE, Hana.BATCH).nth(random.nextInt(1, 4)).stall(Hana.FOR_EVER)) {
            run = start(job);
            awaitStrike(run, gate);
            Files.write(file, Arrays.copyOf(whole, random.nextInt(whole.length)));
        }
        assertThat(awaitFailure(run)).contains("[CONFLICT]", "while the job ran");
        assertThat(hana.target()).isEqualTo(old);

        Files.write(file, whole);
        finish(startLast(job));
        assertThat(hana.target()).isEqualTo(Rows.upTo(ROWS));
    }
}
