package datax.connectors.jdbc.connection;

import datax.connectors.error.ErrorCode;

/** The kinds of error that a server or its driver reports, by what can be done about them. */
public enum SqlError {
    /** A row's data is at fault. */
    DATA(ErrorCode.REFUSED),
    /** The transaction lost against another, and may win next time. */
    CONTENTION(ErrorCode.CONFLICT),
    /** The server is lost, or takes no work for now. A new connection may do. */
    CONNECTION(ErrorCode.CONNECTION),
    LOGIN(ErrorCode.LOGIN),
    PRIVILEGE(ErrorCode.DENIED),
    MISSING(ErrorCode.MISSING),
    OTHER(ErrorCode.REFUSED);

    final ErrorCode errorCode;

    SqlError(ErrorCode errorCode) {
        this.errorCode = errorCode;
    }
}
