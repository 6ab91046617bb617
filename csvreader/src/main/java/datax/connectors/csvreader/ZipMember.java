package datax.connectors.csvreader;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** One file in a zip archive. {@link ZipFile} notices a truncated archive, but leaves the checksum to us. */
final class ZipMember extends CheckedInputStream {
    private final ZipFile archive;
    private final long expectedChecksum;

    private ZipMember(ZipFile archive, ZipEntry entry) throws IOException {
        super(archive.getInputStream(entry), new CRC32());
        this.archive = archive;
        this.expectedChecksum = entry.getCrc();
    }

    static List<String> namesIn(Path file) throws IOException {
        try (ZipFile archive = openArchive(file)) {
            List<String> names = archive.stream()
                    .filter(entry -> !entry.isDirectory())
                    .map(ZipEntry::getName)
                    .collect(toList());
            if (new HashSet<>(names).size() < names.size()) {
                throw new ZipException("two of its files have the same name");
            }
            return names;
        }
    }

    static InputStream open(Path file, String name) throws IOException {
        ZipFile archive = openArchive(file);
        ZipEntry entry = archive.getEntry(name);
        if (entry == null) {
            archive.close();
            throw new NoSuchFileException(name);
        }
        return new ZipMember(archive, entry);
    }

    /** Names that are not marked as UTF-8 are in an unknown code page, and Latin-1 takes any bytes. */
    private static ZipFile openArchive(Path file) throws IOException {
        return new ZipFile(file.toFile(), ISO_8859_1);
    }

    @Override
    public int read(byte[] bytes, int offset, int length) throws IOException {
        int count = super.read(bytes, offset, length);
        if (count < 0 && getChecksum().getValue() != expectedChecksum) {
            throw new ZipException("wrong checksum");
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        archive.close();
    }
}
