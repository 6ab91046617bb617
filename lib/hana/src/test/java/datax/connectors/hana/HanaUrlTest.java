package datax.connectors.hana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HanaUrlTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jdbc:sap://hana:30015                                         | hana:30015
            JDBC:SAP://hana:30015/                                        | hana:30015
            jdbc:sap://a:30013;b:30013/?DATABASENAME=PRD&password=hunter2 | a:30013;b:30013/PRD
            jdbc:sap://hana:30015?reconnect=FALSE                         | hana:30015
            """)
    void showsOnlyTheHostsAndTheTenant(String url, String shown) {
        assertThat(HanaUrl.parse(url)).hasToString(shown);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hana:30015                                           | is not of the form
            jdbc:sap://user:hunter2@hana:30015                   | is not of the form
            jdbc:sap://hana:30013/PRD                            | has a path
            jdbc:sap://hana:30015/?encrypt=true;password=hunter2 | Join properties with &
            jdbc:sap://hana:30015/?RECONNECT=true                | sets reconnect
            jdbc:sap://hana:30015/?emptyTimestampIsNull=1        | sets emptyTimestampIsNull
            """)
    void refusesWhatTheDriverWouldMisreadOrHide(String url, String cause) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> HanaUrl.parse(url))
                .withMessageContaining(cause)
                .withMessageNotContaining("hunter2");
    }
}
