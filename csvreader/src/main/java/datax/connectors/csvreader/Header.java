package datax.connectors.csvreader;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.Excerpt;
import datax.connectors.row.type.NameIndex;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;

/** The names in a file's header row. They match whatever their letter case and the spaces around them. */
final class Header implements Serializable {
    private final List<String> names;
    private final NameIndex index;

    private Header(List<String> names) {
        this.names = names;
        index = new NameIndex(names);
    }

    static Header of(TextRow row) {
        return new Header(row.fields().subList(0, row.filledSize()).stream()
                .map(String::trim)
                .collect(toList()));
    }

    List<String> names() {
        return names;
    }

    /** The fields with exactly this name, or else those that differ from it only in letter case. */
    List<Integer> positionsOf(String name) {
        return index.positionsOf(name);
    }

    boolean hasAll(List<String> wanted) {
        return wanted.stream().noneMatch(name -> positionsOf(name).isEmpty());
    }

    boolean agreesWith(Header other) {
        return names.size() == other.names.size()
                && IntStream.range(0, names.size()).allMatch(i -> names.get(i).equalsIgnoreCase(other.names.get(i)));
    }

    /** A single column may well hold its own name as a value. */
    boolean isRepeatedBy(TextRow row) {
        for (int i = 0; i < names.size(); i++) {
            if (!names.get(i).equals(row.field(i))) {
                return false;
            }
        }
        return names.size() > 1;
    }

    @Override
    public String toString() {
        String all = String.join(", ", names);
        return all.length() <= 500 ? "(" + all + ")" : Excerpt.of(all);
    }
}
