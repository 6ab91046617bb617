package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.catalog.Table;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** What SET, LOCK TABLE and the transaction statements can do to their session. */
public interface SessionControl {
    void setSchema(String schema);

    /** Null unsets it. */
    void setVariable(String name, @Nullable String value);

    void setLockTimeout(Duration timeout);

    void setReadOnly(boolean readOnly);

    void lock(Table table, boolean noWait);

    /** Runs H2 SQL within the session. */
    void pass(String sql);

    void commit();

    void rollback();
}
