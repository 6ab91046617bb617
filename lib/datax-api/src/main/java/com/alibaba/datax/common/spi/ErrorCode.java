package com.alibaba.datax.common.spi;

/** A kind of failure. */
public interface ErrorCode {
    String getCode();

    String getDescription();
}
