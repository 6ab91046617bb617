package datax.connectors.testing.hana.catalog;

import org.jspecify.annotations.Nullable;

/** Another name for a table or view, which need not exist. {@code database} is set where it lies in another tenant. */
public record Synonym(Name name, @Nullable String database, Name target) implements Relation {
    /** Schema S of tenant D is imitated by this database's schema "D.S". */
    public Name localTarget() {
        return database == null ? target : new Name(database + "." + target.schema(), target.object());
    }
}
