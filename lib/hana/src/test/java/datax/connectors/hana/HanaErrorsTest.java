package datax.connectors.hana;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.jdbc.connection.SqlError;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HanaErrorsTest {
    @ParameterizedTest
    @CsvSource({
        "1888, '', CONNECTION",
        "1890, '', CONNECTION",
        "1896, '', CONNECTION",
        "1038, '', CONNECTION",
        "1889, '', OTHER",
        "663, GBA503: Service is unavailable, CONNECTION",
        "663, not allowed, LOGIN",
        "142, '', CONTENTION",
        "145, '', CONTENTION",
        "155, '', DATA"
    })
    void errorsAreClassedByWhatCanBeDoneAboutThem(int code, String text, SqlError kind) {
        assertThat(HanaDialect.INSTANCE.errors().kindOf(new SQLException(text, "HY000", code)))
                .isEqualTo(kind);
    }

    @Test
    void connectionErrorsNameTheDriversVersion() {
        assertThat(HanaDialect.INSTANCE.errors().explain("read", new SQLException("lost", "08006", -708)))
                .hasMessageContainingAll("was lost", "version 2.28.8.");
        assertThat(HanaDialect.INSTANCE.errors().explain("read", new SQLException("starting", "HY000", 1891)))
                .hasMessageContainingAll("again later", "version 2.28.8.");
    }
}
