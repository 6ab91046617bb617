package datax.connectors.csvreader;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.commons.compress.utils.IOUtils;

/** A file's text in UTF-8, without its byte-order mark. Text that is in UTF-8 already is neither decoded nor checked here. */
final class Utf8Input implements Closeable {
    /** The mark of UTF-32LE starts with that of UTF-16LE, so it comes first. */
    private static final List<Charset> MARKED = Arrays.asList(UTF_8, Charset.forName("UTF-32LE"), UTF_16LE, UTF_16BE);

    private final Charset encoding;
    private final InputStream text;

    Utf8Input(InputStream file, Charset unlessMarked) throws IOException {
        ByteBuffer start = ByteBuffer.allocate(Integer.BYTES);
        start.limit(IOUtils.readFully(file, start.array()));
        encoding = takeByteOrderMark(start).orElse(unlessMarked);
        PushbackInputStream unmarked = new PushbackInputStream(file, Integer.BYTES);
        unmarked.unread(start.array(), start.position(), start.remaining());
        text = encoding.equals(UTF_8) ? unmarked : new Transcoder(unmarked, encoding);
    }

    private static Optional<Charset> takeByteOrderMark(ByteBuffer bytes) {
        for (Charset charset : MARKED) {
            ByteBuffer mark = charset.encode("\uFEFF");
            ByteBuffer start = bytes.duplicate();
            start.limit(Math.min(bytes.limit(), mark.limit()));
            if (start.equals(mark)) {
                bytes.position(mark.limit());
                return Optional.of(charset);
            }
        }
        return Optional.empty();
    }

    /** Reads less than {@code length} only at the end. */
    int read(byte[] target, int start, int length) throws IOException {
        return IOUtils.readFully(text, target, start, length);
    }

    boolean canSeek() {
        return !(text instanceof Transcoder);
    }

    void skip(long bytes) throws IOException {
        // IOUtils would read the bytes, where a file can seek.
        for (long left = bytes; left > 0; ) {
            long skipped = text.skip(left);
            if (skipped <= 0) {
                throw new EOFException();
            }
            left -= skipped;
        }
    }

    /** The bytes that a digit or a Latin letter takes in the file. */
    int bytesPerLetter() {
        return Integer.BYTES
                / encoding.decode(ByteBuffer.allocate(Integer.BYTES)).length();
    }

    /** What is wrong and what to do, where a byte of the text has turned out not to be UTF-8. */
    String describeInvalid(byte found) {
        return String.format(
                "the byte 0x%02X is not valid in %s. Set encoding to the encoding of the file, such as UTF-8, GBK or"
                        + " windows-1252. If the file is compressed, set compress. If it is an Excel workbook, save it as CSV.",
                text instanceof Transcoder ? ((Transcoder) text).invalidByte() : found, encoding);
    }

    @Override
    public void close() throws IOException {
        text.close();
    }
}
