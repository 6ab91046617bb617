package datax.connectors.csvreader;

import datax.connectors.error.Excerpt;
import datax.connectors.row.Utf8Fields;
import datax.connectors.row.value.BadValue;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The fields of one row, as text. */
final class TextRow {
    private final long line;
    private final List<String> fields;
    private final @Nullable BitSet quoted;
    private final @Nullable BadValue fault;

    /** {@code fault} says why the fields may not be in their columns. */
    TextRow(long line, List<String> fields, @Nullable BitSet quoted, @Nullable BadValue fault) {
        this.line = line;
        this.fields = fields;
        this.quoted = quoted;
        this.fault = fault;
    }

    TextRow withFault(BadValue reason) {
        return new TextRow(line, fields, quoted, reason);
    }

    /** The line where the row starts, counted from 1. */
    long line() {
        return line;
    }

    int size() {
        return fields.size();
    }

    String field(int index) {
        return fields.get(index);
    }

    List<String> fields() {
        return fields;
    }

    /** Its fields, if they are still in UTF-8. */
    @Nullable
    Utf8Fields undecoded() {
        return fields instanceof Utf8Fields ? (Utf8Fields) fields : null;
    }

    /** Its fields' characters, and one for each delimiter. */
    long length() {
        long length = 0;
        for (String field : fields) {
            length += field.length() + 1L;
        }
        return length;
    }

    boolean isQuoted(int index) {
        return quoted != null && quoted.get(index);
    }

    /** The number of fields up to the last one that holds text. */
    int filledSize() {
        int size = fields.size();
        while (size > 0 && isEmpty(size - 1)) {
            size--;
        }
        return size;
    }

    /** Whether the row is nothing but delimiters and padding. */
    boolean isEmpty() {
        return quoted == null && filledSize() == 0;
    }

    /** It decodes nothing. */
    private boolean isEmpty(int index) {
        Utf8Fields texts = undecoded();
        return texts == null ? fields.get(index).isEmpty() : texts.length(index) == 0;
    }

    void requireWellFormed() throws BadValue {
        if (fault != null) {
            throw fault;
        }
    }

    boolean isComment() {
        return !isQuoted(0) && fields.get(0).startsWith("#");
    }

    /** Whether a quote stands where a program that writes this dialect would put none. */
    boolean hasLooseQuote(int quote) {
        return fault != null
                || IntStream.range(0, size())
                        .anyMatch(i -> !isQuoted(i) && fields.get(i).indexOf(quote) >= 0);
    }

    /** The fields that hold text, for a message. */
    String excerpt() {
        return Excerpt.of(String.join(", ", fields().subList(0, filledSize())));
    }
}
