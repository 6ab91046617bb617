package datax.connectors.csvreader;

import static java.nio.charset.StandardCharsets.UTF_8;

import datax.connectors.error.ConnectorException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/**
 * The text of a file from the start of the next row on, in UTF-8. It grows with the row. A line feed stands guard after the
 * text, so that most loops need no test for its end.
 */
final class TextBuffer implements Closeable {
    static final int MAX_BYTES_PER_CHAR = 3;
    static final byte NEVER_IN_UTF_8 = (byte) 0xFF;

    /** Beyond the longest row: room for its line end and a character that is cut off. The word of the guard follows. */
    private static final int SLACK = 8;

    private static final int CHECKED_AT_ONCE = 1024;

    private final TextFile file;
    private final Utf8Input input;
    private final int maxRowLength;
    private final long endOffset;

    private byte[] bytes;
    private ByteBuffer words;
    private int start;
    private int limit;
    private boolean ended;
    private long line;

    /** The offset in the file's text of the array's first byte. */
    private long baseOffset;

    TextBuffer(TextFile file, FilePart part, int maxRowLength, int size) throws IOException {
        this.file = file;
        this.maxRowLength = maxRowLength;
        baseOffset = part.begin;
        endOffset = part.end;
        line = part.firstLine;
        bytes = new byte[size + SLACK + Long.BYTES];
        words = wordsOf(bytes);
        bytes[0] = '\n';
        input = file.open(part.begin);
    }

    static boolean isLineEnd(byte next) {
        return next == '\n' || next == '\r';
    }

    /** Valid until the next refill, as are all positions. */
    byte[] bytes() {
        return bytes;
    }

    /** The eight bytes from here on, as {@link Words} takes them. */
    long wordAt(int at) {
        return words.getLong(at);
    }

    int start() {
        return start;
    }

    /** The position of the guard. */
    int limit() {
        return limit;
    }

    /** The line at the start, counted from 1. */
    long line() {
        return line;
    }

    /** The offset of the start, as a {@link FilePart} counts it. */
    long offset() {
        return baseOffset + start;
    }

    /** An empty mark stands nowhere. */
    boolean has(byte[] mark, int at) {
        if (mark.length == 1) {
            return bytes[at] == mark[0];
        }
        for (int i = 0; i < mark.length; i++) {
            if (bytes[at + i] != mark[i]) {
                return false;
            }
        }
        return mark.length > 0;
    }

    /** Whether the field or line that seems to end here really does, and all of its line end is known. */
    boolean isBuffered(int end) {
        return end + 1 < limit || ended || (end < limit && bytes[end] != '\r');
    }

    int lineEnds(int from, int to) {
        int count = 0;
        for (int at = from; at < to; at++) {
            if (bytes[at] == '\r' || (bytes[at] == '\n' && (at == from || bytes[at - 1] != '\r'))) {
                count++;
            }
        }
        return count;
    }

    String decode(int from, int to) {
        String text = new String(bytes, from, to - from, UTF_8);
        // Only text with a replacement character can come from invalid bytes.
        if (text.indexOf('\uFFFD') >= 0) {
            requireValid(from, to);
        }
        return text;
    }

    /** Fails unless these bytes are valid. */
    void check(int from, int to) {
        decode(from, to);
    }

    /** Unlike {@link #decode} it only copies, and on Java 8 it makes no decoder. */
    @SuppressWarnings("deprecation") // It is exact for ASCII.
    String decodeAscii(int from, int to) {
        return new String(bytes, 0, from, to - from);
    }

    /** Moves the start past a row, which has so many lines and whose line end is at {@code end}. */
    void take(int end, int lines) {
        if (end - start > maxRowLength && requireValid(start, end) > maxRowLength) {
            throw tooLong();
        }
        line += lines;
        start = Math.min(limit, end + (bytes[end] == '\r' && bytes[end + 1] == '\n' ? 2 : 1));
    }

    /**
     * Moves the start past lines that end before this offset, as long as they are sure to be whole rows. That is so until a quote
     * comes. It also stops at a line that ends in a carriage return alone.
     */
    void takePlainLines(byte quote, long offset) {
        int stop = (int) Math.min(limit, offset - baseOffset) - Long.BYTES;
        long feedsDue = 0;
        int lines = 0;
        int at = start;
        for (; at <= stop; at += Long.BYTES) {
            long word = wordAt(at);
            long feeds = Words.equalTo(word, (byte) '\n');
            long returns = Words.equalTo(word, (byte) '\r');
            long feedsMissing = (feedsDue | (returns << Byte.SIZE)) & ~feeds;
            if ((feedsMissing | Words.equalTo(word, quote)) != 0) {
                break;
            }
            feedsDue = returns >>> (Long.SIZE - Byte.SIZE);
            lines += Long.bitCount(feeds);
        }
        while (at > start && bytes[at - 1] != '\n') {
            at--;
        }
        start = at;
        line += lines;
    }

    /** Buffers the line at the start, with no regard to quotes, and returns where it ends. */
    int lineEnd() throws IOException {
        while (true) {
            int end = start;
            while (!isLineEnd(bytes[end])) {
                end++;
            }
            if (isBuffered(end)) {
                return end;
            }
            refill();
        }
    }

    boolean hasText() throws IOException {
        if (start == limit && !ended) {
            refill();
        }
        return start < limit;
    }

    /** Moves the unfinished row to the front, and reads on. */
    void refill() throws IOException {
        int kept = limit - start;
        if (kept > maxRowLength + 1 && requireValid(start, limit) > maxRowLength + 1) {
            throw tooLong();
        }
        int needed = Math.min(kept * 2, (maxRowLength + 1) * MAX_BYTES_PER_CHAR) + SLACK + Long.BYTES;
        byte[] target = needed > bytes.length ? new byte[needed] : bytes;
        System.arraycopy(bytes, start, target, 0, kept);
        bytes = target;
        words = wordsOf(bytes);
        baseOffset += start;
        start = 0;

        int room = bytes.length - kept - Long.BYTES;
        int count = input.read(bytes, kept, (int) Math.min(room, endOffset - baseOffset - kept));
        ended = count < room;
        limit = kept + count;
        bytes[limit] = '\n';
        // Of a copy on another machine, only the size is known to be the planned one.
        if (count > 0 && baseOffset + limit == endOffset && !isLineEnd(bytes[limit - 1])) {
            throw file.changed();
        }
    }

    /** A fault of the row that has been scanned up to {@code end}. If it has invalid bytes, those are the likelier cause. */
    ConnectorException fault(int innerLine, int end, String problem) {
        requireValid(start, end);
        return file.fault(line + innerLine, problem);
    }

    /** Returns the number of characters. */
    private int requireValid(int from, int to) {
        CharsetDecoder decoder = UTF_8.newDecoder();
        ByteBuffer unchecked = ByteBuffer.wrap(bytes, from, to - from);
        CharBuffer checked = CharBuffer.allocate(CHECKED_AT_ONCE);
        int characters = 0;
        CoderResult result;
        do {
            checked.clear();
            result = decoder.decode(unchecked, checked, to < limit || ended);
            characters += checked.position();
        } while (result.isOverflow());
        if (result.isError()) {
            int at = unchecked.position();
            throw file.fault(line + lineEnds(start, at), input.describeInvalid(bytes[at]));
        }
        return characters;
    }

    private static ByteBuffer wordsOf(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    private ConnectorException tooLong() {
        return file.fault(
                line,
                "the row is longer than " + maxRowLength
                        + " characters. Look for a quote that is not closed, or raise maxRowLength.");
    }

    @Override
    public void close() throws IOException {
        input.close();
    }
}
