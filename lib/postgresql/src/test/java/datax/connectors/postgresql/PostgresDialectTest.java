package datax.connectors.postgresql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.UserStatement;
import datax.connectors.jdbc.type.ColumnType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PostgresDialectTest {
    private static final Dialect DIALECT = PostgresDialect.INSTANCE;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CHARACTER  VARYING (9)        | varchar(9)       | string(9)
            timestamp(3) with time zone   | timestamptz(3)   | timestamptz(3)
            decimal(5, 2)                 | numeric(5,2)     | decimal(5,2)
            numeric(2,-3)                 | numeric(2,-3)    | decimal
            int4[][]                      | integer[]        | string
            tstzrange                     | tstzrange        | string
            citext                        | text             | string
            """)
    void aDeclarationIsReadAndWrittenInOneForm(String given, String written, String type) {
        ColumnType parsed = DIALECT.types().parse(given).orElseThrow();

        assertThat(parsed).hasToString(written);
        assertThat(parsed.fieldType()).hasToString(type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"money", "int); DROP TABLE t", "text default now", "", "mood"})
    void noOtherTextBecomesSql(String declaration) {
        assertThat(DIALECT.types().parse(declaration)).isEmpty();
    }

    @Test
    void onlyAQuestionMarkInCodeIsEscaped() {
        assertThat(DIALECT.reads().escaped("a ? '?' || E'\\'?' || $x$?$$?$x$ || \"?\" ?? /* ? */ -- ?"))
                .isEqualTo("a ?? '?' || E'\\'?' || $x$?$$?$x$ || \"?\" ?? /* ? */ -- ?");
    }

    @Test
    void aStatementShowsNoLiteralOfAnyKind() {
        assertThat(new UserStatement(DIALECT, "preSql", "CALL p(E'a\\'hunter2', $$hunter3$$)"))
                .hasToString("CALL p('***', '***')");
    }

    @Test
    void aUrlShowsNoSecret() {
        assertThat(PostgresUrl.parse("jdbc:postgresql://h:1,g:2/db?password=a%26b"))
                .hasToString("h:1,g:2/db");
        assertThat(PostgresUrl.parse("jdbc:postgresql:db?password=a%26b").property("password"))
                .contains("a&b");
        assertThat(PostgresUrl.parse("jdbc:postgresql:db?ssl&password").property("ssl"))
                .contains("true");
        assertThatThrownBy(() -> PostgresUrl.parse("jdbc:postgresql://user:hunter2@h/db"))
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> PostgresUrl.parse("jdbc:postgresql://h/db?password=hunter2%"))
                .hasMessageContaining("%25")
                .hasNoCause();
    }
}
