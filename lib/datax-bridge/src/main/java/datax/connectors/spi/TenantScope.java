package datax.connectors.spi;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The tenant, such as an SAP client, to which a reader limits the rows of a table. */
public final class TenantScope implements Serializable {
    /** The reader option that selects the tenant, for messages. */
    public final String optionName;

    public final String value;

    /** The index in a row of the column that holds {@link #value}, or -1 if the reader selects no such column. */
    public final int columnIndex;

    /** The names that a tenant column of a target may have. */
    public final List<String> columnNames;

    public TenantScope(String optionName, String value, int columnIndex, List<String> columnNames) {
        this.optionName = optionName;
        this.value = value;
        this.columnIndex = columnIndex;
        this.columnNames = new ArrayList<>(columnNames);
    }
}
