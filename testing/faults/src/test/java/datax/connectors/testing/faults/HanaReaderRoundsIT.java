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
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An incremental job copies one table into another by upsert. Whatever ends a run, the next one makes up for it. */
class HanaReaderRoundsIT extends Rounds {
    private static final int ROWS = 1000;
    private static final int NOT_AUTHORIZED = 258;

    private Path stateFile;
    private Job job;
    private int rows;

    @BeforeEach
    void createTables() throws SQLException {
        hana.createTarget(true);
        addRows(ROWS);
        stateFile = folder.resolve("state/mark.json");
        job = hana.intoTarget(hana.toWriter("hanawriter"), "writeMode: 'upsert'")
                .reader("incremental: {column: 'ID', lookback: 0, stateFile: '%s'}".formatted(stateFile));
    }

    @Test
    void theJobIsKilled() throws IOException, SQLException {
        start(job).await().requireSuccess();
        String mark = Files.readString(stateFile);
        addRows(ROWS);

        List<Moment> moments = new ArrayList<>(Moment.ofWriting(ROWS));
        moments.addAll(List.of(Moment.ofFetching(ROWS), Moment.POST_SQL));
        killAt(anyOf(moments), job);
        assertThat(stateFile).hasContent(mark);
        rerun();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aJobWithNoStateIsKilled(int channels) throws IOException {
        Job whole = hana.intoTarget(hana.toWriter("hanawriter"), "writeMode: 'upsert'")
                .reader("splitPk: 'ID'")
                .channels(channels);

        killAt(anyOf(Moment.ofWriting(ROWS)), whole);

        finish(startLast(whole));
        assertThat(hana.target()).isEqualTo(Rows.upTo(ROWS));
    }

    @Test
    void theConnectionIsLost() throws IOException, SQLException {
        Loss loss = anyOf(List.of(Loss.values()));
        try (Fault fault = loss.set(Moment.ofFetching(ROWS).draw(hana, random), Hana.FOR_EVER)) {
            assertThat(awaitFailure(start(job.reader("timeout: '2s'"))))
                    .contains(failureOf("hanareader", "CONNECTION"));
            assertThat(fault.strikes()).isOne();
        }
        rerunFromNoMark();
    }

    @Test
    void theStateFileCannotBeWritten() throws IOException, SQLException {
        // A folder in a file's place stops every user, root too.
        Path obstacle = anyOf(List.of(stateFile, stateFile.resolveSibling("mark.json.new")));
        ChildProcess run;
        try (Fault stall = anyOf(Moment.ofWriting(ROWS)).draw(hana, random).stall(Hana.FOR_EVER)) {
            run = start(job);
            awaitStrike(run, stall);
            Files.createDirectory(obstacle);
        }
        assertThat(awaitFailure(run)).contains("stateFile", "The next run will read them again");
        assertThat(hana.target()).isEqualTo(Rows.upTo(ROWS));
        Files.delete(obstacle);
        rerunFromNoMark();
    }

    @Test
    void theReaderFailsWhileTheWriterWaits() throws IOException, SQLException {
        failWhileTheOtherWaits(hana.on(Step.FETCH, Hana.READ), hana.on(Step.EXECUTE, Hana.BATCH), "hanareader");
    }

    @Test
    void theWriterFailsWhileTheReaderWaits() throws IOException, SQLException {
        failWhileTheOtherWaits(hana.on(Step.EXECUTE, Hana.BATCH), hana.on(Step.FETCH, Hana.READ), "hanawriter");
    }

    /** Both sides are stalled, and then one is let go into an error. The other's answer never comes. */
    private void failWhileTheOtherWaits(Fault.Builder failing, Fault.Builder waiting, String culprit)
            throws IOException, SQLException {
        int batch = random.nextInt(1, 5);
        // The reader is stalled late enough for the writer to get its batch, and before the channel is full.
        int fetch = batch + random.nextInt(3, 6);
        boolean readerFails = culprit.equals("hanareader");
        int lastGood = readerFails ? fetch : batch;
        Fault gate = failing.nth(lastGood).stall(Hana.FOR_EVER);
        try (gate;
                Fault error = failing.nth(lastGood + 1).fail(NOT_AUTHORIZED);
                Fault stall = waiting.nth(readerFails ? batch : fetch).stall(Hana.FOR_EVER)) {
            ChildProcess run = start(job);
            awaitStrike(run, gate);
            awaitStrike(run, stall);
            gate.close();
            assertThat(awaitFailure(run)).contains(failureOf(culprit, "DENIED"));
            assertThat(error.strikes()).isOne();
        }
        rerunFromNoMark();
    }

    private void addRows(int count) throws SQLException {
        hana.insert("ORIGIN", Rows.between(rows + 1, rows + count));
        rows += count;
    }

    private void rerunFromNoMark() throws IOException, SQLException {
        assertThat(stateFile).doesNotExist();
        rerun();
    }

    private void rerun() throws IOException, SQLException {
        addRows(random.nextInt(1, ROWS));
        finish(startLast(job));
        assertThat(hana.target()).isEqualTo(Rows.upTo(rows));
        assertThat(stateFile).content().contains("\"mark\":\"" + rows + "\"");
    }
}
