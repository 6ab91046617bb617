package datax.connectors.testing.faults;

import datax.connectors.testing.hana.fault.Fault;
import datax.connectors.testing.hana.fault.Step;
import java.util.List;
import java.util.random.RandomGenerator;

/** A kind of request to HANA, which a job sends at least {@code count} times. */
record Moment(Step step, String pattern, int count) {
    static final Moment POST_SQL = new Moment(Step.EXECUTE, Hana.POST_SQL, 1);

    static List<Moment> ofWriting(int rows) {
        int batches = rows / Hana.BATCH_ROWS;
        return List.of(new Moment(Step.EXECUTE, Hana.BATCH, batches), new Moment(Step.COMMIT, Hana.BATCH, batches));
    }

    static Moment ofFetching(int rows) {
        return new Moment(Step.FETCH, Hana.READ, rows / Hana.BATCH_ROWS - 1);
    }

    /** Aims a fault at the last of these requests. */
    Fault.Builder last(Hana hana) {
        return hana.on(step, pattern).nth(count);
    }

    /** Aims a fault at one of these requests. */
    Fault.Builder draw(Hana hana, RandomGenerator random) {
        return hana.on(step, pattern).nth(1 + random.nextInt(count));
    }
}
