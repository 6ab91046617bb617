package datax.connectors.csvreader;

import datax.connectors.error.Excerpt;
import java.io.Serializable;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What to read of one file, and how. */
final class FileRead implements Serializable {
    final TextFile file;
    final FilePart part;

    /** Null for a file with no rows. */
    final @Nullable Table table;

    FileRead(TextFile file, FilePart part, @Nullable Table table) {
        this.file = file;
        this.part = part;
        this.table = table;
    }

    /** The file, and where the part starts. */
    String place() {
        return part.startsFile() ? file.toString() : file + " from line " + part.firstLine;
    }

    @Override
    public String toString() {
        return table == null
                ? file + ", with no rows"
                : place() + ", fields " + Arrays.toString(table.positions) + " by "
                        + Excerpt.of(table.dialect.delimiter);
    }

    /** How the file holds the job's columns. */
    static final class Table implements Serializable {
        final Dialect dialect;
        final Layout layout;

        /** For each column, the position of its field, or {@link ColumnSelection#CONSTANT}. */
        final int[] positions;

        final FileNumbers numbers;

        Table(Dialect dialect, Layout layout, int[] positions, FileNumbers numbers) {
            this.dialect = dialect;
            this.layout = layout;
            this.positions = positions;
            this.numbers = numbers;
        }

        /** Whether the job's columns are the file's, in its order. */
        boolean takesWholeRows() {
            return Arrays.equals(positions, IntStream.range(0, layout.width()).toArray());
        }
    }
}
