package datax.connectors.runner.plugin;

import com.alibaba.datax.common.exception.DataXException;
import com.alibaba.datax.common.plugin.AbstractPlugin;
import com.alibaba.datax.common.util.Configuration;
import datax.connectors.runner.job.JobFailure;
import datax.connectors.runner.job.OutputText;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A loaded plugin. Every call into it goes through {@link #call} or {@link #run}. */
public final class Plugin {
    private static final Logger LOG = LoggerFactory.getLogger(Plugin.class);

    private final String name;
    private final String className;
    private final ClassLoader loader;

    Plugin(String name, String className, ClassLoader loader) {
        this.name = name;
        this.className = className;
        this.loader = loader;
    }

    public String name() {
        return name;
    }

    /** Makes the plugin's own Job or Task: its nested class with the simple name of {@code part}. */
    public <T extends AbstractPlugin> T create(Class<T> part, Configuration parameters) {
        return call(() -> {
            T instance = Class.forName(className + "$" + part.getSimpleName(), true, loader)
                    .asSubclass(part)
                    .getConstructor()
                    .newInstance();
            instance.setPluginJobConf(parameters);
            return instance;
        });
    }

    /** Calls with the plugin's loader as the context loader, and puts the plugin's name to any failure. */
    public <T> T call(Callable<T> action) {
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(loader);
        try {
            return action.call();
        } catch (Exception | LinkageError e) {
            throw new JobFailure(name + describe(e), e);
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    public void run(Runnable action) {
        call(Executors.callable(action));
    }

    /** The outcome is settled before {@code destroy}, so its failure is only worth a warning. */
    public void destroy(AbstractPlugin part) {
        Thread.interrupted(); // A pending interrupt would cut the clean-up short.
        try {
            run(part::destroy);
        } catch (JobFailure e) {
            LOG.warn("Clean-up failed: {}", e.getMessage());
            LOG.debug("The failure of the clean-up", e);
        }
    }

    private static String describe(Throwable failure) {
        if (failure instanceof DataXException coded) {
            return " [" + coded.getErrorCode().getCode() + "]: " + coded.getMessage();
        }
        if (failure instanceof JobFailure) {
            return ": " + failure.getMessage();
        }
        Throwable cause = failure.getCause();
        boolean causeIsTold = cause == null || failure.toString().contains(cause.toString());
        return ": " + OutputText.escape(failure.toString())
                + (causeIsTold ? "" : "\n  caused by " + OutputText.escape(String.valueOf(cause)));
    }
}
