package datax.connectors.testing.databases;

import datax.connectors.jdbc.write.JdbcSink;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.Sink;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.StoredRows;
import datax.connectors.testing.harness.Jobs;
import datax.connectors.testing.harness.Rows;
import java.util.ArrayList;
import java.util.List;

/** Writes texts into a table with one column, and compares them with the stored values as {@code --verify} does. */
final class StoredText {
    private StoredText() {}

    /** Returns the messages about bad records. */
    static List<String> writeTexts(Database database, String table, String options, List<String> texts) {
        return database.write(
                table,
                options,
                SourceInfo.ofWidth(1),
                texts.stream().map(Rows::upsert).toList());
    }

    static boolean isVerified(Database database, String table, String text) throws BadValue {
        try (Sink sink = JdbcSink.open(
                database.writerConfig(table, ""), List.of(SourceInfo.ofWidth(1)), Jobs.context(JobZone.UTC))) {
            StoredRows target = sink.stored().get(0);
            List<Object> stored = new ArrayList<>();
            target.scan(JobZone.UTC, row -> stored.add(row.get(0)));
            return stored.equals(List.of(
                    target.newConverter(JobZone.UTC).convert(Rows.upsert(text)).get(0)));
        }
    }
}
