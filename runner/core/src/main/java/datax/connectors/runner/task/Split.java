package datax.connectors.runner.task;

import com.alibaba.datax.common.util.Configuration;

/** The parameters of one reader task and of its writer task. */
public record Split(int id, Configuration reader, Configuration writer) {}
