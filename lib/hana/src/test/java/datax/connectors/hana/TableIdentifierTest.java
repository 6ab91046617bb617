package datax.connectors.hana;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.jdbc.catalog.TableIdentifier;
import datax.connectors.jdbc.catalog.TableName;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableIdentifierTest {
    private static List<String> readings(String typed) {
        return TableIdentifier.expand(typed).stream()
                .flatMap(table -> table.readings(HanaDialect.INSTANCE, "S").stream())
                .map(TableName::toString)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            orders               | "S"."ORDERS"
            `orders`             | "S"."ORDERS"
            sales . orders       | "SALES"."ORDERS"
            "_SYS_BIC"."a.b/CV"  | "_SYS_BIC"."a.b/CV"
            _SYS_BIC.a.b/CV      | "_SYS_BIC"."a.b/CV"
            "a.b,c"              | "S"."a.b,c"
            SAP./BIC/AZ          | "SAP"."/BIC/AZ"
            "x""; DROP TABLE y"  | "S"."x""; DROP TABLE y"
            """)
    void theLikeliestReadingComesFirst(String typed, String expected) {
        assertThat(readings(typed)).first().isEqualTo(expected);
    }

    @Test
    void aBareDotMayBelongToTheName() {
        assertThat(readings("pkg.sub::T")).contains("\"S\".\"pkg.sub::T\"");
    }

    @Test
    void rangesAndListsExpand() {
        assertThat(readings("T[08-10], U"))
                .containsExactly("\"S\".\"T08\"", "\"S\".\"T09\"", "\"S\".\"T10\"", "\"S\".\"U\"");
        assertThatThrownBy(() -> readings("T[0-99999]")).hasMessageContaining("more than 10000");
    }

    @Property(seed = "3", tries = 3000)
    void anyTextIsRefusedOrBecomesTwoQuotedNames(@ForAll("nearlyNames") String typed) {
        try {
            assertThat(readings(typed))
                    .isNotEmpty()
                    .allMatch(sql -> sql.matches("(?s)\"([^\"]|\"\")+\"\\.\"([^\"]|\"\")+\""));
        } catch (IllegalArgumentException e) {
            assertThat(e).hasMessageStartingWith("is not a table's name");
        }
    }

    @Property(seed = "4", tries = 500)
    void everyQuotedNameComesBack(@ForAll("nearlyNames") String name) {
        TableName table = new TableName(HanaDialect.INSTANCE, name, name);
        assertThat(readings(table.toString())).containsExactly(table.toString());
    }

    @Provide
    Arbitrary<String> nearlyNames() {
        return Arbitraries.of(
                        "a", "B", "\"", "\"\"", ".", ",", "`", "/", "[", "-", "]", "1", "[1-2]", "[09-11]", "[2-1]",
                        " ", ";", "\n")
                .list()
                .ofMinSize(1)
                .ofMaxSize(8)
                .map(pieces -> String.join("", pieces));
    }
}
