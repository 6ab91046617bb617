package datax.connectors.runner.probe;

import com.alibaba.datax.common.exception.DataXException;
import com.alibaba.datax.common.plugin.AbstractPlugin;
import com.alibaba.datax.common.spi.ErrorCode;
import com.alibaba.datax.common.util.Configuration;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs each phase of a test plugin, and fails or blocks in the one that its parameters name. */
final class Probe {
    private static final Logger LOG = LoggerFactory.getLogger(Probe.class);

    private record Code(String getCode, String getDescription) implements ErrorCode {}

    private Probe() {}

    static void enter(AbstractPlugin plugin, String phase) {
        String name = plugin.getClass().getName().replaceAll(".*Probe", "").replace('$', '.') + "." + phase;
        if (Thread.currentThread().getContextClassLoader() != plugin.getClass().getClassLoader()) {
            throw new IllegalStateException("wrong context loader in " + name);
        }
        LOG.info("> {}", name);
        Configuration parameters = plugin.getPluginJobConf();
        if (name.equals(parameters.get("failIn"))) {
            String code = Objects.toString(parameters.get("code"), "BROKEN");
            throw new DataXException(new Code(code, ""), "failed in " + name);
        }
        if (name.equals(parameters.get("sleepIn"))) {
            try {
                Thread.sleep(number(plugin, "millis", 600_000));
            } catch (InterruptedException e) {
                LOG.info("swallowed an interrupt in {}", name);
            }
        }
    }

    static long number(AbstractPlugin plugin, String key, long standard) {
        return plugin.getPluginJobConf().get(key) instanceof Number number ? number.longValue() : standard;
    }
}
