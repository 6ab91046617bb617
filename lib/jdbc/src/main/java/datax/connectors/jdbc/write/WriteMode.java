package datax.connectors.jdbc.write;

/** What a job does to the rows that the table has. */
enum WriteMode {
    INSERT,
    UPSERT,
    OVERWRITE
}
