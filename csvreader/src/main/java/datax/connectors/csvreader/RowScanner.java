package datax.connectors.csvreader;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.row.Utf8Fields;
import datax.connectors.row.value.BadValue;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Finds the fields of the row at the start of a buffer as RFC 4180 does, with any delimiter and any line end.
 *
 * <p>A row is scanned in one piece. Where it runs past the buffered text, the scan starts over after a refill, so no state
 * is carried across one.
 */
final class RowScanner {
    static final int MAX_FIELDS = 1 << 16;

    private static final int NONE = -1;

    /** An undecoded row is measured in bytes. This keeps that far from any limit that is meant for characters. */
    private static final int MAX_UNDECODED_BYTES = 1 << 14;

    private static final String QUOTE_ADVICE =
            " Fix the file, or set csvReaderConfig.useTextQualifier to false if its quotes are plain text.";

    /** What must be done to a field's bytes. */
    private static final byte ASCII = 0;

    private static final byte UNICODE = 1;
    private static final byte QUOTED = 2;
    private static final byte WITH_DOUBLED_QUOTES = 3;
    private static final byte WRONGLY_QUOTED = 4;

    private final TextBuffer text;
    private final byte[] delimiter;
    private final byte[] quote;
    private final String quoteText;
    private final boolean trim;

    // The fields of the last row.
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private byte[] forms = new byte[16];
    private int count;

    private int rowEnd;
    private int innerLines;
    private int strayQuoteField;
    private boolean hasQuotes;
    private boolean hasDoubledQuotes;

    // What the scan of the last field has seen.
    private boolean sawUnicode;
    private boolean sawDoubledQuote;

    RowScanner(TextBuffer text, Dialect dialect) {
        this.text = text;
        delimiter = dialect.delimiter.getBytes(UTF_8);
        quoteText = Dialect.markOf(dialect.quote);
        quote = quoteText.getBytes(UTF_8);
        trim = dialect.trim;
    }

    /** False if the end of the row is not buffered yet. */
    boolean scan() {
        count = 0;
        innerLines = 0;
        strayQuoteField = NONE;
        hasQuotes = false;
        hasDoubledQuotes = false;
        int at = text.start();
        while (true) {
            int from = skipPadding(at);
            int end = text.has(quote, from) ? scanQuoted(from) : scanUnquoted(from);
            if (!text.isBuffered(end)) {
                return false;
            }
            if (TextBuffer.isLineEnd(text.bytes()[end])) {
                rowEnd = end;
                return true;
            }
            at = end + delimiter.length;
        }
    }

    /** Takes the row that has been scanned out of the buffer. Its fields stay {@code undecoded} if they can. */
    TextRow take(boolean undecoded) {
        boolean copies = undecoded && !hasDoubledQuotes && rowEnd - text.start() <= MAX_UNDECODED_BYTES;
        TextRow row = new TextRow(
                text.line(),
                copies ? copyFields() : decodeFields(),
                hasQuotes ? quotedFields() : null,
                strayQuoteField == NONE ? null : strayQuote());
        skip();
        return row;
    }

    /** Drops the row that has been scanned from the buffer. */
    void skip() {
        if (strayQuoteField != NONE && innerLines > 0) {
            // The quote may have swallowed whole rows, so this cannot count as one bad record.
            throw text.fault(
                    0,
                    rowEnd,
                    "a quote is not closed, or one within a field is not doubled: the row continues to line "
                            + (text.line() + innerLines) + " and has text after a closing quote." + QUOTE_ADVICE);
        }
        text.take(rowEnd, innerLines + 1);
    }

    /** Takes some of the rows before this offset out of the buffer, if that needs no scan of their fields. */
    void skipPlainLines(long offset) {
        text.takePlainLines(quote.length == 0 ? TextBuffer.NEVER_IN_UTF_8 : quote[0], offset);
    }

    private List<String> decodeFields() {
        String[] fields = new String[count];
        for (int i = 0; i < fields.length; i++) {
            String field = forms[i] == ASCII ? text.decodeAscii(starts[i], ends[i]) : text.decode(starts[i], ends[i]);
            fields[i] = forms[i] == WITH_DOUBLED_QUOTES ? field.replace(quoteText + quoteText, quoteText) : field;
        }
        return Arrays.asList(fields);
    }

    private Utf8Fields copyFields() {
        int rowStart = text.start();
        int[] bounds = new int[2 * count];
        for (int i = 0; i < count; i++) {
            if (forms[i] != ASCII) {
                text.check(starts[i], ends[i]);
            }
            bounds[2 * i] = starts[i] - rowStart;
            bounds[2 * i + 1] = ends[i] - rowStart;
        }
        return new Utf8Fields(Arrays.copyOfRange(text.bytes(), rowStart, rowEnd), bounds);
    }

    private BitSet quotedFields() {
        BitSet quoted = new BitSet();
        for (int i = 0; i < count; i++) {
            quoted.set(i, forms[i] >= QUOTED);
        }
        return quoted;
    }

    private int scanUnquoted(int from) {
        int end = fieldEnd(from);
        add(from, trim ? beforePadding(from, end) : end, sawUnicode ? UNICODE : ASCII);
        return end;
    }

    private int scanQuoted(int opening) {
        int closing = closingQuote(opening);
        int end = fieldEnd(closing);
        if (!text.isBuffered(end)) {
            return end;
        }
        if (closing == text.limit()) {
            throw text.fault(innerLines, closing, "a quote is not closed before the end of the file." + QUOTE_ADVICE);
        }
        hasQuotes = true;
        hasDoubledQuotes |= sawDoubledQuote;
        innerLines += text.lineEnds(opening, closing);
        int after = closing + quote.length;
        if (beforePadding(after, end) > after) {
            strayQuoteField = strayQuoteField == NONE ? count : strayQuoteField;
            add(opening, end, WRONGLY_QUOTED);
        } else {
            add(opening + quote.length, closing, sawDoubledQuote ? WITH_DOUBLED_QUOTES : QUOTED);
        }
        return end;
    }

    private void add(int start, int end, byte form) {
        if (count == starts.length) {
            widen(start);
        }
        starts[count] = start;
        ends[count] = end;
        forms[count++] = form;
    }

    private void widen(int scanned) {
        if (count == MAX_FIELDS) {
            throw text.fault(
                    0, scanned, "the row has more than " + MAX_FIELDS + " fields. Check the line breaks in the file.");
        }
        starts = Arrays.copyOf(starts, count * 2);
        ends = Arrays.copyOf(ends, count * 2);
        forms = Arrays.copyOf(forms, count * 2);
    }

    /** The position of the next delimiter or line end. It tests eight bytes at once, which needs far fewer branches. */
    private int fieldEnd(int from) {
        long highBits = 0;
        int at = from;
        while (true) {
            long word = text.wordAt(at);
            long candidates = Words.equalTo(word, delimiter[0]) | Words.below(word, '\r' + 1);
            highBits |= Words.beyondAsciiBefore(word, candidates);
            at += Words.indexOfFirst(candidates);
            if (candidates != 0) {
                if (text.has(delimiter, at) || TextBuffer.isLineEnd(text.bytes()[at])) {
                    sawUnicode = highBits != 0;
                    return at;
                }
                highBits |= text.bytes()[at] & 0x80;
                at++;
            }
        }
    }

    /** The position of the quote that ends the field, or else the limit. */
    private int closingQuote(int opening) {
        byte[] bytes = text.bytes();
        int limit = text.limit();
        int at = opening + quote.length;
        sawDoubledQuote = false;
        while (at < limit) {
            if (bytes[at] != quote[0] || !text.has(quote, at)) {
                at++;
            } else if (text.has(quote, at + quote.length)) {
                sawDoubledQuote = true;
                at += 2 * quote.length;
            } else {
                break;
            }
        }
        return at;
    }

    private int skipPadding(int from) {
        int at = from;
        while (trim && isPadding(text.bytes()[at]) && !text.has(delimiter, at)) {
            at++;
        }
        return at;
    }

    private int beforePadding(int from, int end) {
        int at = end;
        while (at > from && isPadding(text.bytes()[at - 1])) {
            at--;
        }
        return at;
    }

    private BadValue strayQuote() {
        return new BadValue("field " + (strayQuoteField + 1) + " has text after its closing quote. Double each quote"
                + " within a quoted field, or check fieldDelimiter and csvReaderConfig.useTextQualifier");
    }

    private static boolean isPadding(byte next) {
        return next == ' ' || next == '\t';
    }
}
