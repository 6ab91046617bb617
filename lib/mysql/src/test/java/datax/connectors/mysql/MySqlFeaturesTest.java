package datax.connectors.mysql;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.FetchSize;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MySqlFeaturesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "auto_increment, INVISIBLE",
                "DEFAULT_GENERATED on update CURRENT_TIMESTAMP(6) INVISIBLE",
                "on update current_timestamp()",
                "VIRTUAL GENERATED"
            })
    void knownColumnAttributesAreAccepted(String extra) {
        assertThat(MySqlFeatures.findInColumn("c", extra)).isEmpty();
    }

    @Test
    void unknownColumnAttributeIsReportedByName() {
        assertThat(MySqlFeatures.findInColumn("c", "INVISIBLE MASKING POLICY"))
                .extracting(feature -> feature.name)
                .containsExactly("MASKING POLICY");
    }

    @Test
    void driverBuffersOneRowWhereValuesMayBeLarge() {
        List<TableColumn> columns = List.of(TableColumn.of("c", MySqlTypes.ofCatalog("longblob", null), true));

        assertThat(FetchSize.forColumns(columns, 1 << 20, true).rows()).isEqualTo(1);
    }
}
