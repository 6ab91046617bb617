package datax.connectors.testing.databases.oracle;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The DDL of the row triggers in one schema. */
record TriggerBuilder(boolean postgres, Side side, String schema, String auditTable) {
    List<String> buildTriggers(Table table) {
        return table.features.keySet().stream()
                .filter(feature -> table.has(feature, side))
                .flatMap(feature -> buildFeature(table.name, feature))
                .toList();
    }

    private Stream<String> buildFeature(String table, Feature feature) {
        String name = table + "_" + feature.name().toLowerCase(Locale.ROOT).replace("_trigger", "");
        String audit = "INSERT INTO " + auditTable + " VALUES (1)";
        List<String> allEvents = List.of("INSERT", "UPDATE", "DELETE");
        List<String> writes = List.of("INSERT", "UPDATE");
        return switch (feature) {
            case AUDIT_TRIGGER_AFTER -> buildTrigger(table, name, "AFTER", allEvents, audit);
            case AUDIT_TRIGGER_BEFORE -> buildTrigger(table, name, "BEFORE", allEvents, audit);
            case CHANGING_TRIGGER ->
                buildTrigger(
                        table,
                        name,
                        "BEFORE",
                        writes,
                        "IF NEW.row_version % 11 = 0 THEN " + (postgres ? "" : "SET ")
                                + "NEW.note = 'changed'; END IF");
            case DISCARDING_TRIGGER ->
                buildTrigger(
                        table,
                        name,
                        "BEFORE",
                        writes,
                        "IF NEW.row_version % 11 = 0 AND NEW.scope_id = 1 THEN RETURN NULL; END IF");
            case DELETE_DISCARDING_TRIGGER ->
                buildTrigger(
                        table,
                        name,
                        "BEFORE",
                        List.of("DELETE"),
                        "IF OLD.row_version % 2 = 0 THEN RETURN NULL; END IF");
            default -> Stream.empty();
        };
    }

    private Stream<String> buildTrigger(String table, String name, String timing, List<String> events, String body) {
        if (!postgres) {
            return events.stream()
                    .map(event -> "CREATE TRIGGER %1$s.%2$s_%4$s %3$s %4$s ON %1$s.%5$s FOR EACH ROW %6$s"
                            .formatted(schema, name, timing, event, table, body));
        }
        return Stream.of(
                "CREATE FUNCTION %s.%s() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN %s; IF TG_OP = 'DELETE' THEN RETURN OLD; END IF; RETURN NEW; END $$"
                        .formatted(schema, name, body),
                "CREATE TRIGGER %2$s %3$s %4$s ON %1$s.%5$s FOR EACH ROW EXECUTE FUNCTION %1$s.%2$s()"
                        .formatted(schema, name, timing, String.join(" OR ", events), table));
    }
}
