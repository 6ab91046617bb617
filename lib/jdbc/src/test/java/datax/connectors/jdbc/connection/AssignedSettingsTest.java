package datax.connectors.jdbc.connection;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.jdbc.Syntax;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AssignedSettingsTest {
    private static final Syntax SYNTAX = new Syntax('"', Syntax.NameCase.LOWER, Syntax.STANDARD_STRING, "", "--");

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SET row_security = on                                      | row_security          | true
            set session "row_security" to on                           | row_security          | true
            SET a = 1; SET LOCAL ROW_SECURITY TO on                    | row_security          | true
            SELECT pg_catalog.set_config('row_security', 'on', false)  | row_security          | true
            SET a = f(1, 2), @@session.sql_mode := ''                  | sql_mode              | true
            SET NAMES utf8mb4, @@sql_mode = ''                         | sql_mode              | true
            SET SESSION TRANSACTION ISOLATION LEVEL READ UNCOMMITTED   | transaction_isolation | true
            SET application_name = 'row_security audit'                | row_security          | false
            SET search_path = a, row_security                          | row_security          | false
            SET app.row_security = on                                  | row_security          | false
            SELECT set_config('application_name', 'row_security', true)| row_security          | false
            UPDATE t SET row_security = 1                              | row_security          | false
            SET @sql_mode = @@sql_mode                                 | sql_mode              | false
            SET GLOBAL sql_mode = ''                                   | sql_mode              | false
            """)
    void onlyTheAssignedNameCounts(String sql, String setting, boolean expected) {
        AssignedSettings assigned = new AssignedSettings();

        assigned.addStatements(SYNTAX.tokens(sql));

        assertThat(assigned.contains(setting)).isEqualTo(expected);
    }
}
