package datax.connectors.csvreader;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.util.List;

/** One task's work: a file, a part of a large one, or several small ones in turn. */
final class FileSplit implements Serializable {
    final List<FileRead> reads;

    FileSplit(List<FileRead> reads) {
        this.reads = reads;
    }

    @Override
    public String toString() {
        return reads.stream().map(FileRead::toString).collect(joining("; "));
    }
}
