package datax.connectors.hana;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            value = {
                "id, ID",
                "`\"id\"`, id",
                "MIXED, miXed",
                "`\"MIXED\"`,",
                "twice,",
                "Twice, Twice",
                "/bic/z, /BIC/Z",
                "nope,"
            })
    void aColumnIsFoundAsSqlReadsItOrElseByTheOnlyLikeName(String typed, String found) {
        List<TableColumn> columns = Stream.of("ID", "id", "miXed", "Twice", "twicE", "/BIC/Z")
                .map(name -> TableColumn.of(name, HanaType.of("NVARCHAR", 0, null), true))
                .toList();
        Table table = new Table(new TableName(HanaDialect.INSTANCE, "S", "T"), Table.Kind.TABLE, columns, List.of());

        assertThat(table.find(typed).map(TableColumn::name)).isEqualTo(Optional.ofNullable(found));
    }
}
