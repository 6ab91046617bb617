package datax.connectors.csvreader;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;

/** What a file was when the job found it. A program that writes it meanwhile would hand us half of its rows. */
final class FileVersion implements Serializable {
    private final String path;
    private final long size;
    private final String identity;

    /** Another machine may have a copy of the file, which shares nothing with it but the content. */
    private final transient boolean foundHere;

    private FileVersion(String path, BasicFileAttributes attributes) {
        this.path = path;
        size = attributes.size();
        identity = attributes.fileKey() + " " + attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS);
        foundHere = true;
    }

    static FileVersion of(Path file) throws IOException {
        return new FileVersion(file.toString(), Files.readAttributes(file, BasicFileAttributes.class));
    }

    long size() {
        return size;
    }

    /** Fails if the file has changed. Returns it as this machine sees it. */
    FileVersion requireUnchanged() {
        FileVersion now = now();
        if (now.size != size || (foundHere && !now.identity.equals(identity))) {
            throw changed(now);
        }
        return now;
    }

    /** Checks the file after each read, so that no byte of another version is ever parsed. */
    InputStream guard(InputStream bytes) {
        return new FilterInputStream(bytes) {
            @Override
            public int read(byte[] buffer, int offset, int length) throws IOException {
                try {
                    return super.read(buffer, offset, length);
                } finally {
                    requireUnchanged();
                }
            }
        };
    }

    private FileVersion now() {
        try {
            return of(Paths.get(path));
        } catch (IOException e) {
            throw failure("was removed, or can no longer be read (" + e + ")");
        }
    }

    private ConnectorException changed(FileVersion now) {
        return failure(
                now.size == size
                        ? "was written to or replaced"
                        : "changed from " + size + " to " + now.size + " bytes");
    }

    private ConnectorException failure(String what) {
        return ErrorCode.CONFLICT.error(
                path + " " + what + " while the job ran. Run the job again when the file is complete."
                        + " To avoid this, write the file under another name, and rename it before the job starts.");
    }
}
