package datax.connectors.testing.hana.wire;

/** The kinds of part that the stand-in reads or writes. */
enum PartKind {
    SQL(3),
    ROWS(5),
    ERRORS(6),
    STATEMENT_ID(10),
    ROW_COUNTS(12),
    CURSOR_ID(13),
    READ_LOB_REQUEST(17),
    READ_LOB_REPLY(18),
    WRITE_LOB_REQUEST(28),
    WRITE_LOB_REPLY(30),
    PARAMETERS(32),
    AUTHENTICATION(33),
    CONNECT_OPTIONS(42),
    FETCH_SIZE(45),
    PARAMETER_METADATA(47),
    RESULT_METADATA(48),
    CLIENT_INFO(57),
    TRANSACTION_FLAGS(64),
    TENANT_INFO(67);

    final int code;

    PartKind(int code) {
        this.code = code;
    }
}
