package datax.connectors.row.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Numbers with as many digits as PostgreSQL's numeric holds. */
class LargeNumbersTest {
    @ParameterizedTest
    @CsvSource({"1, 300", "-1024, 255", "7, 256", "125, 257", "0, 300", "120, 0"})
    void stripsTheSameZerosAsTheJdk(String digits, int zeroCount) {
        BigDecimal number = Numbers.parseDecimal(digits + "0".repeat(zeroCount) + ".000");

        assertThat(Numbers.stripTrailingZeros(number)).isEqualTo(number.stripTrailingZeros());
    }

    @Test
    @Timeout(3)
    void stripsManyZerosQuickly() {
        assertThat(Numbers.stripTrailingZeros(Numbers.parseDecimal("1" + "0".repeat(130_000))))
                .isEqualTo(new BigDecimal("1E+130000"));
    }
}
