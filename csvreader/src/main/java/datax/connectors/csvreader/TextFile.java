package datax.connectors.csvreader;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.options.OptionTypes;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A file to read, on disk or in a zip archive. */
final class TextFile implements Serializable {
    private final String path;
    private final @Nullable String member;
    private final Compression compression;
    private final String encoding;
    private final FileVersion version;

    TextFile(Path path, FileVersion version, @Nullable String member, Compression compression, Charset encoding) {
        this.path = path.toString();
        this.version = version;
        this.member = member;
        this.compression = compression;
        this.encoding = encoding.name();
    }

    /** The text from this offset on, as a {@link FilePart} counts it. */
    Utf8Input open(long offset) throws IOException {
        FileVersion current = version.requireUnchanged();
        InputStream bytes = current.guard(
                member == null ? Files.newInputStream(Paths.get(path)) : ZipMember.open(Paths.get(path), member));
        try {
            Utf8Input text = new Utf8Input(compression.unpack(bytes), Charset.forName(encoding));
            text.skip(offset);
            return text;
        } catch (IOException | ConnectorException e) {
            bytes.close();
            throw e;
        }
    }

    /** On disk. The members of an archive each count as all of it. */
    long size() {
        return version.size();
    }

    boolean isCompressed() {
        return compression != Compression.NONE;
    }

    void requireUnchanged() {
        version.requireUnchanged();
    }

    /** For text that is not what the job has planned by. */
    ConnectorException changed() {
        return ErrorCode.CONFLICT.error(this + " has changed since the job started. Run the job again.");
    }

    /** A fault that ends the job whatever its error limit. {@code problem} is one or more whole sentences. */
    ConnectorException fault(long line, String problem) {
        return ErrorCode.FILE.error(this + " line " + line + ": " + problem);
    }

    ConnectorException unreadable(IOException cause) {
        String reason;
        if (cause instanceof AccessDeniedException) {
            reason = "permission denied";
        } else if (cause instanceof NoSuchFileException) {
            reason = "it does not exist";
        } else if (compression == Compression.NONE) {
            reason = cause.toString();
        } else {
            reason = "it is cut short, damaged or not in " + OptionTypes.spelling(compression) + " format ("
                    + Objects.toString(cause.getMessage(), "unexpected end")
                    + "). Get a complete copy of the file, or correct the option compress";
        }
        return ErrorCode.FILE.error("Cannot read " + this + ": " + reason + ".", cause);
    }

    @Override
    public String toString() {
        return member == null ? path : path + "!" + member;
    }
}
