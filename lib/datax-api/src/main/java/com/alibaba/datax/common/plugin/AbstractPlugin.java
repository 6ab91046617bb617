package com.alibaba.datax.common.plugin;

import com.alibaba.datax.common.util.Configuration;
import org.jspecify.annotations.Nullable;

/** The lifecycle and the parameters that jobs and tasks have in common. */
public abstract class AbstractPlugin {
    private Configuration pluginJobConf = Configuration.newDefault();
    private @Nullable Configuration peerPluginJobConf;
    private @Nullable String peerPluginName;

    public abstract void init();

    /** The only call of a dry run. */
    public void preCheck() {}

    public void prepare() {}

    /** Runs only after success. */
    public void post() {}

    /** Runs after success and after failure. */
    public abstract void destroy();

    public Configuration getPluginJobConf() {
        return pluginJobConf;
    }

    public void setPluginJobConf(Configuration pluginJobConf) {
        this.pluginJobConf = pluginJobConf;
    }

    public @Nullable Configuration getPeerPluginJobConf() {
        return peerPluginJobConf;
    }

    public void setPeerPluginJobConf(Configuration peerPluginJobConf) {
        this.peerPluginJobConf = peerPluginJobConf;
    }

    public @Nullable String getPeerPluginName() {
        return peerPluginName;
    }

    public void setPeerPluginName(String peerPluginName) {
        this.peerPluginName = peerPluginName;
    }
}
