package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import java.util.Collections;
import java.util.List;

/** The foreign keys, triggers and identity columns of a target table. */
final class TableConstraints {
    static final TableConstraints NONE = new TableConstraints();

    List<ForeignKey> outgoingKeys = Collections.emptyList();

    /** Those that reference the table. They are read only if the job could violate or fire one. */
    List<ForeignKey> incomingKeys = Collections.emptyList();

    List<Trigger> triggers = Collections.emptyList();
    List<IdentityColumn> identityColumns = Collections.emptyList();

    /** Whether {@link #incomingKeys} may be incomplete, because they were not read or the user may not read the catalog. */
    boolean areIncomingKeysUnknown;

    /** Whether the catalog shows this user only the foreign keys of some tables. */
    boolean mayHaveHiddenKeys;

    boolean mayHaveHiddenTriggers;

    /** Whether the user may not select from the table. It is tested only where triggers make that necessary. */
    boolean isUnreadable;

    List<ForeignKey> getSelfReferencingKeys() {
        return outgoingKeys.stream().filter(ForeignKey::isSelfReferencing).collect(toList());
    }

    boolean isAlwaysGeneratedIdentity(TableColumn column) {
        return identityColumns.stream()
                .anyMatch(identity -> identity.isAlwaysGenerated && identity.name.equals(column.name()));
    }
}
