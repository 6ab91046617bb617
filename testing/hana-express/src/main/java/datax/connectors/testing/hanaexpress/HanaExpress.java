package datax.connectors.testing.hanaexpress;

import static java.util.Objects.requireNonNull;

import com.github.dockerjava.api.command.CreateContainerCmd;
import com.github.dockerjava.api.model.ExposedPort;
import com.github.dockerjava.api.model.PortBinding;
import com.github.dockerjava.api.model.Ports;
import com.github.dockerjava.api.model.Ulimit;
import datax.connectors.testing.hana.HanaServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.testcontainers.containers.GenericContainer;
import org.testcontainers.containers.wait.strategy.Wait;
import org.testcontainers.utility.DockerImageName;

/** The tenant database of SAP HANA Express. It takes minutes to start, so a JVM has one, which ends with the JVM. */
public final class HanaExpress implements HanaServer {
    private static final String IMAGE = "saplabs/hanaexpress:2.00.061.00.20220519.1";
    private static final int TENANT_PORT = 39_041;
    private static final long OPEN_FILES = 1_048_576;
    private static final String PASSWORD = "Hx1" + UUID.randomUUID().toString().replace("-", "");
    private static final GenericContainer<?> CONTAINER =
            new GenericContainer<>(DockerImageName.parse(System.getProperty("hana.express.image", IMAGE)));

    /** Called by ServiceLoader. */
    public HanaExpress() {
        start();
    }

    private static synchronized void start() {
        if (CONTAINER.isRunning()) {
            return;
        }
        if (!Boolean.getBoolean("hana.express.acceptLicense")) {
            throw new IllegalStateException(
                    "HANA Express runs only under SAP's licence; to accept it, add -Dhana.express.acceptLicense=true");
        }
        CONTAINER
                .withExposedPorts(TENANT_PORT)
                .withCommand("--master-password", PASSWORD, "--agree-to-sap-license")
                .withCreateContainerCmdModifier(HanaExpress::configure)
                .waitingFor(Wait.forLogMessage(".*Startup finished.*\\s", 1).withStartupTimeout(Duration.ofMinutes(20)))
                .start();
    }

    private static void configure(CreateContainerCmd command) {
        requireNonNull(command.getHostConfig())
                .withPortBindings(new PortBinding(Ports.Binding.bindIp("127.0.0.1"), ExposedPort.tcp(TENANT_PORT)))
                .withUlimits(List.of(new Ulimit("nofile", OPEN_FILES, OPEN_FILES)))
                .withSysctls(Map.of(
                        "kernel.shmmax", "1073741824",
                        "kernel.shmall", "8388608",
                        "net.ipv4.ip_local_port_range", "40000 60999"));
    }

    @Override
    public String url() {
        return "jdbc:sap://127.0.0.1:" + CONTAINER.getMappedPort(TENANT_PORT);
    }

    @Override
    public String user() {
        return "SYSTEM";
    }

    @Override
    public String password() {
        return PASSWORD;
    }

    /** Leaves the container to the next test class. Testcontainers removes it when the JVM has ended. */
    @Override
    public void close() {}
}
