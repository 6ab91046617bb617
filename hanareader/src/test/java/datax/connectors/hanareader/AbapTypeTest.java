package datax.connectors.hanareader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Values;
import java.math.BigDecimal;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AbapTypeTest {
    /** What is in single quotes is stored as text, and all else as a number. */
    private static Object stored(String literal) {
        return literal.startsWith("'") ? literal.replace("'", "") : new BigDecimal(literal);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TIMS      | '000000'    | 00:00:00
            TIMS      | 93000       | 09:30:00
            TIMS      | 0           | 00:00:00
            TIMS      | 240000      | 24:00:00
            DATS      | 20240331    | 2024-03-31
            DATS      | 20240331.00 | 2024-03-31
            DATS      | 10101       | 0001-01-01
            DATS      | '99991231'  | 9999-12-31
            TIMESTAMP | 10101000000 | 0001-01-01 00:00:00
            """)
    void readsTextAndNumbers(AbapType type, String literal, String expected) throws BadValue {
        assertThat(Values.text(type.convert(stored(literal), true))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            value = {"TIMS, '      '", "TIMS, ''", "DATS, '00000000'", "DATS, 0", "TIMESTAMP, 0.0000000"})
    void anInitialValueIsNullAndSoNoPartOfAKey(AbapType type, String literal) throws BadValue {
        assertThat(Values.isNull(type.convert(stored(literal), false))).isTrue();
        assertThatThrownBy(() -> type.convert(stored(literal), true)).hasMessageContaining("part of a key");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            value = {
                "TIMS, '93000'",
                "TIMS, -1",
                "TIMS, 96000",
                "TIMS, 1.5",
                "TIMS, 1000000",
                "DATS, 240331",
                "DATS, '20240230'"
            })
    void allElseIsRefusedAsItIsStored(AbapType type, String literal) {
        assertThatThrownBy(() -> type.convert(stored(literal), false))
                .hasMessageStartingWith('"' + literal.replace("'", "") + "\" is not an ABAP");
    }
}
