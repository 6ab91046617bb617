package datax.connectors.row.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatePatternTest {
    private static final JobZone ZONE = JobZone.named(ZoneId.of("Europe/Warsaw"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yyyy-MM-dd HH:mm:ss | 2024-03-31 02:30:00 | 2024-03-31 02:30:00
            yyyy-MM-dd HH:mm:ss | 2024-3-1 2:30:00 | 2024-03-01 02:30:00
            yyyy-dd-MM | 2024-01-02 | 2024-02-01
            yyyy-MM-dd HH:mm:ss.SSSSSS | 2024-03-31 10:50:00.123456 | 2024-03-31 10:50:00.123456
            yyyy-MM-dd HH:mm:ss.SSS | 2024-03-31 10:50:00.5 | 2024-03-31 10:50:00.5
            yyyyMMddHHmmssSSS | 20240331105000012 | 2024-03-31 10:50:00.012
            M/d/yy h:mm a | 3/1/24 12:05 am | 2024-03-01 00:05:00
            EEE, dd MMM yyyy | Sun, 31 MARCH 2024 | 2024-03-31
            yyyy年M月 | 2024年3月 | 2024-03-01
            yyyyDDD | 2024060 | 2024-02-29
            HH:mm | 7:05 | 07:05:00
            yyyy-MM-dd'T'HH:mm:ssZ | 2024-07-01T00:00:00+0800 | 2024-06-30 18:00:00
            yyyy-MM-dd'T'HH:mm:ssXXX | 2024-01-01T00:00:00Z | 2024-01-01 01:00:00
            """)
    void reads(String pattern, String text, String value) throws BadValue {
        assertThat(Values.wallClock(DatePattern.compile(pattern).parse(text), ZONE))
                .hasToString(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yyyy-MM-dd | 2023-02-29
            dd.MM.yyyy | 31.04.2024
            dd.MM.yyyy | 01.04.24
            yyyy-MM-dd | 2024-03-31 10:00:00
            yyyyMMdd | 2024111
            dd MMM yyyy | 01  2024
            MMM yyyy | ' 2024'
            yyyy-MM-dd HH:mmXXX | 2024-03-31 10:00
            HH:mm | 25:00
            """)
    void refusesAValue(String pattern, String text) {
        assertThatThrownBy(() -> DatePattern.compile(pattern).parse(text)).isInstanceOf(BadValue.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            yyyy-mm-dd | MM is the month
            yyyy-MM-DD | Write dd
            yyyy-MM-dd hh:mm | Write HH
            yyyy-MM-dd HH:MM:ss | MM is the month
            yyyy-MM-ddTHH | the letter T
            yyyy-MM-dd'T | not closed
            yyyy-MM-dd HH:mm z | several zones
            dd.MM. HH | no year
            """)
    void refusesAPattern(String pattern, String message) {
        assertThatThrownBy(() -> DatePattern.compile(pattern)).hasMessageContaining(message);
    }
}
