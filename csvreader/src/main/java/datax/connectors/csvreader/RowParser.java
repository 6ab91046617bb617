package datax.connectors.csvreader;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.row.Utf8Fields;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a file or of a part of it, without the lines that the dialect skips. */
final class RowParser implements Closeable {
    static final int BUFFER_SIZE = 1 << 17;

    private static final Pattern EXCEL_DELIMITER_LINE = Pattern.compile("(?i)\"?sep=([^\"])\"?\\1*");

    private final TextBuffer text;
    private final byte[] comment;
    private Dialect dialect;
    private RowScanner scanner;
    private boolean undecoded;
    private long delimiterOnlyRows;

    RowParser(TextFile file, FilePart part, Dialect dialect, int bufferSize) throws IOException {
        this.dialect = dialect;
        comment = Dialect.markOf(dialect.comment).getBytes(UTF_8);
        text = new TextBuffer(file, part, dialect.maxRowLength, bufferSize);
        scanner = new RowScanner(text, dialect);
    }

    /** From now on, most rows have their fields as {@link Utf8Fields}. */
    void leaveUndecoded() {
        undecoded = true;
    }

    /** The next row that is neither skipped nor a comment, or null at the end. */
    @Nullable
    TextRow next() throws IOException {
        if (text.line() == 1) {
            skipPreamble();
        }
        while (scanRow()) {
            TextRow row = scanner.take(undecoded);
            if (!dialect.skipEmptyRows || !row.isEmpty()) {
                return row;
            }
            if (row.size() > 1) {
                delimiterOnlyRows++;
            }
        }
        return null;
    }

    /** Passes over the rows that start before this offset, and returns the rest, if there is one. It follows the first {@link #next}. */
    Optional<FilePart> skipTo(long offset) throws IOException {
        while (text.offset() < offset && scanRow()) {
            scanner.skip();
            scanner.skipPlainLines(offset);
        }
        return text.hasText() ? Optional.of(FilePart.from(text.offset(), text.line())) : Optional.empty();
    }

    /** The dialect's, unless the file has declared another. */
    String delimiter() {
        return dialect.delimiter;
    }

    /** How many of the skipped rows had delimiters. */
    long delimiterOnlyRows() {
        return delimiterOnlyRows;
    }

    /** False at the end. */
    private boolean scanRow() throws IOException {
        while (text.hasText()) {
            if (text.has(comment, text.start())) {
                skipLine();
            } else if (scanner.scan()) {
                return true;
            } else {
                text.refill();
            }
        }
        return false;
    }

    private void skipPreamble() throws IOException {
        int end = text.lineEnd();
        Matcher declaration = EXCEL_DELIMITER_LINE.matcher(text.decode(text.start(), end));
        if (declaration.matches()) {
            dialect = dialect.withDelimiter(declaration.group(1));
            scanner = new RowScanner(text, dialect);
            skipLine();
        }
        while (text.line() <= dialect.skipLines && text.hasText()) {
            skipLine();
        }
    }

    private void skipLine() throws IOException {
        int end = text.lineEnd();
        text.check(text.start(), end);
        text.take(end, 1);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
