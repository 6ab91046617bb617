package datax.connectors.testing.benchmark;

/** The size of a CSV job in each dimension. Its rows have {@code widthFactor} times ten fields, and are keyed by the first. */
record Shape(int rows, int widthFactor, int files, int partitions, int channels) {}
