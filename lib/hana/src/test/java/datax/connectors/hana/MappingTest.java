package datax.connectors.hana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import java.math.BigDecimal;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingTest {
    private static Object convert(String type, String text) throws BadValue {
        return HanaDialect.INSTANCE
                .types()
                .parse(type)
                .orElseThrow()
                .mapping(JobZone.named(ZoneOffset.UTC))
                .convert(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            TINYINT        | 256                                 | from 0 to 255
            INTEGER        | 2147483648                          | outside the range
            INTEGER        | 1.9                                 | not a whole number
            DECIMAL(10,2)  | 1.999                               | more than 2 digits after
            DECIMAL(34,0)  | 1.5                                 | more than 0 digits after
            DECIMAL        | 1.0000000000000000000000000000000001 | 34 digits
            SMALLDECIMAL   | 1E-369                              | 16 digits
            SMALLDECIMAL   | 1E+390                              | 16 digits
            DOUBLE         | NaN                                 | not a number
            REAL           | 0.123456789                         | 32-bit
            NVARCHAR(2)    | abc                                 | longer than
            VARBINARY(2)   | AQID                                | has 3 bytes
            DATE           | 1582-10-10                          | skips
            SECONDDATE     | 2024-01-01 00:00:00.5               | more than 0 digits
            TIMESTAMP      | 2024-01-01 00:00:00.12345678        | more than 7 digits
            REAL_VECTOR(2) | [1,2,3]                             | has 3 elements
            """)
    void refusesWhatTheDriverWouldCut(String type, String text, String reason) {
        assertThatThrownBy(() -> convert(type, text))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(reason);
    }

    @Test
    void zerosAtTheEndAreNotDigitsOfAFloatingDecimal() throws BadValue {
        assertThat(convert("DECIMAL", "1" + "0".repeat(40))).isEqualTo(new BigDecimal("1E+40"));
        assertThat(convert("DECIMAL", "1.50")).isEqualTo(new BigDecimal("1.50"));
    }

    @Test
    void onlyOurOwnDeclarationsAreRead() {
        assertThat(HanaDialect.INSTANCE.types().parse("decimal(21, 7)").orElseThrow())
                .hasToString("DECIMAL(21,7)");
        assertThat(HanaDialect.INSTANCE.types().parse("INTEGER); DROP TABLE T")).isEmpty();
    }
}
