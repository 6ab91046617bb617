package datax.connectors.hana;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HanaFeaturesTest {
    @ParameterizedTest
    @CsvSource({"COLUMN, FALSE, ''", "VIRTUAL, FALSE, ''", "ROW, TRUE, TEMPORARY", "COLLECTION, FALSE, COLLECTION"})
    void tableTypeOutsideTheAllowListIsReported(String tableType, String isTemporary, String expected) {
        assertThat(HanaFeatures.findInProperties(Map.of("TABLE_TYPE", tableType, "IS_TEMPORARY", isTemporary)).stream()
                        .map(feature -> feature.name)
                        .findFirst()
                        .orElse(""))
                .isEqualTo(expected);
    }
}
