package datax.connectors.testing.hana.catalog;

import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A view keeps its query as HANA SQL, translated at each use with its parameters filled in. */
public record View(Name name, String query, String defaultSchema, List<Parameter> parameters, List<Field> fields)
        implements Relation {

    /** The default is H2 SQL; without one the parameter is mandatory. */
    public record Parameter(
            String name, DataType type, @Nullable String defaultSql) {}
}
