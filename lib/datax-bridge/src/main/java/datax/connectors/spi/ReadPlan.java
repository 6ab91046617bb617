package datax.connectors.spi;

import java.io.Serializable;
import java.util.List;

/** A split for each task, and the one reader that they share. So no split needs a copy of the schema. */
public final class ReadPlan<S extends Serializable> {
    private final SplitReader<S> reader;
    private final List<S> splits;

    /** There must be one split at least. */
    public ReadPlan(SplitReader<S> reader, List<S> splits) {
        this.reader = reader;
        this.splits = splits;
    }

    public SplitReader<S> reader() {
        return reader;
    }

    public List<S> splits() {
        return splits;
    }
}
