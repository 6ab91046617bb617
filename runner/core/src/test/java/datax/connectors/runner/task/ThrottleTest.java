package datax.connectors.runner.task;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.runner.job.Speed;
import org.junit.jupiter.api.Test;

class ThrottleTest {
    private static long minutes(long nanos) {
        return Math.round(nanos / 60e9);
    }

    @Test
    void queuesBatchesByTheStricterLimit() {
        Throttle throttle = new Throttle(new Speed(10, 1000));

        assertThat(minutes(throttle.reserve(6000, 1))).isEqualTo(10);
        assertThat(minutes(throttle.reserve(1, 300_000))).isEqualTo(15);
    }

    @Test
    void neverDelaysWithoutALimit() {
        Throttle throttle = new Throttle(new Speed(Speed.UNLIMITED, Speed.UNLIMITED));

        assertThat(throttle.reserve(1_000_000, 1L << 30)).isNotPositive();
    }
}
