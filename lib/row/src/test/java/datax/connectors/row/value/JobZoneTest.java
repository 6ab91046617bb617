package datax.connectors.row.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobZoneTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final ZoneId STOCK = ZoneId.of("GMT+8");

    @ParameterizedTest
    @ValueSource(strings = {"2024-10-27T00:30:00Z", "2024-10-27T01:30:00Z"})
    void theRepeatedHourIsOnlyForAJobThatChoseItsZone(Instant instant) throws BadValue {
        assertThat(JobZone.named(BERLIN).wallClock(instant)).hasToString("2024-10-27 02:30:00");
        assertThatThrownBy(() -> JobZone.byDefault(BERLIN, BERLIN).wallClock(instant))
                .isInstanceOf(BadValue.class)
                .hasMessageContainingAll("repeats", "timeZone");
    }

    @ParameterizedTest
    @CsvSource({"2024-10-27 02:30, repeats", "2024-03-31 02:30, skips"})
    void aDefaultZoneGuessesNoInstant(String time, String reason) {
        assertThatThrownBy(() -> Values.instant(time, JobZone.byDefault(BERLIN, BERLIN)))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(reason);
    }

    @Test
    void theHostsDefaultIsUsedOnlyWhereTheMachineAgrees() throws BadValue {
        JobZone inChina = JobZone.byDefault(STOCK, ZoneId.of("Asia/Shanghai"));

        assertThat(inChina.wallClock(Instant.parse("2024-07-01T00:00:00Z"))).hasToString("2024-07-01 08:00:00");
        assertThatThrownBy(() -> inChina.wallClock(Instant.parse("1988-07-01T00:00:00Z")))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining("timeZone");
        assertThatThrownBy(JobZone.byDefault(STOCK, BERLIN)::requireUsable)
                .hasMessageContainingAll("GMT+08:00", "Europe/Berlin");
        assertThatThrownBy(JobZone.byDefault(ZoneOffset.UTC, ZoneId.of("Europe/London"))::requireUsable)
                .hasMessageStartingWith("timeZone:");
    }

    @Test
    void aConnectTimestampIsInUtcUnlessTheJobNamesAZone() throws BadValue {
        OffsetDateTime epoch = Instant.EPOCH.atOffset(ZoneOffset.UTC);

        assertThat(Values.wallClock(epoch, JobZone.byDefault(STOCK, BERLIN))).hasToString("1970-01-01 00:00:00");
        assertThat(Values.wallClock(epoch, JobZone.named(STOCK))).hasToString("1970-01-01 08:00:00");
    }
}
