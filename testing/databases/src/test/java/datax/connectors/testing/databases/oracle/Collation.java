package datax.connectors.testing.databases.oracle;

import datax.connectors.testing.services.ServerVersion;
import datax.connectors.testing.services.ServerVersion.Product;
import java.util.List;

/** The collation of a text key. Each constant treats more keys as equal than the previous one, except in PostgreSQL, which never pads. */
enum Collation {
    NO_PAD,
    BINARY,
    CASE_INSENSITIVE;

    static final String CREATE_IN_POSTGRESQL =
            "CREATE COLLATION IF NOT EXISTS oracle_ci (provider = icu, locale = '@colStrength=primary', deterministic = false)";

    static List<Collation> getDistinct(ServerVersion server) {
        return server.is(Product.POSTGRESQL) || server.isBefore(Product.MYSQL, 8)
                ? List.of(BINARY, CASE_INSENSITIVE)
                : List.of(values());
    }

    String getName(ServerVersion server) {
        boolean postgres = server.is(Product.POSTGRESQL);
        return switch (this) {
            case NO_PAD -> server.is(Product.MARIADB) ? "utf8mb4_nopad_bin" : "utf8mb4_0900_bin";
            case BINARY -> postgres ? "\"C\"" : "utf8mb4_bin";
            case CASE_INSENSITIVE -> postgres ? "oracle_ci" : "utf8mb4_general_ci";
        };
    }
}
