package datax.connectors.testing.faults;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.Step;
import datax.connectors.testing.services.ChildProcess;
import datax.connectors.testing.services.Job;
import datax.connectors.testing.services.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Two tasks load CSV files into a table that has one old row. */
class HanaWriterRoundsIT extends Rounds {
    private static final int ROWS = 1000;
    private static final List<String> OLD = List.of("0,old");
    private static final String SHORT_TIMEOUT = "timeout: '2s'";

    private static final List<Moment> STAGING = List.of(
            new Moment(Step.EXECUTE, "^CREATE COLUMN TABLE .*DATAX_STAGE", 2),
            new Moment(Step.EXECUTE, Hana.PUBLICATION, 1));
    private static final Moment LOCKING = new Moment(Step.EXECUTE, "^(CREATE|UPDATE) .*DATAX_LOCK", 2);
    private static final Moment PUBLISHING = new Moment(Step.COMMIT, Hana.PUBLICATION, 1);
    private static final Moment CLEANING = new Moment(Step.EXECUTE, "^DROP TABLE .*DATAX_STAGE", 2);

    enum Mode {
        INSERT("insert", "at-least-once"),
        UPSERT("upsert", "at-least-once"),
        OVERWRITE("overwrite", "atomic"),
        ATOMIC_INSERT("insert", "atomic"),
        ATOMIC_UPSERT("upsert", "atomic");

        final String writeMode;
        final String delivery;

        Mode(String writeMode, String delivery) {
            this.writeMode = writeMode;
            this.delivery = delivery;
        }

        boolean isAtomic() {
            return delivery.equals("atomic");
        }

        /** The moments at which the job has not yet succeeded. */
        List<Moment> moments() {
            List<Moment> moments = new ArrayList<>(Moment.ofWriting(ROWS));
            if (isAtomic()) {
                moments.addAll(STAGING);
                moments.add(PUBLISHING);
            }
            if (this == OVERWRITE) {
                moments.add(LOCKING);
            }
            return moments;
        }

        List<String> complete() {
            return this == OVERWRITE
                    ? Rows.upTo(ROWS)
                    : Stream.concat(OLD.stream(), Rows.upTo(ROWS).stream()).toList();
        }
    }

    @ParameterizedTest
    @EnumSource
    void theJobIsKilled(Mode mode) throws IOException, SQLException {
        Job job = load(mode);
        List<Moment> moments = mode.moments();
        if (mode.isAtomic()) {
            moments.add(CLEANING);
        }
        Moment moment = anyOf(moments);
        killAt(moment, job);
        // The server does the stalled request's work after the kill.
        assertUnfinished(mode, moment.equals(PUBLISHING) || moment.equals(CLEANING));
        if (mode.isAtomic() && !moment.equals(CLEANING)) {
            assertThat(hana.stagingTables()).isNotEmpty();
        }
        rerun(mode, job);
    }

    @ParameterizedTest
    @EnumSource
    void oneConnectionIsLost(Loss loss) throws IOException, SQLException {
        Mode mode = anyOf(List.of(Mode.values()));
        Job job = load(mode);
        Moment moment = anyOf(mode.moments());
        Outcome outcome;
        // A stall ends soon after the client has given up, since its session holds locks until then.
        try (Fault fault = loss.set(moment.draw(hana, random), Duration.ofSeconds(3))) {
            outcome = start(job.writer(SHORT_TIMEOUT)).await();
            assertThat(fault.strikes()).as(outcome::output).isOne();
        }
        if (outcome.exitCode() == 0) {
            assertThat(hana.target()).isEqualTo(mode.complete());
        } else {
            assertThat(outcome.output()).containsAnyOf("[CONNECTION]", "[IN_DOUBT]");
            assertUnfinished(mode, moment.equals(PUBLISHING) && loss != Loss.DROPPED_BEFORE);
        }
        rerun(mode, job);
    }

    @Test
    void everyConnectionIsLostFromSomePointOn() throws IOException, SQLException {
        Mode mode = anyOf(List.of(Mode.values()));
        Job job = load(mode);
        Moment moment = anyOf(mode.moments());
        Loss loss = anyOf(List.of(Loss.values()));
        try (Fault fault = loss.set(moment.draw(hana, random).always(), Hana.FOR_EVER)) {
            assertThat(awaitFailure(start(job.writer(SHORT_TIMEOUT)))).containsAnyOf("[CONNECTION]", "[IN_DOUBT]");
            assertThat(fault.strikes()).isPositive();
        }
        assertUnfinished(mode, moment.equals(PUBLISHING) && loss != Loss.DROPPED_BEFORE);
        rerun(mode, job);
    }

    @Test
    void theRejectFileCannotBeWritten() throws IOException, SQLException {
        hana.createTarget(true);
        hana.insert("TARGET", OLD);
        List<String> rows = new ArrayList<>(Rows.upTo(ROWS));
        rows.add(random.nextInt(ROWS), "0,taken");
        Path rejects = folder.resolve("rejects.jsonl");
        Job job = hana.intoTarget(fromCsv(rows, 1, "hanawriter"), "rejectFile: '" + rejects + "'")
                .setting("errorLimit: {record: 1}");

        ChildProcess run;
        try (Fault stall = hana.on(Step.EXECUTE, Hana.BATCH).stall(Hana.FOR_EVER)) {
            run = start(job);
            awaitStrike(run, stall);
            Files.createDirectory(rejects);
        }
        assertThat(awaitFailure(run)).contains("rejectFile", "a bad record would be lost");

        Files.delete(rejects);
        rerun(Mode.INSERT, job);
        assertThat(Files.readAllLines(rejects)).singleElement().asString().contains("taken");
    }

    private Job load(Mode mode) throws IOException, SQLException {
        hana.createTarget(mode.writeMode.equals("upsert"));
        hana.insert("TARGET", OLD);
        return hana.intoTarget(
                fromCsv(Rows.upTo(ROWS), 2, "hanawriter"),
                "writeMode: '%s', delivery: '%s'".formatted(mode.writeMode, mode.delivery));
    }

    private void assertUnfinished(Mode mode, boolean published) {
        List<String> rows = hana.target();
        if (mode.isAtomic()) {
            assertThat(rows).isEqualTo(published ? mode.complete() : OLD);
        } else {
            assertThat(rows).startsWith(OLD.get(0)).doesNotHaveDuplicates().isSubsetOf(mode.complete());
            assertThat((rows.size() - OLD.size()) % Hana.BATCH_ROWS)
                    .as("rows beyond whole batches")
                    .isZero();
        }
    }

    private void rerun(Mode mode, Job job) throws IOException {
        hana.expireHeartbeats();
        if (mode.writeMode.equals("insert")) {
            hana.execute("DELETE FROM TARGET WHERE ID > 0");
        }
        finish(startLast(job));
        assertThat(hana.target()).isEqualTo(mode.complete());
    }
}
