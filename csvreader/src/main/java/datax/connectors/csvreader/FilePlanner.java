package datax.connectors.csvreader;

import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes tasks of files. It cuts large files where the job allows that, and lets small ones share a task. */
final class FilePlanner {
    private static final Logger LOG = LoggerFactory.getLogger(FilePlanner.class);

    /** A smaller part is not worth a task. */
    private static final long MIN_PART_BYTES = 1 << 20;

    /** Each part of a file that is not in UTF-8 has to decode all the text before it. */
    private static final int MAX_TRANSCODED_PARTS = 4;

    /** Files of equal size may still take unequal times, so each channel gets several tasks of them. */
    private static final int TASKS_PER_CHANNEL = 4;

    /** A small file counts as this large, for the time that it takes to open it. */
    private static final long MIN_FILE_BYTES = 4096;

    private final int channels;
    private final boolean cutsFiles;
    private final boolean joinsFiles;

    FilePlanner(int channels, boolean cutsFiles, boolean joinsFiles) {
        this.channels = channels;
        this.cutsFiles = cutsFiles && channels > 1;
        this.joinsFiles = joinsFiles;
    }

    /** The splits keep the order of the files. */
    List<FileSplit> plan(List<FileRead> files) {
        long channelBytes = files.stream().mapToLong(FilePlanner::weightOf).sum() / channels;
        List<FileSplit> splits = new ArrayList<>();
        List<FileRead> joined = new ArrayList<>();
        long room = 0;
        for (FileRead file : files) {
            List<FileRead> parts = partsOf(file, Math.max(channelBytes, MIN_PART_BYTES));
            if (parts.size() > 1) {
                parts.forEach(part -> splits.add(new FileSplit(Collections.singletonList(part))));
                room = 0;
                continue;
            }
            if (!joinsFiles || weightOf(file) > room) {
                joined = new ArrayList<>();
                splits.add(new FileSplit(joined));
                room = channelBytes / TASKS_PER_CHANNEL;
            }
            joined.add(file);
            room -= weightOf(file);
        }
        return splits;
    }

    private static long weightOf(FileRead read) {
        return Math.max(read.file.size(), MIN_FILE_BYTES);
    }

    private List<FileRead> partsOf(FileRead whole, long partBytes) {
        TextFile file = whole.file;
        FileRead.Table table = whole.table;
        int count = (int) Math.round((double) file.size() / partBytes);
        if (!cutsFiles || count < 2 || table == null) {
            return Collections.singletonList(whole);
        }
        // What a line of a printed list is depends on the lines above it.
        if (file.isCompressed() || table.dialect.list != null) {
            LOG.info(
                    "{} stays on one channel, because it is {}.",
                    file,
                    file.isCompressed() ? "compressed" : "a printed list");
            return Collections.singletonList(whole);
        }
        try {
            return cut(file, table.dialect, count, RowParser.BUFFER_SIZE).stream()
                    .map(part -> new FileRead(file, part, table))
                    .collect(toList());
        } catch (IOException e) {
            throw file.unreadable(e);
        }
    }

    /**
     * At most so many parts of about equal size. Only the text before a line break shows whether it stands within quotes, and
     * which line it ends. So all rows up to the last cut are scanned, though not decoded. The last part is larger where the text
     * grows on its way to UTF-8, as Chinese does.
     */
    static List<FilePart> cut(TextFile file, Dialect dialect, int maxParts, int bufferSize) throws IOException {
        long textBytes;
        int count;
        try (Utf8Input text = file.open(0)) {
            textBytes = file.size() / text.bytesPerLetter();
            count = text.canSeek() ? maxParts : Math.min(maxParts, MAX_TRANSCODED_PARTS);
        }
        List<FilePart> parts = new ArrayList<>();
        FilePart rest = FilePart.WHOLE;
        try (RowParser parser = new RowParser(file, rest, dialect, bufferSize)) {
            // The header belongs to the first part.
            parser.next();
            for (int i = 1; i < count; i++) {
                Optional<FilePart> next = parser.skipTo(textBytes * i / count);
                if (next.isPresent() && next.get().begin > rest.begin) {
                    parts.add(rest.before(next.get()));
                    rest = next.get();
                }
            }
        }
        parts.add(rest);
        return parts;
    }
}
