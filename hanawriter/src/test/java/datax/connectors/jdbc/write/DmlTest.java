package datax.connectors.jdbc.write;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.hana.HanaDialect;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.row.type.Schema;
import datax.connectors.spi.SourceInfo;
import datax.connectors.testing.harness.Rows;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;

class DmlTest {
    private static final Table TABLE = Tables.table("K INTEGER", "A DATE", "B BLOB");
    private static final WriteDialect WRITES = HanaDialect.INSTANCE.writes();
    private static final Dml DML = new Dml(Tables.NAME, TABLE.columns(), TABLE.primaryKey());

    /** The statement without its quotes, and the values that it binds. */
    private static String shown(RowStatement statement) {
        return statement.sql.replace("\"", "") + " " + Arrays.toString(statement.values);
    }

    @Test
    void eachStatementBindsItsValuesInItsOwnOrder() {
        assertThat(shown(DML.insert())).isEqualTo("INSERT INTO S.T (K, A, B) VALUES (?, ?, ?) [0, 1, 2]");
        assertThat(shown(WRITES.upsert(DML)))
                .isEqualTo("UPSERT S.T (K, A, B) VALUES (?, ?, ?) WITH PRIMARY KEY [0, 1, 2]");
        assertThat(shown(DML.delete())).isEqualTo("DELETE FROM S.T WHERE K = ? [0]");
        assertThat(shown(DML.update(BitSet.valueOf(new long[] {0b010}))))
                .isEqualTo("UPDATE S.T SET B = ? WHERE K = ? [2, 0]");
        assertThat(shown(DML.update(BitSet.valueOf(new long[] {0b110}))))
                .isEqualTo("UPDATE S.T SET K = K WHERE K = ? [0]");
    }

    @Test
    void aMergeHasNoAliasForItsTargetAndSetsNoKey() {
        assertThat(WRITES.mergeFrom(DML, "Q", List.of())
                        .get(0)
                        .replace("\"", "")
                        .replace("DATAX$SOURCE", "N"))
                .isEqualTo("MERGE INTO S.T USING (Q) N ON S.T.K = N.K WHEN MATCHED THEN UPDATE SET A = N.A, B = N.B"
                        + " WHEN NOT MATCHED THEN INSERT (K, A, B) VALUES (N.K, N.A, N.B)");
    }

    @Test
    void aNewTableHoldsEachOfTheReadersTypes() {
        Schema columns = Rows.schema(
                        "id long",
                        "a\"b string(6000)",
                        "n decimal(40,2)",
                        "m decimal(9,2)",
                        "f float",
                        "at timestamptz",
                        "x bytes(4)")
                .withKey(List.of(0));

        Table table = NewTable.forRows(Tables.NAME, SourceInfo.of(columns), Tables.config("'createTable': true"));
        assertThat(Dml.listOf(
                        table.columns(),
                        column -> column.quoted() + " " + column.type() + (column.isNullable() ? "" : " NOT NULL")))
                .isEqualTo("\"ID\" BIGINT NOT NULL, \"a\"\"b\" NCLOB, \"N\" DECIMAL, \"M\" DECIMAL(9,2),"
                        + " \"F\" REAL, \"AT\" TIMESTAMP, \"X\" VARBINARY(4)");
        assertThat(table.primaryKey()).map(TableColumn::name).containsExactly("ID");
    }
}
