package datax.connectors.jdbc.write;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.value.JobZone;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a {@link UniqueValueReleaser} on the target rows whose unique values a staging table changes or deletes. */
final class StagedValueRelease {
    private static final int CHUNK_SIZE = 4096;

    private final Session session;
    private final StagingTable staging;
    private final Dml dml;
    private final Mapping<?>[] mappings;

    StagedValueRelease(Session session, StagingTable staging, Dml dml) {
        this.session = session;
        this.staging = staging;
        this.dml = dml;
        mappings = dml.columns.stream()
                .map(column -> column.type().mapping(JobZone.UTC))
                .toArray(Mapping<?>[]::new);
    }

    /** {@code deletedRows} is the condition for the rows that the transaction will delete. */
    void run(ConnectionFactory connections, String deletedRows) throws SQLException {
        UniqueValueReleaser releaser = new UniqueValueReleaser(staging.target, dml);
        for (List<TableColumn> index : releaser.readIndexes(session)) {
            UniqueValueReleaser.Release release = releaser.prepare(
                    session,
                    mappings,
                    index,
                    column -> UniqueValueReleaser.readBounds(session, column, "(" + staging.selectRows() + ")"));
            // A driver keeps a whole result in memory if its connection runs another statement.
            try (Session reader = connections.connect()) {
                releaseRows(
                        reader,
                        release,
                        dml.hasKeyIn(staging.selectRows(), WriteScope.negate(dml.hasIdenticalValues(index))));
                releaseRows(reader, release, deletedRows);
            }
        }
    }

    private void releaseRows(Session reader, UniqueValueReleaser.Release release, String condition)
            throws SQLException {
        PreparedStatement query = reader.prepare(Sql.of("SELECT " + Dml.listOf(dml.key, TableColumn::selectedExactly)
                + " FROM " + dml.reference + " WHERE " + condition));
        query.setFetchSize(CHUNK_SIZE);
        List<Change> chunk = new ArrayList<>();
        for (ResultSet row = query.executeQuery(); row.next(); ) {
            @Nullable Object[] values = new Object[mappings.length];
            for (int i = 0; i < dml.key.size(); i++) {
                int columnIndex = dml.columns.indexOf(dml.key.get(i));
                values[columnIndex] = RowNormalizer.readValue(mappings[columnIndex], row, i + 1);
            }
            chunk.add(new Change(
                    new Row(Origin.ofTable(0), 0, RowKind.UPSERT, new Object[0]), values, RowKey.NONE, null));
            if (chunk.size() == CHUNK_SIZE) {
                release.apply(chunk);
                chunk.clear();
            }
        }
        release.apply(chunk);
    }
}
