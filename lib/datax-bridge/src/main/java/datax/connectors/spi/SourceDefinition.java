package datax.connectors.spi;

import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the catalog of a source database says of a table, beyond the columns that the reader selects. */
public final class SourceDefinition implements Serializable {
    public static final SourceDefinition UNKNOWN =
            new SourceDefinition(Collections.emptyList(), Collections.emptyList(), Collections.emptyList(), null);

    /** Each unique key of which the reader selects all columns, as indexes in a row. A tenant column need not be selected. */
    public final List<List<Integer>> uniqueKeys;

    /** The primary key columns that the reader does not select. Empty if the reader sets {@code keyColumns}. */
    public final List<String> omittedKeyColumns;

    /** All columns of the table that the reader does not select. */
    public final List<String> omittedColumns;

    private final @Nullable TenantScope tenantScope;

    public SourceDefinition(
            List<List<Integer>> uniqueKeys,
            List<String> omittedKeyColumns,
            List<String> omittedColumns,
            @Nullable TenantScope tenantScope) {
        this.uniqueKeys = uniqueKeys;
        this.omittedKeyColumns = omittedKeyColumns;
        this.omittedColumns = omittedColumns;
        this.tenantScope = tenantScope;
    }

    /** Empty if the reader reads the rows of all tenants, or the table does not depend on a tenant. */
    public Optional<TenantScope> getTenantScope() {
        return Optional.ofNullable(tenantScope);
    }
}
