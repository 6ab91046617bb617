package datax.connectors.testing.hana.fault;

/** The requests at which a fault can strike, and the text that its pattern is searched in. */
public enum Step {
    /** The user's name. */
    LOGIN,
    /** The statement. */
    PREPARE,
    /** The statement, prepared or direct. A batch is one request per packet. */
    EXECUTE,
    /** The cursor's query. The first 32 rows come with EXECUTE and need no fetch. */
    FETCH,
    /** Each statement of the transaction. Autocommit sends no such request. */
    COMMIT
}
