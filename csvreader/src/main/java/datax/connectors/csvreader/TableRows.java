package datax.connectors.csvreader;

import datax.connectors.csvreader.PrintedList.Line;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The rows of a file's table, the header included, without the lines that only dress it up. */
final class TableRows implements Closeable {
    private static final Logger LOG = LoggerFactory.getLogger(TableRows.class);

    private static final int SAMPLE_BUFFER_SIZE = 1 << 14;

    private final TextFile file;
    private final RowParser parser;
    private final @Nullable PrintedList list;
    private final Map<Line, Long> skipped = new EnumMap<>(Line.class);
    private @Nullable Line above;
    private boolean pageHasRows;

    /** For the first rows of a file. */
    TableRows(TextFile file, Dialect dialect) throws IOException {
        this(file, FilePart.WHOLE, dialect, SAMPLE_BUFFER_SIZE);
    }

    TableRows(TextFile file, FilePart part, Dialect dialect, int bufferSize) throws IOException {
        this.file = file;
        parser = new RowParser(file, part, dialect, bufferSize);
        list = dialect.list;
    }

    /** Null at the end. */
    @Nullable
    TextRow next() throws IOException {
        return list == null ? parser.next() : nextIn(list);
    }

    void leaveUndecoded() {
        parser.leaveUndecoded();
    }

    String delimiter() {
        return parser.delimiter();
    }

    private @Nullable TextRow nextIn(PrintedList printed) throws IOException {
        for (TextRow line = parser.next(); line != null; line = parser.next()) {
            boolean first = above == null;
            Line kind = above == null ? Line.ROW : printed.kindOf(line, above, pageHasRows);
            above = kind;
            if (kind == Line.ROW || kind == Line.UNCLEAR) {
                pageHasRows = !first;
                return printed.cellsOf(line, kind);
            }
            pageHasRows &= kind != Line.HEADING;
            skipped.merge(kind, 1L, Long::sum);
        }
        return null;
    }

    void logSkipped() {
        if (list != null) {
            LOG.info(
                    "Skipped {} ruler line(s), {} starred total(s) and {} line(s) of headings in {}.",
                    skipped.getOrDefault(Line.RULER, 0L),
                    skipped.getOrDefault(Line.TOTAL, 0L),
                    skipped.getOrDefault(Line.HEADING, 0L),
                    file);
        }
        if (parser.delimiterOnlyRows() > 0) {
            LOG.warn(
                    "Skipped {} rows of {} that hold only delimiters. To keep them, set"
                            + " csvReaderConfig.skipEmptyRecords to false.",
                    parser.delimiterOnlyRows(),
                    file);
        }
    }

    @Override
    public void close() throws IOException {
        parser.close();
    }
}
