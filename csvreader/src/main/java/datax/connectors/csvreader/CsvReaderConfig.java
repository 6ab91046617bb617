package datax.connectors.csvreader;

import static datax.connectors.csvreader.CsvReaderOptions.COLUMN;
import static datax.connectors.csvreader.CsvReaderOptions.COMPRESS;
import static datax.connectors.csvreader.CsvReaderOptions.DECIMAL_SEPARATOR;
import static datax.connectors.csvreader.CsvReaderOptions.ENCODING;
import static datax.connectors.csvreader.CsvReaderOptions.FIELD_DELIMITER;
import static datax.connectors.csvreader.CsvReaderOptions.INNER_DELIMITER;
import static datax.connectors.csvreader.CsvReaderOptions.NULL_FORMAT;
import static datax.connectors.csvreader.CsvReaderOptions.NULL_IN_QUOTES;
import static datax.connectors.csvreader.CsvReaderOptions.ORDERED;
import static datax.connectors.csvreader.CsvReaderOptions.PARSER;
import static datax.connectors.csvreader.CsvReaderOptions.PATH;
import static datax.connectors.csvreader.CsvReaderOptions.SKIP_HEADER;
import static datax.connectors.csvreader.CsvReaderOptions.SKIP_LINES;
import static datax.connectors.csvreader.CsvReaderOptions.STARRED_ROWS;

import datax.connectors.options.Options;
import datax.connectors.row.value.NumberStyle;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Optional;

/** What a job asks of csvreader. */
public final class CsvReaderConfig {
    final List<String> paths;
    final Charset encoding;
    final Optional<Compression> compression;
    final Dialect dialect;

    /** Whether the job itself sets the delimiter, so that none is looked for in the files. */
    final boolean delimiterChosen;

    /** Likewise for the line where the table starts. */
    final boolean startChosen;

    final boolean hasHeader;
    final Optional<NumberStyle> numberStyle;
    final List<ColumnChoice> columns;
    final Optional<String> nullFormat;
    final boolean nullInQuotes;
    final boolean ordered;
    final Optional<PrintedList.StarredRows> starredRows;

    public CsvReaderConfig(Options options) {
        paths = options.get(PATH);
        encoding = options.get(ENCODING);
        compression = options.find(COMPRESS);
        dialect = Dialect.of(options);
        delimiterChosen = options.isSet(FIELD_DELIMITER) || options.get(PARSER).isSet(INNER_DELIMITER);
        startChosen = options.isSet(SKIP_LINES);
        hasHeader = options.get(SKIP_HEADER);
        numberStyle = options.find(DECIMAL_SEPARATOR);
        columns = options.all(COLUMN);
        nullFormat = options.find(NULL_FORMAT);
        ordered = options.get(ORDERED);
        nullInQuotes = options.get(NULL_IN_QUOTES);
        starredRows = options.find(STARRED_ROWS);
    }
}
