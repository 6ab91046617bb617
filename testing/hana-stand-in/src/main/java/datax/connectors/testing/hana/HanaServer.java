package datax.connectors.testing.hana;

/** Something that SAP's driver can log in to. Closing it stops whatever was started for it. */
public interface HanaServer extends AutoCloseable {
    String url();

    String user();

    String password();

    @Override
    void close();
}
