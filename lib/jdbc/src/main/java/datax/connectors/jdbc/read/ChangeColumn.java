package datax.connectors.jdbc.read;

import datax.connectors.error.ErrorCode;
import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.row.type.FieldType;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** The column or expression that tells when a row last changed, and the questions that it answers. */
final class ChangeColumn {
    /** As text, ABAP's initial values and blanks sort below the first year. */
    private static final String FIRST_YEAR = "0001";

    private static final int MAX_INVALID_STAMPS = 100;
    private static final int VALUES_TO_JUDGE_BY = 1000;

    final String expression;
    final ColumnType type;
    /** Identifies the session's time zone, if the values are instants that are compared in it. */
    final Optional<String> sessionZone;

    private final TableQuery query;
    private final Kind kind;

    private ChangeColumn(TableQuery query, String expression, ColumnType stored, Optional<String> sessionZone) {
        this.sessionZone = sessionZone;
        this.query = query;
        this.expression = expression;
        kind = stored.fieldType().kind();
        type = kind == Kind.STRING ? query.dialect.types().holding(FieldType.of(Kind.STRING)) : stored;
    }

    /** The column that the job names, or the expression that it gives, whose type the server then tells. */
    static ChangeColumn describe(Session session, TableQuery query, String typed) {
        Optional<TableColumn> column = SelectList.columnOrExpression("incremental.column", typed, query.table);
        String expression = column.map(TableColumn::quoted).orElseGet(() -> query.enclosed(typed));
        ColumnType stored = column.orElseGet(() -> session.describe(
                                "use incremental.column " + expression, query.select(expression, Sql.EMPTY))
                        .get(0))
                .type();
        if (!stored.asStamp().isOrdered()
                || EnumSet.of(Kind.BYTES, Kind.TIME, Kind.BOOLEAN)
                        .contains(stored.fieldType().kind())) {
            throw ErrorCode.OPTION.error("incremental.column: " + expression + " has the type " + stored
                    + ". Use a timestamp, a date, a number or ABAP text, or an expression that gives one.");
        }
        return new ChangeColumn(
                query, expression, stored.asStamp(), query.dialect.reads().findComparisonZone(session, stored));
    }

    boolean isInstant() {
        return kind == Kind.TIMESTAMPTZ;
    }

    boolean isText() {
        return kind == Kind.STRING;
    }

    Sql is(String operator, String stamp) {
        return Sql.comparing(expression, operator, type, stamp);
    }

    /** The rows stamped from this time on. Among stamps with a time of day, one that is only a date counts for all its day. */
    Sql from(LocalDateTime time, StampKind stamps) {
        Sql later = is(">=", stamps.stampAt(time, type.fieldType()));
        String day = StampKind.DAY_DIGITS.stampAt(time, type.fieldType());
        if (stamps != StampKind.SECOND_DIGITS) {
            return later;
        }
        return later.or(isText() ? is("=", day) : is(">=", day).and(is("<=", "99991231")));
    }

    /** Whether a value can be compared with this column: a number may be beyond its range. */
    boolean holds(String stamp) {
        try {
            return type.mapping(JobZone.UTC).convert(stamp) != null;
        } catch (BadValue e) {
            return false;
        }
    }

    /** The rows that have no stamp: NULL, the empty date, or ABAP's initial value. */
    Sql unstamped(StampKind stamps) {
        Sql isNull = query.dialect.reads().isNull(expression);
        if (stamps == StampKind.NATIVE) {
            return isNull.or(type.isEmptyDate(expression));
        }
        if (isText()) {
            return isNull.or(is("<", stamps == StampKind.COUNTER ? "0" : FIRST_YEAR));
        }
        return stamps == StampKind.COUNTER ? isNull : isNull.or(is("<=", "0"));
    }

    /** What the stored values are. Empty while there are none to judge by. */
    Optional<StampKind> judge(Session session) {
        if (kind.isDateOrTime()) {
            return Optional.of(StampKind.NATIVE);
        }
        Sql distinct = query.withHint(
                query.select("DISTINCT " + expression, "", aboveInitial()).then(" LIMIT " + VALUES_TO_JUDGE_BY));
        List<String> values = session.values(action(), distinct, type);
        if (!values.isEmpty()) {
            return Optional.of(StampKind.of(values));
        }
        // Digits such as 0000000042 sort below the first year.
        return ask(session, "MAX", Sql.EMPTY)
                .filter(largest -> isText() && !largest.matches("0{8}(\\d{6})?|[0 ]*"))
                .map(largest -> StampKind.COUNTER);
    }

    /** The largest value of a counter. */
    Optional<String> largest(Session session) {
        Optional<String> largest = ask(session, "MAX", isText() ? is(">=", "0") : Sql.EMPTY);
        // As text, 9 comes after 10.
        if (isText()
                && largest.isPresent()
                && (!largest.get().matches("\\d+")
                        || count(
                                        session,
                                        is(">=", "0")
                                                .and(Sql.of("LENGTH(" + expression + ") <> "
                                                        + largest.get().length())))
                                > 0)) {
            throw ErrorCode.OPTION.error(
                    "incremental.column: " + expression + " holds text such as " + Excerpt.of(largest.get())
                            + ". A text column must hold only ABAP dates, or only numbers with the same number of digits."
                            + " Give an expression that converts it to a timestamp or a number, such as a CAST.");
        }
        return largest;
    }

    /** The latest stamp that is a real time and not after {@code now}. ABAP text may hold any characters. */
    Optional<String> latestUpTo(Session session, String now) {
        Sql stamped = kind.isDateOrTime() ? Sql.EMPTY : aboveInitial();
        Optional<String> latest = ask(session, "MAX", stamped.and(is("<=", now)));
        for (int invalid = 0;
                latest.isPresent() && !StampKind.timeOf(latest.get()).isPresent();
                invalid++) {
            if (invalid == MAX_INVALID_STAMPS) {
                throw ErrorCode.OPTION.error("incremental.column: " + expression
                        + " holds many values that are not a valid date or time, such as " + Excerpt.of(latest.get())
                        + ". If it is a counter, set incremental.counter.");
            }
            latest = ask(session, "MAX", stamped.and(is("<", latest.get())));
        }
        return latest;
    }

    long count(Session session, Sql condition) {
        return session.count(action(), query.select("COUNT(*)", condition));
    }

    private Sql aboveInitial() {
        return isText() ? is(">=", FIRST_YEAR) : is(">", "0");
    }

    private Optional<String> ask(Session session, String function, Sql condition) {
        return session.values(action(), query.select(function + "(" + expression + ")", condition), type).stream()
                .findFirst();
    }

    private String action() {
        return "read " + expression + " of " + query.table.name();
    }
}
