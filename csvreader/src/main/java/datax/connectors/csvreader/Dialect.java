package datax.connectors.csvreader;

import datax.connectors.options.Options;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the text of a file is divided into rows and fields. */
final class Dialect implements Serializable {
    /** Stands for a quote or a comment mark that is not in use. It equals no character. */
    static final int NONE = -1;

    /** As a delimiter, it gives one field per line. */
    static final String LINE_END = "\n";

    /** The delimiters that spreadsheets and SAP write. */
    static final List<String> USUAL_DELIMITERS = Collections.unmodifiableList(Arrays.asList(",", ";", "\t", "|"));

    final String delimiter;
    final int quote;
    final int comment;
    final boolean trim;
    final boolean skipEmptyRows;
    final int skipLines;
    final int maxRowLength;

    /** Null unless the file is a list as SAP prints it. */
    final @Nullable PrintedList list;

    private Dialect(Options options) {
        Options parser = options.get(CsvReaderOptions.PARSER);
        delimiter = parser.find(CsvReaderOptions.INNER_DELIMITER).orElse(options.get(CsvReaderOptions.FIELD_DELIMITER));
        // A quote could join several lines into one field.
        boolean wholeLines = delimiter.equals(LINE_END) && !parser.isSet(CsvReaderOptions.USE_QUOTES);
        quote = parser.get(CsvReaderOptions.USE_QUOTES) && !wholeLines ? parser.get(CsvReaderOptions.QUOTE) : NONE;
        comment = parser.get(CsvReaderOptions.USE_COMMENTS) ? parser.get(CsvReaderOptions.COMMENT) : NONE;
        trim = parser.get(CsvReaderOptions.TRIM);
        skipEmptyRows = parser.get(CsvReaderOptions.SKIP_EMPTY);
        skipLines = options.get(CsvReaderOptions.SKIP_LINES);
        maxRowLength = options.get(CsvReaderOptions.MAX_ROW_LENGTH);
        list = null;
    }

    private Dialect(Dialect model, String delimiter, int quote, int skipLines, @Nullable PrintedList list) {
        this.delimiter = delimiter;
        this.quote = quote;
        this.skipLines = skipLines;
        this.list = list;
        comment = model.comment;
        trim = model.trim;
        skipEmptyRows = model.skipEmptyRows;
        maxRowLength = model.maxRowLength;
    }

    /** A quote or a comment mark as text, which is empty where it is not in use. */
    static String markOf(int character) {
        return character == NONE ? "" : String.valueOf((char) character);
    }

    static Dialect of(Options options) {
        return new Dialect(options);
    }

    Dialect withDelimiter(String other) {
        return new Dialect(this, other, quote, skipLines, list);
    }

    Dialect withoutQuotes() {
        return new Dialect(this, delimiter, NONE, skipLines, list);
    }

    /** For a table that starts at this row. */
    Dialect startingAt(TextRow row) {
        return new Dialect(this, delimiter, quote, (int) row.line() - 1, list);
    }

    Dialect withList(PrintedList printed) {
        return new Dialect(this, delimiter, quote, skipLines, printed);
    }

    boolean delimiterHoldsQuote() {
        return delimiter.indexOf(quote) >= 0;
    }
}
