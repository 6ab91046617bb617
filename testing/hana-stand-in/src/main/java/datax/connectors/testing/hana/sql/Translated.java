package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.catalog.Catalog;
import datax.connectors.testing.hana.type.DataType;
import java.util.List;

/** A statement's plan, and the types of its parameters. */
public record Translated(Plan plan, List<DataType> parameters, boolean readsSystemViews) {
    public static Translated of(String sql, Catalog catalog, String schema) {
        Translation translation = new Translation(sql, catalog, schema);
        Plan plan = new StatementParser(translation).parse();
        return new Translated(plan, translation.typing.parameters(), translation.readsSystemViews);
    }
}
