package datax.connectors.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.datax.common.element.DateColumn;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.WallClock;
import datax.connectors.row.value.WallClockText;
import java.sql.Timestamp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WallClockColumnTest {
    private static WallClockColumn column(String text, Integer keptDigits) throws BadValue {
        return new WallClockColumn((WallClock) WallClockText.parse(text), false, keptDigits);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"0001-01-01 00:00:00", "1500-02-29 10:00:00", "1899-06-01 12:00:00", "2021-09-25 10:50:00.123"})
    void stockWritersSeeTheSameFields(String text) throws BadValue {
        assertThat(column(text, 3).asLong()).isEqualTo(Timestamp.valueOf(text).getTime());
        assertThat(column(text, 3).asString()).isEqualTo(text);
    }

    @Test
    void stockDateColumnsAreWallClockTimesInTheHostsZone() throws BadValue {
        DateColumn column =
                new DateColumn(Timestamp.valueOf("1500-02-29 10:50:00.25").getTime());
        assertThat(WallClockColumn.valueOf(column)).hasToString("1500-02-29 10:50:00.25");

        column.setSubType(DateColumn.DateType.DATE);
        assertThat(WallClockColumn.valueOf(column)).hasToString("1500-02-29");
    }

    @ParameterizedTest
    @CsvSource({"2024-03-31 12:30:00.123456,3", "2024-03-31 12:30:00.123,0", "24:00:00,3", "1582-10-10,3"})
    void aGuardedTimeIsGivenWholeOrNotAtAll(String text, int keptDigits) throws BadValue {
        assertThat(column(text, null).asDate()).isNotNull();

        WallClockColumn guarded = column(text, keptDigits);
        assertThatThrownBy(guarded::asDate).hasMessageContainingAll(text, "allowCutTimes");
        assertThatThrownBy(guarded::asLong).hasMessageContaining(text);
        assertThat(guarded.asString()).isEqualTo(text);
    }
}
