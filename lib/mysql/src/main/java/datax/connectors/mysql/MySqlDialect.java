package datax.connectors.mysql;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.Catalog;
import datax.connectors.jdbc.connection.JdbcDriver;
import datax.connectors.jdbc.connection.ServerErrors;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.read.ReadDialect;
import datax.connectors.jdbc.type.TypeSystem;
import datax.connectors.jdbc.write.WriteDialect;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.Optional;

/** MySQL from version 5.7 on, and MariaDB. */
public enum MySqlDialect implements Dialect {
    INSTANCE;

    private static final String STRING = "'[^'\\\\]*+(?:(?:''|\\\\.)[^'\\\\]*+)*+'?";

    private static final JdbcDriver DRIVER = new JdbcDriver(
            "MariaDB Connector/J",
            "org.mariadb.jdbc.Driver",
            ". It is also the driver for MySQL. Copy mariadb-java-client-3.x.jar into %s.");
    private static final Syntax SYNTAX =
            new Syntax('`', Syntax.NameCase.KEPT, STRING + "|" + STRING.replace('\'', '"'), " FROM DUAL", "--", "#");
    private static final TypeSystem TYPES = new MySqlTypes();
    private static final ServerErrors ERRORS = new MySqlErrors(DRIVER);

    @Override
    public String title() {
        return "MySQL";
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
        return new MySqlCatalog(session);
    }

    @Override
    public ReadDialect reads() {
        return new MySqlReads();
    }

    @Override
    public WriteDialect writes() {
        return new MySqlWrites();
    }

    @Override
    public Optional<String> findVersionProblem(DatabaseMetaData server) throws SQLException {
        int major = server.getDatabaseMajorVersion();
        return major > 5 || (major == 5 && server.getDatabaseMinorVersion() >= 7)
                ? Optional.empty()
                : Optional.of("The server has version " + server.getDatabaseProductVersion()
                        + ", but the plugin needs MySQL 5.7 or later.");
    }

    @Override
    public void setUp(Session session) {
        MySqlSettings.configureSession(session);
    }
}
