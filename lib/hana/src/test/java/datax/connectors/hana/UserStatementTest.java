package datax.connectors.hana;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.jdbc.connection.UserStatement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserStatementTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            TRUNCATE TABLE "it's"                         | TRUNCATE TABLE "it's"
            ALTER USER U password Se!cret9 NO FORCE       | ALTER USER U password ***
            CONNECT U PASSWORD/**/"a b"                   | CONNECT U PASSWORD ***
            CREATE USER U IDENTIFIED BY x                 | CREATE USER U IDENTIFIED ***
            SET 'DB_PWD' = "hunter2"                      | SET '***' ***
            CALL P('it''s hunter2', N'--', 1)             | CALL P('***', N'***', 1)
            CALL P(1) /* it's hunter2 */ -- or hunter3    | CALL P(1)
            SET 'KEY' = 'never closed                     | SET '***' = '***'
            """)
    void showsNoLiteralCommentOrPassword(String sql, String shown) {
        assertThat(new UserStatement(HanaDialect.INSTANCE, "preSql", sql)).hasToString(shown);
    }

    @Test
    void takesAVeryLongLiteral() {
        assertThat(new UserStatement(HanaDialect.INSTANCE, "preSql", "CALL P('" + "a''".repeat(100_000) + "')"))
                .hasToString("CALL P('***')");
    }
}
