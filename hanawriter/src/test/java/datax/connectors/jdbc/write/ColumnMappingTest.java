package datax.connectors.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.jdbc.catalog.Table;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Rows;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnMappingTest {
    private static final Table TABLE = Tables.table("ID INTEGER", "NAME NVARCHAR(9)", "Note NCLOB");

    private static ColumnMapping map(SourceInfo source, String options) {
        return new ColumnMapping(TABLE, Tables.config(options).columns, source);
    }

    @Test
    void theReadersNamesPickTheColumnsInAnyLetterCase() {
        ColumnMapping mapping = map(SourceInfo.of(Rows.schema("note", "id")), "");

        assertThat(mapping.names()).containsExactly("Note", "ID");
        assertThat(mapping.positions).containsExactly(0, 1);
    }

    @Test
    void withoutNamesThatMatchAStockReaderGoesByPosition() {
        SourceInfo stock = SourceInfo.of(Rows.schema("a", "b", "c")).with(SourceInfo.Trait.STOCK, true);

        assertThat(map(stock, "").names()).containsExactly("ID", "NAME", "Note");
        assertThat(map(SourceInfo.ofWidth(2), "'column': ['name', 'id']").names())
                .containsExactly("NAME", "ID");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            id city | ``                       | has no column city
            id ID   | ``                       | would be written twice
            a b     | 'column': ['ID']         | gives 2 columns
            a b     | 'column': ['ID', 'NAEM'] | You may mean "NAME"
            name id | 'column': ['ID', 'NAME'] | ID would get those of name
            """)
    void refusesWhatWouldPutAValueInTheWrongPlace(String reader, String options, String reason) {
        assertThatThrownBy(() -> map(SourceInfo.of(Rows.schema(reader.split(" "))), options))
                .hasMessageContaining(reason);
    }
}
