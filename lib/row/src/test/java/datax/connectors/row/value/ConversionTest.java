package datax.connectors.row.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.type.TypeNames;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConversionTest {
    private static final JobZone BERLIN = JobZone.named(ZoneId.of("Europe/Berlin"));

    private static Object convert(String type, String text) throws BadValue {
        return Conversion.to(TypeNames.parse(type), BERLIN).apply(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            long          | 007                               | 7
            long          | 10.0                              | 10
            long          | 123456789012345678901234567890    | 123456789012345678901234567890
            double        | 99999999999999.99                 | 99999999999999.99
            double        | 0.833333482887588                 | 0.833333482887588
            double        | 0E-8                              | 0.00000000
            double        | +.5                               | 0.5
            decimal       | 1.5E3                             | 1500
            decimal(5,2)  | 1.5                               | 1.50
            decimal(2,2)  | 0                                 | 0.00
            boolean       | YES                               | true
            bool          | 0                                 | false
            bytes         | AQID                              | AQID
            date          | 2024/3/1                          | 2024-03-01
            date          | 31.03.2024                        | 2024-03-31
            date          | 20240331                          | 2024-03-31
            date          | 2024年3月31日                      | 2024-03-31
            date          | 1500-02-29                        | 1500-02-29
            date          | 2024-03-31 00:00:00               | 2024-03-31
            time          | 24:00:00                          | 24:00:00
            time          | 2:30 pm                           | 14:30:00
            time          | 000000                            | 00:00:00
            timestamp     | 2024-03-31                        | 2024-03-31 00:00:00
            timestamp     | 2024-03-31 02:30:00.5             | 2024-03-31 02:30:00.5
            timestamp     | 20240331023000                    | 2024-03-31 02:30:00
            timestamp     | 2021-09-25T10:50:00.1234567       | 2021-09-25 10:50:00.1234567
            timestamp     | 2021-09-25 10:50:00.1234567890000 | 2021-09-25 10:50:00.123456789
            timestamp     | 2020-08-22T14:02:00+08:00         | 2020-08-22 08:02:00
            timestamp     | 2020-01-01 12:00:00Z              | 2020-01-01 13:00:00
            timestamp     | 2020-12-31 24:00:00               | 2021-01-01 00:00:00
            decimal       | 310.00-                           | -310.00
            long          | −310                              | -310
            boolean       | WAHR                              | true
            boolean       | Falsch                            | false
            date          | 2 Mar 2026                        | 2026-03-02
            date          | 02-DEC-2026                       | 2026-12-02
            date          | 02MAR2026                         | 2026-03-02
            date          | 2. März 2026                      | 2026-03-02
            timestamp     | March 2, 2026 2:30 PM             | 2026-03-02 14:30:00
            string(2)     | 😀😀                               | 😀😀
            double        | -0.0                              | -0.0
            double        | -infinity                         | -Infinity
            timestamptz   | 2024-10-27T02:30:00.5+01:00       | 2024-10-27 01:30:00.5Z
            timestamptz   | 2024-10-27 02:30:00               | 2024-10-27 00:30:00Z
            """)
    void convertsExactly(String type, String text, String expected) throws BadValue {
        assertThat(Values.text(convert(type, text))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            long         | 1.9                    | is not a whole number
            int          | 2147483648             | is outside the range
            double       | 1,5                    | has a comma
            double       | 1d                     | is not a number
            decimal      | 1E999999999            | the limit for a number
            decimal(5,2) | 1.999                  | more than 2 digits after
            decimal(5,2) | 1000                   | more than 3 digits before
            string(2)    | abc                    | longer than 2
            boolean      | maybe                  | is not true
            bytes        | *                      | is not base64
            date         | 2024-02-30             | is not a date
            date         | 1900-02-29             | is not a date
            date         | 30.02.2024             | "30.02.2024" is not a date
            date         | 2 Ma 2026              | is not a date
            date         | 2 Mar 26               | is not a date
            date         | 31.03.24               | a format
            long         | -5-                    | "-5-" is not a number
            string(1)    | 😀😀                    | longer than 1
            date         | 01/02/2024             | the day or the month
            date         | 2024-03-31 10:00:00    | has a time of day
            time         | 2024-03-31 10:00:00    | has a date
            timestamp    | 10:00:00               | has no date
            timestamp    | 2024-03-31 25:00:00    | no valid time
            timestamp    | 2024-03-31 10:00:00 x  | is not a date or time
            timestamp(3) | 2024-03-31 10:00:00.0001 | more than 3 digits
            timestamptz(0) | 2024-03-31 10:00:00.1Z | more than 0 digits
            timestamptz  | 0001-01-01 00:00:00+01:00 | year 1 to 9999
            timestamptz  | 10:00:00Z              | has no date
            """)
    void refusesWhatDoesNotFit(String type, String text, String reason) {
        assertThatThrownBy(() -> convert(type, text))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(reason);
    }

    @Test
    void blankIsNullExceptInText() throws BadValue {
        assertThat(Values.isNull(convert("long", " "))).isTrue();
        assertThat(convert("date", "")).isNull();
        assertThat(Values.text(convert("string", ""))).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"00.00.0000", "0000-00-00", "00000000", "0000-00-00 00:00:00"})
    void aDateOfZerosIsNull(String text) throws BadValue {
        assertThat(Values.isNull(convert("date", text))).isTrue();
        assertThat(Values.isNull(convert("timestamp", text))).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"time", "date", "timestamp"})
    void aBareNumberIsNoTime(String type) {
        Conversion conversion = Conversion.to(TypeNames.parse(type), BERLIN);

        assertThatThrownBy(() -> conversion.apply(type.equals("time") ? 120000L : 20240331L))
                .isInstanceOfSatisfying(
                        BadValue.class, fault -> assertThat(fault.needsOption()).isTrue())
                .hasMessageContaining("format");
    }

    @Test
    void binaryNumbersTakeOnlyDigitsThatTheyGiveBack() throws BadValue {
        assertThat(Numbers.exactDouble(new BigDecimal("0.10000000000000001"))).isEqualTo(0.1);
        assertThat(Numbers.exactFloat(new BigDecimal("0.1"))).isEqualTo(0.1f);
        for (String digits : List.of("99999999999999.99", "9007199254740993", "1E400", "1E-400")) {
            assertThatThrownBy(() -> Numbers.exactDouble(new BigDecimal(digits)))
                    .isInstanceOf(BadValue.class);
        }
        assertThatThrownBy(() -> Numbers.exactFloat(new BigDecimal("16777217"))).isInstanceOf(BadValue.class);
    }

    @Test
    void numbersBecomeTextWithNoExponent() {
        assertThat(List.<Object>of(-7L, new BigDecimal("0E-8"), 1e10, 0.1f, new BigDecimal("1E3")))
                .map(Values::text)
                .containsExactly("-7", "0.00000000", "10000000000", "0.1", "1000");
    }

    @Test
    void aValueOfTheRightTypeIsPassedOnAsItIs() throws BadValue {
        Map<String, Object> values = Map.of(
                "double",
                0.1,
                "float",
                0.1f,
                "decimal(5,2)",
                new BigDecimal("1.50"),
                "long",
                1234L,
                "int",
                NoValue.ABSENT);
        for (Map.Entry<String, Object> value : values.entrySet()) {
            assertThat(Conversion.to(TypeNames.parse(value.getKey()), BERLIN).apply(value.getValue()))
                    .isSameAs(value.getValue());
        }
    }

    @Property(seed = "1", tries = 500)
    void everyDoubleSurvivesAsText(@ForAll long bits) throws BadValue {
        double number = Double.longBitsToDouble(bits * 0x9E3779B97F4A7C15L);
        if (Double.isFinite(number)) {
            assertThat(Values.exactDouble(new BigDecimal(Double.toString(number))))
                    .isEqualTo(number);
            assertThat(Values.exactDouble(Values.text(number))).isEqualTo(number);
        }
    }

    @Property(seed = "2", tries = 2000)
    void anyTextIsAValueOrABadValue(@ForAll("nearlyValues") String text) {
        for (String type : List.of("long", "decimal", "date", "time", "timestamp", "timestamptz")) {
            try {
                Object value = convert(type, text);
                if (!Values.isNull(value)) {
                    assertThat(Values.text(convert(type, Values.text(value)))).isEqualTo(Values.text(value));
                }
            } catch (BadValue e) {
                assertThat(e.reason()).isNotBlank();
            }
        }
    }

    @Provide
    Arbitrary<String> nearlyValues() {
        return Arbitraries.of(
                        "2024",
                        "-",
                        "03",
                        "31",
                        " ",
                        "T",
                        ":",
                        "24",
                        "00",
                        ".",
                        "5",
                        "Z",
                        "+",
                        "E",
                        "/",
                        "pm",
                        "0001-01-01",
                        "9999-12-31 23:59:59")
                .list()
                .ofMaxSize(8)
                .map(parts -> String.join("", parts));
    }
}
