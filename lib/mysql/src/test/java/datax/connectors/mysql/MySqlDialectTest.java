package datax.connectors.mysql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.connection.UserStatement;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MySqlDialectTest {
    private static final Dialect DIALECT = MySqlDialect.INSTANCE;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            smallint unsigned     | int
            int(11) unsigned      | long
            bigint unsigned       | decimal(20,0)
            bit(15)               | short
            bit(16)               | int
            enum('a','it''s')     | string(4)
            set('a','bc')         | string(5)
            mediumtext            | string(16777215)
            timestamp(3)          | timestamptz(3)
            """)
    void aTypeHoldsAllOfItsValues(String declaration, String type) {
        assertThat(DIALECT.types().parse(declaration).orElseThrow().fieldType()).hasToString(type);
    }

    @ParameterizedTest
    @ValueSource(strings = {"point", "varchar", "enum", "int('a')", "enum('a\\'), x int -- ')", "int); DROP TABLE t"})
    void noOtherTextBecomesSql(String declaration) {
        assertThat(DIALECT.types().parse(declaration)).isEmpty();
    }

    @Test
    void jsonTakesOnlyTheNumbersThatMySqlKeeps() throws BadValue {
        Mapping<?> json = DIALECT.types().parse("json").orElseThrow().mapping(JobZone.UTC);

        assertThat(json.convert("[18446744073709551615, 0.1]")).isEqualTo("[18446744073709551615, 0.1]");
        assertThatThrownBy(() -> json.convert("{\"a\": [0.12345678901234567890]}"))
                .hasMessageContaining("would round");
        assertThatThrownBy(() -> json.convert("18446744073709551617")).hasMessageContaining("would round");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            mysql,   '',                                        PREFERRED
            mysql,   useSSL=false,                              disable
            mysql,   useSSL=true,                               verify-ca
            mysql,   useSSL=true&verifyServerCertificate=false, trust
            mysql,   sslMode=VERIFY_IDENTITY&useSSL=false,      VERIFY_IDENTITY
            mariadb, '',                                        PREFERRED
            mariadb, requireSSL=true,                           trust
            mariadb, useSsl=0,                                  disable
            mariadb, useSsl=true,                               verify-full
            """)
    void eachKindOfUrlKeepsItsMeaningForTls(String scheme, String query, String mode) {
        assertThat(((MySqlUrl) MySqlUrl.parse("jdbc:" + scheme + "://h/db?" + query)).sslMode())
                .isEqualTo(mode);
    }

    @Test
    void aStatementShowsNoLiteralOrCommentOfAnyKind() {
        assertThat(new UserStatement(DIALECT, "preSql", "CALL `p`('a\\'hunter2', \"hunter3\") # hunter4"))
                .hasToString("CALL `p`('***', '***')");
    }
}
