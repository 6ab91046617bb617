package datax.connectors.csvreader;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.row.Origin;
import datax.connectors.row.Row;
import datax.connectors.row.RowKind;
import datax.connectors.row.Utf8Fields;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.spi.JobContext;
import datax.connectors.spi.RejectedRecord;
import datax.connectors.spi.RowOutput;
import datax.connectors.spi.SinkInfo;
import datax.connectors.spi.SplitReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a file's rows of text into the job's typed columns. */
final class CsvSplitReader implements SplitReader<FileSplit> {
    private static final Logger LOG = LoggerFactory.getLogger(CsvSplitReader.class);

    private final List<ColumnChoice> columns;
    private final Schema schema;
    private final @Nullable String nullFormat;
    private final byte @Nullable [] nullBytes;
    private final boolean nullInQuotes;
    private final boolean writerParsesText;

    /** Whether the writer is better off with texts that are not decoded. */
    private final boolean leavesUndecoded;

    CsvSplitReader(CsvReaderConfig config, ColumnSelection selection, SinkInfo writer) {
        columns = new ArrayList<>(selection.columns());
        schema = selection.schema();
        nullFormat = config.nullFormat.orElse(null);
        nullBytes = nullFormat == null ? null : nullFormat.getBytes(UTF_8);
        nullInQuotes = config.nullInQuotes;
        writerParsesText = writer.has(SinkInfo.Trait.PARSES_TEXT);
        leavesUndecoded =
                writer.has(SinkInfo.Trait.UTF8_TEXT) && columns.stream().allMatch(ColumnChoice::takesAnyText);
    }

    @Override
    public void read(FileSplit split, RowOutput output, JobContext job) {
        for (FileRead read : split.reads) {
            if (read.table == null) {
                read.file.requireUnchanged();
                continue;
            }
            LOG.info("Reading {}.", read.place());
            try {
                read(read.file, read.part, read.table, output, job.zone());
            } catch (IOException e) {
                throw read.file.unreadable(e);
            }
        }
    }

    private void read(TextFile file, FilePart part, FileRead.Table table, RowOutput output, JobZone zone)
            throws IOException {
        Origin origin = new Origin(0, file + " line ", table.numbers.styles());
        ColumnChoice.Converter[] converters = IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).converter(zone, origin.numberStyle(i)))
                .toArray(ColumnChoice.Converter[]::new);
        try (TableRows rows = new TableRows(file, part, table.dialect, RowParser.BUFFER_SIZE)) {
            Header header = table.layout.header().orElse(null);
            if (header != null) {
                requireSameHeader(file, part.startsFile() ? rows.next() : firstRowOf(file, table.dialect), header);
            }
            if (leavesUndecoded && table.takesWholeRows()) {
                rows.leaveUndecoded();
            }
            for (TextRow row = rows.next(); row != null; row = rows.next()) {
                try {
                    table.layout.check(row);
                    Utf8Fields texts = undecodedValues(row);
                    output.send(
                            texts == null
                                    ? new Row(origin, row.line(), RowKind.UPSERT, convert(row, table, converters))
                                    : new Row(origin, row.line(), texts));
                } catch (BadValue e) {
                    output.reject(
                            origin.table(),
                            origin.placePrefix() + row.line(),
                            e,
                            RejectedRecord.of(
                                    table.layout.header().map(Header::names).orElse(Collections.emptyList()),
                                    row.fields()));
                }
            }
            rows.logSkipped();
        }
    }

    private static @Nullable TextRow firstRowOf(TextFile file, Dialect dialect) throws IOException {
        try (TableRows rows = new TableRows(file, dialect)) {
            return rows.next();
        }
    }

    /** Of a copy on another machine, only the size is known to be the planned one. */
    private static void requireSameHeader(TextFile file, @Nullable TextRow row, Header planned) {
        if (row == null || !planned.agreesWith(Header.of(row))) {
            throw file.changed();
        }
    }

    /** Null unless the row's values are its undecoded fields, with no NULL among them. */
    private @Nullable Utf8Fields undecodedValues(TextRow row) {
        Utf8Fields texts = row.undecoded();
        if (texts == null || texts.size() != columns.size()) {
            return null;
        }
        return nullBytes != null && texts.has(nullBytes) ? null : texts;
    }

    private @Nullable Object[] convert(TextRow row, FileRead.Table table, ColumnChoice.Converter[] converters)
            throws BadValue {
        @Nullable Object[] values = new Object[converters.length];
        for (int i = 0; i < values.length; i++) {
            int position = table.positions[i];
            String text =
                    position == ColumnSelection.CONSTANT ? unlessNull(columns.get(i).constant) : field(row, position);
            try {
                if (writerParsesText) {
                    table.numbers.checkForStockWriter(i, text);
                }
                values[i] = converters[i].convert(text);
            } catch (BadValue e) {
                throw e.inColumn(schema.label(schema.isKnown() ? i : position));
            }
        }
        return values;
    }

    private @Nullable String field(TextRow row, int position) {
        return nullInQuotes || !row.isQuoted(position) ? unlessNull(row.field(position)) : row.field(position);
    }

    private @Nullable String unlessNull(@Nullable String text) {
        return nullFormat != null && nullFormat.equals(text) ? null : text;
    }
}
