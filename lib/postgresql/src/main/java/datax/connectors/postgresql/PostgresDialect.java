package datax.connectors.postgresql;

import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.connection.JdbcDriver;
import datax.connectors.jdbc.connection.ServerErrors;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.UserStatement;
import datax.connectors.jdbc.read.ReadDialect;
import datax.connectors.jdbc.type.TypeSystem;
import datax.connectors.jdbc.write.WriteDialect;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Optional;

/** PostgreSQL, from version 12 on. */
public enum PostgresDialect implements Dialect {
    INSTANCE;

    private static final String ESCAPED_STRING = "[eE]'[^'\\\\]*+(?:(?:''|\\\\.)[^'\\\\]*+)*+'?";
    private static final String DOLLAR_STRING = "(?<tag>\\$(?:[\\p{L}_][\\p{L}\\p{N}_]*)?\\$).*?(?:\\k<tag>|\\z)";
    private static final JdbcDriver DRIVER = new JdbcDriver(
            "The PostgreSQL JDBC driver", "org.postgresql.Driver", ". Copy postgresql-42.x.jar into %s.");
    private static final Syntax SYNTAX = new Syntax(
            '"',
            Syntax.NameCase.LOWER,
            String.join("|", Syntax.STANDARD_STRING, ESCAPED_STRING, DOLLAR_STRING),
            "",
            "--");
    private static final TypeSystem TYPES = new PostgresTypes();
    private static final ServerErrors ERRORS = new PostgresErrors(DRIVER);

    @Override
    public String title() {
        return "PostgreSQL";
    }

    @Override
    public JdbcDriver driver() {
        return DRIVER;
    }

    @Override
    public Syntax syntax() {
        return SYNTAX;
    }

    @Override
    public TypeSystem types() {
        return TYPES;
    }

    @Override
    public ServerErrors errors() {
        return ERRORS;
    }

    @Override
    public Catalog catalog(Session session) {
        return new PostgresCatalog(session);
    }

    @Override
    public ReadDialect reads() {
        return new PostgresReads();
    }

    @Override
    public WriteDialect writes() {
        return new PostgresWrites();
    }

    @Override
    public Optional<String> findVersionProblem(DatabaseMetaData server) throws SQLException {
        return server.getDatabaseMajorVersion() >= 12
                ? Optional.empty()
                : Optional.of("The server has version " + server.getDatabaseProductVersion()
                        + ", but the plugin needs PostgreSQL 12 or later.");
    }

    @Override
    public void validateSessionStatement(Session session, UserStatement statement) {
        if (TransactionPooledConnection.isWrapper(session.jdbc()) && !LocalSettings.isOnlySet(statement.tokens())) {
            throw ErrorCode.OPTION.error("session: jdbcUrl leads to a pooler in transaction mode, where the effect of "
                    + Excerpt.of(statement.toString()) + " would be lost to the job and reach other clients."
                    + " Write it as a SET statement, or set jdbcUrl to the server or to a pool in session mode.");
        }
    }

    @Override
    public void setUp(Session session) {
        PostgresSettings.configureSession(session);
    }

    @Override
    public boolean hasTransactionalDdl() {
        return true;
    }
}
