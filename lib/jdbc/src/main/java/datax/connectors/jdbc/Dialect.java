package datax.connectors.jdbc;

import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.connection.JdbcDriver;
import datax.connectors.jdbc.connection.ServerErrors;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.UserStatement;
import datax.connectors.jdbc.read.ReadDialect;
import datax.connectors.jdbc.type.TypeSystem;
import datax.connectors.jdbc.write.WriteDialect;
import java.io.Serializable;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Optional;

/** All that depends on the kind of database. Each is an enum's one constant, so it costs a task nothing to carry. */
public interface Dialect extends Serializable {
    /** The product's name, for messages. */
    String title();

    JdbcDriver driver();

    Syntax syntax();

    TypeSystem types();

    ServerErrors errors();

    Catalog catalog(Session session);

    ReadDialect reads();

    WriteDialect writes();

    /** A sentence on a server that is too old. It is added to errors, since some jobs run on such a server all the same. */
    default Optional<String> findVersionProblem(DatabaseMetaData server) throws SQLException {
        return Optional.empty();
    }

    /** Rejects a statement of the option session that would not last for the whole session. */
    default void validateSessionStatement(Session session, UserStatement statement) {}

    /** Makes the settings on which exact values depend. It runs after the job's own session statements. */
    default void setUp(Session session) {}

    /** Whether CREATE and DROP need a commit, and some statements cannot run inside a transaction at all. */
    default boolean hasTransactionalDdl() {
        return false;
    }
}
