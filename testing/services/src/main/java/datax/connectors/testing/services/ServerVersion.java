package datax.connectors.testing.services;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;

/** The product and the version that a server reports. */
public record ServerVersion(Product product, int major, int minor) {
    public enum Product {
        HANA,
        POSTGRESQL,
        MARIADB,
        MYSQL
    }

    public static ServerVersion query(TestingDatabase server) {
        try (Connection connection = server.connect()) {
            DatabaseMetaData metadata = connection.getMetaData();
            Product product =
                    switch (metadata.getDatabaseProductName()) {
                        case "PostgreSQL" -> Product.POSTGRESQL;
                        case "MariaDB" -> Product.MARIADB;
                        case "MySQL" -> Product.MYSQL;
                        default -> Product.HANA;
                    };
            return new ServerVersion(product, metadata.getDatabaseMajorVersion(), metadata.getDatabaseMinorVersion());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    public boolean is(Product expected) {
        return product == expected;
    }

    /** False for any other product. */
    public boolean isAtLeast(Product expected, int minimumMajor) {
        return is(expected) && major >= minimumMajor;
    }

    /** False for any other product. */
    public boolean isBefore(Product expected, int minimumMajor) {
        return is(expected) && major < minimumMajor;
    }

    @Override
    public String toString() {
        return product + " " + major + "." + minor;
    }
}
