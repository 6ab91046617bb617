package datax.connectors.jdbc.read;

import datax.connectors.jdbc.connection.Server;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Detects a mistyped tenant. One table with a row of the tenant proves it, since any other may be empty for it. */
final class TenantValidator {
    private static final int MAX_LISTED_TENANTS = 20;

    private TenantValidator() {}

    static void validateTenant(List<SourceQuery> inputs) {
        Map<Server, List<TableQuery>> byServer = new LinkedHashMap<>();
        for (SourceQuery input : inputs) {
            if (input.table != null && input.table.getTenant().isPresent()) {
                byServer.computeIfAbsent(input.server, server -> new ArrayList<>())
                        .add(input.table);
            }
        }
        for (Map.Entry<Server, List<TableQuery>> database : byServer.entrySet()) {
            try (Session session = database.getKey().connect()) {
                if (database.getValue().stream().anyMatch(query -> hasTenantRows(session, query))) {
                    return;
                }
            }
        }
        byServer.forEach((server, queries) -> {
            try (Session session = server.connect()) {
                queries.forEach(query -> checkOtherTenants(session, query));
            }
        });
    }

    private static boolean hasTenantRows(Session session, TableQuery query) {
        return !queryTenants(session, query, "", query.getTenant().get().getCondition(), 1)
                .isEmpty();
    }

    private static void checkOtherTenants(Session session, TableQuery query) {
        Sql isNotNull = Sql.of(query.getTenant().get().column.quoted() + " IS NOT NULL");
        List<String> tenants = queryTenants(session, query, "DISTINCT ", isNotNull, MAX_LISTED_TENANTS);
        if (!tenants.isEmpty()) {
            Collections.sort(tenants);
            query.config.extension.checkEmptyTenant(query.table, tenants);
        }
    }

    /** Ignores the option {@code where}, which may match no row of a valid tenant. */
    private static List<String> queryTenants(
            Session session, TableQuery query, String quantifier, Sql condition, int limit) {
        Sql select = Sql.of("SELECT " + quantifier
                        + query.getTenant().get().column.quoted() + " FROM " + query.table.getSqlReference())
                .then(query.config.extension.arguments())
                .where(condition)
                .then(" LIMIT " + limit);
        return session.texts("read " + query.table.name(), query.withHint(select));
    }
}
