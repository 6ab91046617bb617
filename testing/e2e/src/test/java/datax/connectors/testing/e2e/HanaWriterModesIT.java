package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.services.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HanaWriterModesIT extends HanaWriterEndToEnd {
    private static final String GENERATING =
            "(N INT GENERATED ALWAYS AS IDENTITY, A INT, TWICE INT GENERATED ALWAYS AS A * 2,"
                    + " \"/BIC/b\" NVARCHAR(5), C INT DEFAULT 7)";

    @Test
    void tasksThatMergeTheSameNewKeysAddEachOnce() throws IOException {
        createTarget("(ID INT, V INT)");
        for (int file = 0; file < 4; file++) {
            Files.write(folder.resolve("same-" + file + ".csv"), numbers(300));
        }

        succeed(loadFiles("csvreader", folder.resolve("same-*.csv"))
                .writer("writeMode: 'upsert', column: ['ID'], keyColumns: ['ID'], batchSize: 100")
                .channels(4));

        assertThat(rowsOf("(SELECT ID FROM " + target + ")")).isEqualTo(numbers(300));
    }

    @Test
    void aBatchThatWouldFillTheHeapIsSentSooner() throws IOException {
        String table = HANA.name("TABLE");
        LongSupplier committed = standIn().createSinkTable(table);
        List<String> rows = numbers(100_000).stream()
                .map(id -> id + ",a,b,c,1,1.5,2.5,true,2024-01-02,2024-01-02 03:04:05")
                .toList();
        Job job = into(load(rows).reader("skipHeader: false"), table)
                .writer("batchSize: 1000000, batchByteSize: 1000000000");

        host.start(job.save(), launch().withJvmOptions(List.of("-Xms64m", "-Xmx64m", "-XX:TieredStopAtLevel=1")))
                .await()
                .requireSuccess();

        assertThat(committed.getAsLong()).isEqualTo(rows.size());
    }

    @Test
    void aPublicSynonymDoesNotStandInANewTablesWay() throws IOException {
        String other = table("(ID INT)", "1");
        String name = HANA.name("PUBLIC SYNONYM");
        HANA.execute("CREATE PUBLIC SYNONYM " + name + " FOR " + other);

        succeed(into(load("ID", "2"), name).writer("createTable: true, column: [{name: 'ID', type: 'INT'}]"));

        assertThat(rowsOf(name)).containsExactly("2");
        assertThat(rowsOf(other)).containsExactly("1");
        HANA.execute("DROP TABLE " + name);
    }

    @Test
    void anEntryOfSeveralColumnsDoesNotShiftTheKey() throws IOException {
        String source = table("(ID INT PRIMARY KEY, NAME NVARCHAR(9), CITY NVARCHAR(9))", "1, 'a', 'x'", "2, 'b', 'x'");

        succeed(copy(source)
                .reader("column: ['NAME, UPPER(CITY) AS CITY', 'ID']")
                .writer("createTable: true"));

        assertThat(rows()).containsExactly("a,X,1", "b,X,2");
    }

    @Test
    void createsFloatAsHanaDoesAndOnlyInASchemaThatExists() throws IOException {
        Job job = load("x", "0.123456789012").writer("createTable: true, column: [{name: 'X', type: 'FLOAT'}]");
        assertFails(into(job, "NO_SUCH_SCHEMA.T").setting("dryRun: true")).contains("no schema NO_SUCH_SCHEMA");

        succeed(job);
        assertThat(rows()).containsExactly("0.123456789012");
    }

    @Test
    void aWrongNumberOfNamelessColumnsIsFoundBeforePreSql() throws IOException {
        createTarget("(ID INT, V INT)", "1, 1");
        Job job = loadFiles("txtfilereader", Files.writeString(folder.resolve("rows.txt"), "2,2\n"))
                .reader(columnTypes("long"));

        assertFails(job.writer("preSql: 'TRUNCATE TABLE @table'")).contains("the reader gives 1 columns");
        assertThat(rows()).containsExactly("1,1");
    }

    @Test
    void matchesByNameAndLeavesOutGeneratedColumns() throws IOException {
        createTarget(GENERATING);
        succeed(load("/BIC/b,twice,a", "x,99,4"));
        assertThat(rows()).containsExactly("1,4,8,x,7");
    }

    @Test
    void matchesByPositionWhereColumnsAreListedOrHaveNoNames() throws IOException {
        createTarget(GENERATING);
        succeed(load("X,Y", "1,2").writer("column: ['c', 'a']"));
        succeed(load("3,x,5").reader("skipHeader: false"));
        assertThat(rows()).containsExactly("1,2,4,null,1", "2,3,6,x,5");
    }

    @ParameterizedTest
    @ValueSource(strings = {"at-least-once", "atomic"})
    void anUpsertKeepsUnlistedColumnsAndEndsWithAKeysLastRow(String delivery) throws IOException {
        createTarget("(ID INT PRIMARY KEY, V NCLOB, KEPT INT DEFAULT 7)", "1, 'old', 1", "9, 'old', 9");
        succeed(load("ID,V", "1,a", "2,b", "1,c", "3,d", "2,e", "3,f")
                .writer("writeMode: 'update', batchSize: 4, delivery: '" + delivery + "'"));
        assertThat(rows()).containsExactly("1,c,1", "2,e,7", "3,f,7", "9,old,9");
    }

    @ParameterizedTest
    @ValueSource(strings = {"delivery: 'atomic'", "keyColumns: ['B', 'A']"})
    void anUpsertWorksWhereEveryColumnIsPartOfTheKey(String parameters) throws IOException {
        createTarget("(A INT, B INT, PRIMARY KEY (A, B))", "1, 1");
        succeed(load("A,B", "1,1", "2,1", "2,1").writer("writeMode: 'replace', " + parameters));
        assertThat(rows()).containsExactly("1,1", "2,1");
    }

    @Test
    void anUpsertGoesByKeyColumnsInATableWithNoKey() throws IOException {
        createTarget("(A INT, B DECIMAL(3,1))", "1, 1");
        succeed(load("A,B", "1,1.0", "2,2", "2,2.0").writer("writeMode: 'upsert', keyColumns: ['b', 'a']"));
        assertThat(rows()).containsExactly("1,1.0", "2,2.0");
    }

    @Test
    void anOverwriteKeepsViewsAndNeedsLeaveToEmptyTheTable() throws IOException {
        createTarget("(ID INT PRIMARY KEY)", "1", "2");
        HANA.execute("CREATE VIEW " + schema + ".V AS SELECT ID FROM " + target);
        String elsewhere = HANA.name("SCHEMA");
        HANA.execute("CREATE SCHEMA " + elsewhere);
        String overwrite = "writeMode: 'overwrite', stagingSchema: '" + elsewhere + "'";

        assertThat(succeed(load("ID", "2", "3").writer(overwrite)).output())
                .contains("staging table in schema " + elsewhere);
        assertThat(rowsOf(schema + ".V")).containsExactly("2", "3");

        assertFails(load("ID").writer(overwrite)).contains("no rows", "allowEmpty");
        assertThat(rows()).containsExactly("2", "3");

        succeed(load("ID").writer(overwrite + ", allowEmpty: true"));
        assertThat(rows()).isEmpty();
    }

    @Test
    void severalTablesTakeOneTaskEachAndTheirOwnStatements() throws IOException {
        for (String name : List.of(".T0", ".T1", ".T0_OLD", ".T1_OLD")) {
            HANA.execute(
                    "CREATE COLUMN TABLE " + schema + name + " (ID INT)",
                    "INSERT INTO " + schema + name + " VALUES (0)");
        }
        succeed(into(loadFiles("csvreader", dealToFiles(numbers(4), 2)), target + "[0-1]")
                .writer("preSql: ['insert into @table_old select * from @table', 'truncate table @table;']")
                .writer("postSql: ['update @table set id = id * 10']"));

        assertThat(List.of(rowsOf(target + "0"), rowsOf(target + "1")))
                .containsExactlyInAnyOrder(List.of("10", "20"), List.of("30", "40"));
        assertThat(rowsOf(target + "1_OLD")).containsExactly("0", "0");
    }

    @Test
    void eachOfManyTablesGetsItsOwnSmallFile() throws IOException {
        IntStream.range(0, 8).forEach(i -> HANA.execute("CREATE COLUMN TABLE " + target + i + " (ID INT)"));

        succeed(into(loadFiles("csvreader", dealToFiles(numbers(8), 8)), target + "[0-7]")
                .channels(1));

        assertThat(IntStream.range(0, 8).mapToObj(i -> rowsOf(target + i).size()))
                .containsOnly(1);
    }

    @Test
    void anOverwriteOfATableThatIsNamedTwiceKeepsBothTasksRows() throws IOException {
        succeed(into(loadFiles("csvreader", dealToFiles(numbers(4), 2)), target, target)
                .writer("writeMode: 'overwrite', createTable: true, column: [{name: 'id', type: 'int'}]"));
        assertThat(rows()).isEqualTo(numbers(4));
    }

    @Test
    void severalTablesArePublishedTogetherOrNotAtAll() throws IOException {
        createTarget("(ID INT)", "0");
        String strict = table("(ID INT CHECK (ID < 1))", "0");

        assertFails(into(loadFiles("csvreader", dealToFiles(numbers(4), 2)), target, strict)
                        .writer("writeMode: 'overwrite', stagingSchema: '" + schema + "'"))
                .contains("all tables are unchanged");

        assertThat(rows()).isEqualTo(rowsOf(strict)).containsExactly("0");
        assertThat(stagingTables()).isEmpty();
    }

    @Test
    void createsTheTableOfAnEmptySource() throws IOException {
        String source =
                table("(\"a\" INT, B NVARCHAR(2000) NOT NULL, C DECIMAL(21,7), D SECONDDATE, PRIMARY KEY (D, \"a\"))");
        succeed(copy(source).writer("createTable: true"));
        assertThat(columns())
                .containsExactly("1,a,INTEGER,FALSE", "2,B,NVARCHAR,FALSE", "3,C,DECIMAL,TRUE", "4,D,SECONDDATE,FALSE");
        assertThat(catalog("POSITION, LENGTH", "TABLE_COLUMNS")).contains("2,2000", "3,21");
        assertThat(catalog("POSITION, COLUMN_NAME, IS_PRIMARY_KEY", "CONSTRAINTS"))
                .containsExactly("1,D,TRUE", "2,a,TRUE");
    }

    @Test
    void createsTheTableFromNamesAndTypes() throws IOException {
        succeed(load("x,y,z", "1,2.5,é")
                .writer("createTable: true, keyColumns: ['id'], column: [{name: 'id', type: 'long'},"
                        + " {name: 'amount', type: 'decimal(15, 2)'}, {name: 'note', type: 'NCLOB'}]"));
        assertThat(columns()).containsExactly("1,ID,BIGINT,FALSE", "2,AMOUNT,DECIMAL,TRUE", "3,NOTE,NCLOB,TRUE");
        assertThat(rows()).containsExactly("1,2.50,é");
    }

    @Test
    void aDryRunChecksAndChangesNothing() throws IOException {
        Job job = copy(table("(ID INT)", "1")).setting("dryRun: true");
        assertFails(job).contains("there is no table");
        succeed(job.writer("createTable: true, writeMode: 'overwrite'"));
        assertThat(HANA.query("SELECT * FROM SYS.TABLES WHERE SCHEMA_NAME = '" + schema + "'"))
                .isEmpty();
    }

    private List<String> columns() {
        return catalog("POSITION, COLUMN_NAME, DATA_TYPE_NAME, IS_NULLABLE", "TABLE_COLUMNS");
    }

    private List<String> catalog(String facts, String view) {
        return rowsOf("(SELECT %s FROM SYS.%s WHERE SCHEMA_NAME = '%s')".formatted(facts, view, schema));
    }
}
