package datax.connectors.postgresql;

import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.time.Duration;

/** The session settings on which complete results and exact values depend. */
final class PostgresSettings {
    private static final String SET_UP = "set the session up";

    private PostgresSettings() {}

    static void configureSession(Session session) {
        // In any other style, the text of an interval means different things to different sessions.
        String settings = "SET intervalstyle = iso_8601; SET extra_float_digits = 3; SET array_nulls = on;"
                + " SET xmloption = content; SET bytea_output = hex; SET quote_all_identifiers = off";
        if (!session.isConfigured("gin_fuzzy_search_limit")) {
            // With a limit, an index scan returns a random subset of its rows.
            settings += "; SET gin_fuzzy_search_limit = 0";
        }
        if (!session.allowsRowSecurity() && !session.isConfigured("row_security")) {
            // A statement from which a policy would hide rows then fails.
            settings += "; SET row_security = off";
        }
        session.run(SET_UP, settings);
        // A rollback would undo these settings, and the job's own.
        session.commit(SET_UP);
    }

    static void configureWriter(Session session) {
        // After waiting for its turn, a transaction must see what the one before it has written.
        session.run(SET_UP, "SET default_transaction_isolation = 'read committed'");
        // A server that crashes would lose commits that it has confirmed.
        if (session.texts(SET_UP, Sql.of("SHOW synchronous_commit")).contains("off")) {
            session.run(SET_UP, "SET synchronous_commit = local");
        }
    }

    static void setLockTimeout(Session session, Duration lockTimeout) {
        session.run(SET_UP, "SET lock_timeout = " + Math.max(1, lockTimeout.toMillis()));
        session.commit(SET_UP);
    }
}
