package datax.connectors.spi;

import java.io.Serializable;

/** Writes a task's rows. Tasks share it, also on other machines, so it holds only data that does not change. */
public interface RowWriter extends Serializable {
    /** Returns only when every row is stored. */
    void write(RowInput rows, JobContext job);

    /** Whether a task may start again after an attempt that stored some or all of its rows. */
    boolean canRerun(boolean duplicatesAccepted);
}
