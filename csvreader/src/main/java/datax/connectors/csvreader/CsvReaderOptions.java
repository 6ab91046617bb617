package datax.connectors.csvreader;

import static datax.connectors.options.OptionTypes.FLAG;
import static datax.connectors.options.OptionTypes.NAME;
import static datax.connectors.options.OptionTypes.TEXT;
import static datax.connectors.options.OptionTypes.integer;
import static datax.connectors.options.OptionTypes.object;
import static datax.connectors.options.OptionTypes.oneOf;

import datax.connectors.options.Option;
import datax.connectors.options.OptionTable;
import datax.connectors.options.OptionType;
import datax.connectors.options.OptionTypes;
import datax.connectors.options.Options;
import datax.connectors.row.value.NumberStyle;
import datax.connectors.spi.JobOptions;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

/** The options of csvreader: those of DataX's txtfilereader, and a few more. */
public final class CsvReaderOptions {
    private static final OptionType<String> DELIMITER = OptionTypes.DELIMITER
            .map(text -> text.matches("\r?\n|\r|(\\\\r)?\\\\n") ? "\n" : text)
            .check(
                    text -> text.matches("[^\r\n]+|\n"),
                    "is empty, or contains a line break together with other characters");
    private static final OptionType<Character> CHARACTER = TEXT.check(
                    text -> text.matches("\\S") && text.length() == 1, "is not one visible character")
            .map(text -> text.charAt(0))
            .labelled("character");

    static final Option<List<String>> PATH = Option.of(
                    "path", NAME.labelled("path").list())
            .required()
            .template(Collections.singletonList("data.csv"))
            .means("The [files](#files) to read, given as file names, folders or patterns with `*` and `?`.");
    static final Option<Charset> ENCODING = Option.of("encoding", NAME.map(CsvReaderOptions::charset))
            .orElse("UTF-8")
            .template("UTF-8")
            .means("The encoding of files that have no byte-order mark.");
    static final Option<Compression> COMPRESS = Option.of("compress", oneOf(Compression.class))
            .means(
                    "The compression of the files. By default, the extension of each file decides: `.gz`, `.bz2` or `.zip`.");
    static final Option<String> FIELD_DELIMITER = Option.of("fieldDelimiter", DELIMITER)
            .orElse(",")
            .means(
                    "The characters that separate the fields. Use `\\n` to read each line as one field. If you do not set it, csvreader [detects the delimiter](#finding-the-table). A first line such as `sep=;` overrides this option.");
    static final Option<NumberStyle> DECIMAL_SEPARATOR = Option.of(
                    "decimalSeparator",
                    oneOf(
                            Arrays.asList(NumberStyle.POINT, NumberStyle.COMMA),
                            style -> style == NumberStyle.POINT ? "." : ","))
            .means(
                    "The decimal separator in [numbers](#numbers). By default, csvreader detects it from the values in each file.");
    static final Option<Integer> SKIP_LINES = Option.of("skipLines", integer(0, Integer.MAX_VALUE))
            .orElse(0)
            .means(
                    "The number of lines to skip at the top of each file, including empty lines. If you do not set it, csvreader [detects title lines](#finding-the-table) and skips them.");
    static final Option<Boolean> SKIP_HEADER = Option.of("skipHeader", FLAG)
            .orElse(false)
            .template(true)
            .means("Whether the first row is a [header row](#header) with the column names.");
    static final Option<List<ColumnChoice>> COLUMN = Option.of("column", ColumnChoice.OPTION_TYPE.list())
            .template(Collections.singletonList("*"))
            .means("The [columns](#columns) to send. `[]` and `[\"*\"]` send all fields as text.");
    static final Option<String> NULL_FORMAT =
            Option.of("nullFormat", TEXT).means("The text that stands for NULL, such as `\\N` or an empty string.");
    static final Option<Boolean> NULL_IN_QUOTES = Option.of("nullInQuotes", FLAG)
            .orElse(true)
            .means(
                    "Whether a quoted field that equals `nullFormat` is also NULL. Set it to `false` if the file uses quotes to tell text from NULL.");
    static final Option<PrintedList.StarredRows> STARRED_ROWS = Option.of(
                    "starredRows", oneOf(PrintedList.StarredRows.class))
            .means(
                    "Whether to skip or keep all rows that start with `*` in [SAP's list download](#saps-list-download).");
    static final Option<Integer> MAX_ROW_LENGTH = Option.of("maxRowLength", integer(1, 256 << 20))
            .orElse(8 << 20)
            .means("The maximum number of characters in one row. A longer row fails the job.");
    static final Option<Boolean> ORDERED = Option.of("ordered", FLAG)
            .orElse(true)
            .means(
                    "Whether the rows of each file keep their order. If `false`, [several channels share a large file](#one-file-on-several-channels).");
    private static final Option<String> FILE_FORMAT = Option.of(
                    "fileFormat", oneOf(Arrays.asList("csv", "text"), Function.identity()))
            .means("This option has no effect. It is accepted so that txtfilereader jobs run unchanged.");

    static final Option<Boolean> USE_QUOTES = Option.of("useTextQualifier", FLAG)
            .orElse(true)
            .means("Whether fields may be in quotes. If `fieldDelimiter` is `\\n`, the default is `false`.");
    static final Option<Character> QUOTE =
            Option.of("textQualifier", CHARACTER).orElse("\"").means("The quote character.");
    static final Option<Boolean> TRIM = Option.of("trimWhitespace", FLAG)
            .orElse(true)
            .means(
                    "Whether spaces and tabs around a field are removed. Spaces and tabs inside quotes are always kept.");
    static final Option<Boolean> SKIP_EMPTY = Option.of("skipEmptyRecords", FLAG)
            .orElse(true)
            .means("Whether to skip empty lines and lines that contain only delimiters.");
    static final Option<Boolean> USE_COMMENTS = Option.of("useComments", FLAG)
            .orElse(false)
            .means("Whether to skip lines that start with the `comment` character.");
    static final Option<Character> COMMENT =
            Option.of("comment", CHARACTER).orElse("#").means("The character that starts a comment line.");
    static final Option<String> INNER_DELIMITER =
            Option.of("delimiter", DELIMITER).means("The field delimiter. It overrides `fieldDelimiter`.");
    private static final OptionTable PARSER_SETTINGS = OptionTable.of(
                    USE_QUOTES,
                    QUOTE,
                    TRIM,
                    SKIP_EMPTY,
                    USE_COMMENTS,
                    COMMENT,
                    INNER_DELIMITER,
                    Option.of(
                                    "escapeMode",
                                    integer(1, 2)
                                            .check(
                                                    mode -> mode == 1,
                                                    "is not supported: a quote is escaped by doubling it"))
                            .means(
                                    "How a quote inside a quoted field is escaped. Only 1 is supported, which means that the quote is doubled."),
                    Option.of(
                                    "recordDelimiter",
                                    TEXT.check(
                                            text -> text.matches("\r\n|\r|\n"),
                                            "is not supported: a row must end with a line break"))
                            .means("The text that ends a row. Only a line break is supported."),
                    Option.of("safetySwitch", FLAG)
                            .means("This option has no effect. Use `maxRowLength` to limit the length of a row."))
            .ignoring("captureRawRecord");
    static final Option<Options> PARSER = Option.of("csvReaderConfig", object(PARSER_SETTINGS))
            .orElse(Collections.emptyMap())
            .means("Settings for quotes, spaces, empty lines and comments.");

    public static final OptionTable TABLE = OptionTable.of(
                    PATH,
                    ENCODING,
                    COMPRESS,
                    FIELD_DELIMITER,
                    DECIMAL_SEPARATOR,
                    SKIP_LINES,
                    SKIP_HEADER,
                    COLUMN,
                    NULL_FORMAT,
                    NULL_IN_QUOTES,
                    STARRED_ROWS,
                    MAX_ROW_LENGTH,
                    ORDERED,
                    FILE_FORMAT,
                    PARSER)
            .and(JobOptions.OF_READERS)
            .rule(options -> options.refuseIf(
                    options.all(COLUMN).size() > 1
                            && options.all(COLUMN).stream().anyMatch(ColumnChoice::isAll),
                    COLUMN,
                    "\"*\" stands for all fields, so it must be the only entry"))
            .rule(
                    options -> options.refuseIf(
                            !options.get(SKIP_HEADER)
                                    && options.all(COLUMN).stream().anyMatch(ColumnChoice::isByName),
                            COLUMN,
                            "an entry that has only a name needs a header row. Set skipHeader to true, or give each entry an index"))
            .rule(options -> options.refuseIf(
                    Dialect.of(options).delimiterHoldsQuote(),
                    FIELD_DELIMITER,
                    "holds the quote character. Set csvReaderConfig.useTextQualifier to false"));

    private CsvReaderOptions() {}

    private static Charset charset(String name) {
        try {
            return Charset.forName(name);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("is not an encoding such as UTF-8, GBK, windows-1252 or UTF-16LE", e);
        }
    }
}
