package datax.connectors.postgresql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresErrorsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"Failing row contains (1, a)=(b).", "Fehlgeschlagene Zeile enthält (1, a).", "失敗した行は(1, a)を含みます"
            })
    void aDetailWithAWholeRowIsOmitted(String detail) {
        assertThat(PostgresErrors.withDetail("message", detail)).isEqualTo("message");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Key (lower(email))=(a) already exists.",
                "Partition key of the failing row contains (id) = (5).",
                "Token \"(\" is invalid."
            })
    void anotherDetailIsKept(String detail) {
        assertThat(PostgresErrors.withDetail("message", detail)).endsWith(detail);
    }
}
