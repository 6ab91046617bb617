package datax.connectors.spi;

import java.io.Serializable;

/** Reads splits. Tasks share it, also on other machines, so it holds only data that does not change. */
public interface SplitReader<S> extends Serializable {
    void read(S split, RowOutput output, JobContext job);
}
