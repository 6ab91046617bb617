package datax.connectors.spi;

/**
 * The bytes that one task may fill with rows. A plugin's tasks share an eighth of the heap, so that more channels make
 * its fetches and batches smaller, and not the job larger. A writer whose commits are slow fills its share twice over.
 */
public final class HeapShare {
    private static final long FOR_ALL_TASKS = Runtime.getRuntime().maxMemory() / 8;

    private HeapShare() {}

    /** For one of so many tasks that run at once. */
    public static long among(int tasks) {
        return FOR_ALL_TASKS / tasks;
    }
}
