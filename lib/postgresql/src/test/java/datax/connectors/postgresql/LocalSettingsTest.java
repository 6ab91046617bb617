package datax.connectors.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LocalSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            set a = 'x;y'; SELECT 1                               | SET LOCAL a = 'x;y'; SELECT 1       | SET LOCAL a = 'x;y'
            /* c */ SET  SESSION TIME ZONE 'UTC';                 | SET LOCAL TIME ZONE 'UTC'           | SET LOCAL TIME ZONE 'UTC'
            SET SESSION AUTHORIZATION u                           | SET LOCAL SESSION AUTHORIZATION u   | SET LOCAL SESSION AUTHORIZATION u
            SET SESSION CHARACTERISTICS AS TRANSACTION READ ONLY  | ``                                  | SET LOCAL TRANSACTION READ ONLY
            SET default_transaction_read_only = on                | ``                                  | SET LOCAL transaction_read_only = on
            SET LOCAL a = 1                                       | SET LOCAL a = 1                     | ``
            SET TRANSACTION READ ONLY                             | SET TRANSACTION READ ONLY           | ``
            SET CONSTRAINTS ALL DEFERRED                          | SET CONSTRAINTS ALL DEFERRED        | ``
            UPDATE t SET a = 1                                    | UPDATE t SET a = 1                  | ``
            """)
    void onlySessionSettingsAreRewrittenAndRepeated(String sql, String executed, String repeated) {
        LocalSettings settings = new LocalSettings();

        assertThat(settings.localize(sql)).isEqualTo(executed);
        assertThat(settings.toSql()).isEqualTo(repeated);
    }
}
