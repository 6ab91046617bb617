package com.alibaba.datax.common.plugin;

/** The part of a plugin that runs once per job. */
public abstract class AbstractJobPlugin extends AbstractPlugin {}
