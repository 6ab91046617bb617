package datax.connectors.testing.hana.type;

/** A refusal with one of HANA's error codes. It reaches the client as an SQLException. */
public final class SqlError extends RuntimeException {
    public static final int GENERAL = 2;
    public static final int UNSUPPORTED = 7;
    public static final int LOGIN_FAILED = 10;
    public static final int LOCK_TIMEOUT = 131;
    public static final int DEADLOCK = 133;
    public static final int BUSY = 146;
    public static final int SYNTAX = 257;
    public static final int NO_PRIVILEGE = 258;
    public static final int NO_TABLE = 259;
    public static final int NO_COLUMN = 260;
    public static final int TYPE_MISMATCH = 266;
    public static final int AMBIGUOUS_COLUMN = 268;
    public static final int TOO_MANY_VALUES = 269;
    public static final int TOO_FEW_VALUES = 270;
    public static final int TOO_LONG = 274;
    public static final int NULL_REFUSED = 287;
    public static final int DUPLICATE_TABLE = 288;
    public static final int DUPLICATE_KEY = 301;
    public static final int BAD_DATE = 303;
    public static final int DIVISION_BY_ZERO = 304;
    public static final int MANY_ROWS = 305;
    public static final int DUPLICATE_COLUMN = 308;
    public static final int OVERFLOW = 314;
    public static final int ARGUMENT_COUNT = 316;
    public static final int NO_VIEW = 321;
    public static final int NO_FUNCTION = 328;
    public static final int BAD_NUMBER = 339;
    public static final int NO_SCHEMA = 362;
    public static final int DUPLICATE_SCHEMA = 386;
    public static final int NO_OBJECT = 397;
    public static final int HAS_DEPENDENTS = 417;
    public static final int NO_PARENT_ROW = 461;
    public static final int HAS_CHILD_ROW = 462;
    public static final int BAD_TEXT = 609;
    public static final int BAD_GEOMETRY = 669;
    public static final int CHECK_FAILED = 677;

    private final int code;

    public SqlError(int code, String message) {
        super(message);
        this.code = code;
    }

    public static SqlError unsupported(String what) {
        return new SqlError(UNSUPPORTED, "feature not supported: " + what);
    }

    public int code() {
        return code;
    }

    public String state() {
        return switch (code) {
            case LOGIN_FAILED -> "28000";
            case DUPLICATE_KEY -> "23000";
            default -> "HY000";
        };
    }

    /** Whether the error undoes the whole transaction, not just its statement. */
    public boolean rollsBack() {
        return (code >= 129 && code <= DEADLOCK) || code == 139 || code == 144 || code == 155;
    }
}
