package datax.connectors.csvreader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/**
 * Turns text of another encoding into UTF-8, right up to an invalid byte. It then ends with a byte that UTF-8 never has. A
 * Reader would drop the text before the fault, and with that the fault's line.
 */
final class Transcoder extends InputStream {
    private static final int BUFFER_SIZE = 1 << 14;

    private final InputStream in;
    private final CharsetDecoder decoder;
    private final CharsetEncoder encoder = UTF_8.newEncoder();
    private final ByteBuffer source = ByteBuffer.allocate(BUFFER_SIZE);
    private final CharBuffer characters = CharBuffer.allocate(BUFFER_SIZE);
    private final ByteBuffer text = ByteBuffer.allocate(BUFFER_SIZE * TextBuffer.MAX_BYTES_PER_CHAR + 1);
    private boolean ended;
    private byte invalidByte;

    Transcoder(InputStream in, Charset encoding) {
        this.in = in;
        decoder = encoding.newDecoder();
        text.limit(0);
    }

    /** The byte of the source that could not be decoded, if the text has ended there. */
    byte invalidByte() {
        return invalidByte;
    }

    @Override
    public int read() throws IOException {
        return hasText() ? Byte.toUnsignedInt(text.get()) : -1;
    }

    @Override
    public int read(byte[] target, int start, int length) throws IOException {
        if (!hasText()) {
            return -1;
        }
        int count = Math.min(length, text.remaining());
        text.get(target, start, count);
        return count;
    }

    private boolean hasText() throws IOException {
        while (!text.hasRemaining() && !ended) {
            transcodeMore();
        }
        return text.hasRemaining();
    }

    private void transcodeMore() throws IOException {
        int count = in.read(source.array(), source.position(), source.remaining());
        source.position(source.position() + Math.max(count, 0));
        source.flip();
        CoderResult decoded = decoder.decode(source, characters, count < 0);
        ended = count < 0 && decoded.isUnderflow();

        characters.flip();
        text.clear();
        CoderResult encoded = encoder.encode(characters, text, ended);
        if (decoded.isError() || encoded.isError()) {
            invalidByte = source.array()[Math.min(source.position(), BUFFER_SIZE - 1)];
            text.put(TextBuffer.NEVER_IN_UTF_8);
            ended = true;
        }
        text.flip();
        characters.compact();
        source.compact();
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
