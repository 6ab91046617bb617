package datax.connectors.testing.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import datax.connectors.testing.hana.fault.StatementLog;
import datax.connectors.testing.services.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

class HanaWriterBadRecordsIT extends HanaWriterEndToEnd {
    private static final String SOME_ALLOWED = "errorLimit: {record: 20}";

    @Test
    void aValueThatDoesNotFitIsNeverCut() throws IOException {
        createTarget("(ID INTEGER NOT NULL, V NVARCHAR(1000), D DECIMAL(4,2), AT SECONDDATE, B TINYINT)");
        Job job = load(
                "ID,V,D,AT,B",
                "1,a,1.5,,255",
                "2," + "x".repeat(1001) + ",,,",
                "2147483648,b,,,",
                "4.5,b,,,",
                ",b,,,",
                "6,b,1.999,,",
                "7,b,100,,",
                "8,b,,2024-03-31 02:30:00.5,",
                "9,b,,2024-02-30 00:00:00,",
                "10,b,,,-1",
                "11,c,,,");

        assertFails(job).contains("line 3", "column V", "1000 characters");
        assertThat(rows()).isEmpty();

        succeed(job.setting(SOME_ALLOWED).writer("rejectFile: 'rejects.jsonl'"));
        assertThat(rows()).containsExactly("1,a,1.50,null,255", "11,c,null,null,null");
        assertThat(Files.readAllLines(folder.resolve("rejects.jsonl")))
                .map(line -> line.replaceFirst(".*\"column\":\"(\\w+)\".*", "$1"))
                .containsExactly("V", "ID", "ID", "ID", "D", "D", "AT", "AT", "B");
    }

    @Test
    void duplicateKeysCostOneMoreRoundTrip() throws IOException {
        createTarget("(ID INT PRIMARY KEY)", "7", "500");
        List<String> lines = new ArrayList<>(numbers(2000));
        lines.add("1999");

        succeed(load(lines).reader("skipHeader: false").setting(SOME_ALLOWED).writer("rejectFile: 'rejects.jsonl'"));

        assertThat(rows()).isEqualTo(numbers(2000));
        assertThat(Files.readAllLines(folder.resolve("rejects.jsonl")))
                .map(line -> line.replaceFirst(".*line (\\d+).*", "$1"))
                .containsExactly("7", "500", "2001");
        assertThat(standIn().statements(batches()))
                .map(StatementLog.Entry::rows)
                .containsExactly(2001, 1998);
    }

    @Test
    void aRowThatTheServerDoesNotNameIsFoundByHalving() throws IOException {
        createTarget("(ID INT CHECK (ID <> 1300))");

        succeed(load(numbers(2048)).reader("skipHeader: false").setting(SOME_ALLOWED));

        assertThat(rows())
                .isEqualTo(
                        numbers(2048).stream().filter(id -> !id.equals("1300")).toList());
        assertThat(standIn().statements(batches())).hasSize(1 + 2 * 11);
    }

    @Test
    void aKeyWhoseLastRowIsRefusedEndsWithTheOneBefore() throws IOException {
        createTarget("(ID INT PRIMARY KEY, V INT UNIQUE)", "9, 9");
        succeed(load("ID,V", "1,1", "1,2", "1,9", "2,3").setting(SOME_ALLOWED).writer("writeMode: 'upsert'"));
        assertThat(rows()).containsExactly("1,2", "2,3", "9,9");
    }

    @Test
    void badRowsAreFoundAmongLobsThatSpanPackets() throws IOException {
        createTarget("(ID INT PRIMARY KEY, V NCLOB)", "2, 'old'");
        String text = "é".repeat(700_000);

        succeed(load("ID,V", "1," + text, "2," + text, "3,short", "3," + text, "4," + text)
                .setting(SOME_ALLOWED));

        assertThat(rowsOf("(SELECT ID, LENGTH(V) FROM " + target + ")"))
                .containsExactly("1,700000", "2,3", "3,5", "4,700000");
    }

    @Test
    void aBatchEndsAtItsSizeInBytes() throws IOException {
        createTarget("(V NVARCHAR(1000))");
        succeed(load(Collections.nCopies(5, "x".repeat(1000)))
                .reader("skipHeader: false")
                .writer("batchByteSize: 2000"));
        assertThat(standIn().statements(batches()))
                .map(StatementLog.Entry::rows)
                .containsExactly(2, 2, 1);
    }
}
