package com.alibaba.datax.common.exception;

import com.alibaba.datax.common.spi.ErrorCode;

/** The failure of a job, with a code that says what kind it is. */
public class DataXException extends RuntimeException {
    private final transient ErrorCode errorCode;

    public DataXException(ErrorCode errorCode, String message) {
        super(message);
        this.errorCode = errorCode;
    }

    public ErrorCode getErrorCode() {
        return errorCode;
    }
}
