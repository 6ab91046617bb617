package datax.connectors.jdbc.read;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LookbackTest {
    /** Berlin's clocks go from 03:00 to 02:00 on 25 October 2026, and from 02:00 to 03:00 on 29 March. */
    @ParameterizedTest
    @CsvSource(textBlock = """
            2026-10-25T02:50, Europe/Berlin, 2026-10-25T02:00
            2026-10-25T03:05, Europe/Berlin, 2026-10-25T02:55
            2026-10-25T01:30, Europe/Berlin, 2026-10-25T01:20
            2026-03-29T03:05, Europe/Berlin, 2026-03-29T01:55
            2026-10-25T02:50, UTC,           2026-10-25T02:40
            2026-10-25T02:50,              , 2026-10-25T01:00
            2026-07-15T02:50,              , 2026-07-15T02:40
            """)
    void coversTheHourThatTheClockRepeatsOrSkips(LocalDateTime watermark, ZoneId zone, LocalDateTime from) {
        assertThat(Lookback.from(watermark, Duration.ofMinutes(10), zone)).isEqualTo(from);
    }
}
