package datax.connectors.row;

/** What a row asks of the target. A plain read gives upserts. */
public enum RowKind {
    /** Add the row, or replace the one that has its key. */
    UPSERT,
    /** Remove the row that has its key. Its other values are usually absent. */
    DELETE
}
