package datax.connectors.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.jdbc.connection.SqlError;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MySqlSessionTest {
    @Test
    void onlyKnownModesStay() {
        String modes = "ANSI_QUOTES,A_FUTURE_MODE,EMPTY_STRING_IS_NULL,NO_ZERO_DATE,TRADITIONAL";
        String required = "NO_AUTO_VALUE_ON_ZERO,NO_ENGINE_SUBSTITUTION,";

        assertThat(MySqlSettings.selectModes(modes, false)).isEqualTo("ANSI_QUOTES," + required + "STRICT_ALL_TABLES");
        assertThat(MySqlSettings.selectModes(modes, true))
                .isEqualTo("ANSI_QUOTES," + required + "NO_ZERO_DATE,STRICT_ALL_TABLES,TRADITIONAL");
    }

    @ParameterizedTest
    @ValueSource(ints = {8002, 8005, 8022, 8028, 9007})
    void aConflictInTiDbIsRetried(int code) {
        assertThat(MySqlDialect.INSTANCE.errors().kindOf(new SQLException("Write conflict", "HY000", code)))
                .isEqualTo(SqlError.CONTENTION);
    }

    @Test
    void aMissingPublicKeyNamesBothFixes() {
        SQLException error = new SQLException(
                "RSA public key is not available client side (option serverRsaPublicKeyFile not set)", "S1009");

        assertThat(MySqlDialect.INSTANCE.errors().explain("log in", error))
                .hasMessageContainingAll("allowPublicKeyRetrieval", "TLS");
    }
}
