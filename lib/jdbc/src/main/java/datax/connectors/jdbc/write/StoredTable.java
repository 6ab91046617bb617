package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.FetchSize;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.StringMappings;
import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.HeapShare;
import datax.connectors.spi.StoredRows;
import java.nio.ByteBuffer;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The rows of one table's target, which may be several shards. Only the columns that the job writes count. */
final class StoredTable implements StoredRows {
    private static final Origin ORIGIN = Origin.ofTable(0);

    private final List<TargetTable> shards;
    private final TargetTable first;
    private final List<TableColumn> columns;
    private final RowNormalizer normalizer;

    StoredTable(List<TargetTable> shards) {
        this.shards = shards;
        first = shards.get(0);
        columns = first.mapping().mapping.columns;
        normalizer = new RowNormalizer(columns);
    }

    @Override
    public String name() {
        return shards.stream().map(shard -> shard.name().toString()).collect(joining(", "));
    }

    @Override
    public List<String> columns() {
        return first.mapping().mapping.names();
    }

    @Override
    public List<String> getUncomparedColumns() {
        TableMapping target = first.mapping();
        return target.table.columns().stream()
                .filter(column -> !target.writes(column))
                .map(TableColumn::name)
                .collect(toList());
    }

    @Override
    public List<Integer> key() {
        TableMapping target = first.mapping();
        return (target.key.isEmpty() ? target.writtenPrimaryKey() : target.key)
                .stream().map(columns::indexOf).collect(toList());
    }

    @Override
    public Converter newConverter(JobZone zone) {
        RowMapping.Converter converter = first.rowMapping().newConverter(zone);
        return source -> rowOf(converter.convert(source).values, source.isDelete());
    }

    @Override
    public void scan(JobZone zone, Consumer<Row> rows) {
        for (TargetTable shard : shards) {
            if (!shard.isMissing()) {
                try (Session session = shard.connections.connectToVerify()) {
                    scan(session, shard, zone, rows);
                } catch (SQLException e) {
                    throw shard.name().dialect().errors().explain("read " + shard.name(), e);
                }
            }
        }
    }

    private void scan(Session session, TargetTable shard, JobZone zone, Consumer<Row> rows) throws SQLException {
        List<TableColumn> own = shard.mapping().mapping.columns;
        Mapping<?>[] mappings =
                own.stream().map(column -> column.type().mapping(zone)).toArray(Mapping<?>[]::new);
        // The statement goes with its session, as in a reader.
        FetchSize fetchSize = FetchSize.needsPaddingRows(session, shard.mapping().table, own)
                ? FetchSize.withPaddingRows(own, HeapShare.among(2))
                : FetchSize.forColumns(
                        own, HeapShare.among(2), session.dialect().reads().sendsLargeValuesWithRow());
        PreparedStatement query = session.prepare(fetchSize.adaptQuery(
                session,
                Sql.of("SELECT " + Dml.listOf(own, TableColumn::selectedExactly)
                        + " FROM " + shard.mapping().table.getSqlReference()
                        + shard.mapping().scope.toWhereClause())));
        query.setFetchSize(fetchSize.rows());
        for (ResultSet row = query.executeQuery(); row.next(); ) {
            if (fetchSize.isPaddingRow(row)) {
                continue;
            }
            @Nullable Object[] values = new Object[mappings.length];
            for (int i = 0; i < values.length; i++) {
                values[i] = RowNormalizer.readValue(mappings[i], row, i + 1);
            }
            Row stored = rowOf(values, false);
            if (fetchSize.changesAfter(stored)) {
                row.setFetchSize(fetchSize.rows());
            }
            rows.accept(stored);
        }
    }

    private Row rowOf(@Nullable Object[] values, boolean isDelete) {
        for (int i = 0; i < values.length; i++) {
            Object value = values[i];
            values[i] = value instanceof ByteBuffer
                    ? StringMappings.unwrapped((ByteBuffer) value)
                    : normalizer.normalize(i, value);
        }
        return new Row(ORIGIN, 0, isDelete ? RowKind.DELETE : RowKind.UPSERT, values);
    }
}
