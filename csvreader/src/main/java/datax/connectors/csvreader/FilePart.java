package datax.connectors.csvreader;

import java.io.Serializable;

/** Whole rows of a file that follow each other. Its offsets count the bytes of the file's text in UTF-8. */
final class FilePart implements Serializable {
    static final FilePart WHOLE = new FilePart(0, 1, Long.MAX_VALUE);

    final long begin;
    final long firstLine;
    final long end;

    private FilePart(long begin, long firstLine, long end) {
        this.begin = begin;
        this.firstLine = firstLine;
        this.end = end;
    }

    /** All from the row that starts at this offset and in this line. */
    static FilePart from(long offset, long line) {
        return new FilePart(offset, line, Long.MAX_VALUE);
    }

    FilePart before(FilePart next) {
        return new FilePart(begin, firstLine, next.begin);
    }

    boolean startsFile() {
        return begin == 0;
    }
}
