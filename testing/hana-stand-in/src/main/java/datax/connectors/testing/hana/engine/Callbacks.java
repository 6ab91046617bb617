package datax.connectors.testing.hana.engine;

import static java.util.Objects.requireNonNull;

import datax.connectors.testing.hana.catalog.GeneratedRows;
import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.catalog.SystemView;
import datax.connectors.testing.hana.sql.ScalarFunction;
import datax.connectors.testing.hana.type.Conversion;
import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Family;
import datax.connectors.testing.hana.type.Field;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.h2.tools.SimpleResultSet;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.h2.value.ValueBigint;
import org.h2.value.ValueBoolean;
import org.h2.value.ValueDecfloat;
import org.h2.value.ValueDouble;
import org.h2.value.ValueNull;
import org.h2.value.ValueVarbinary;
import org.h2.value.ValueVarchar;
import org.jspecify.annotations.Nullable;

/** The functions that translated SQL calls. H2 runs them on the thread of the session that asked. */
public final class Callbacks {
    static final ThreadLocal<Session> SESSION = new ThreadLocal<>();

    private static final Map<String, DataType> TYPES = new ConcurrentHashMap<>();

    private Callbacks() {}

    static List<String> definitions() {
        return List.of(
                alias("CONVERT DETERMINISTIC", "convert"),
                alias("CALL DETERMINISTIC", "call"),
                alias("GENERATED DETERMINISTIC", "generated"),
                alias("PARAMETER", "parameter"),
                alias("SESSION", "sessionValue"),
                alias("VARIABLE", "variable"),
                alias("SYSTEM_VIEW", "systemView"),
                alias("RECORD_COUNT", "recordCount"),
                alias("NEXT_IDENTITY", "nextIdentity"),
                alias("PASS_IDENTITY", "passIdentity"));
    }

    public static Value convert(Value value, String from, String to) {
        if (value instanceof ValueArray array) {
            Value[] elements = Arrays.stream(array.getList())
                    .map(element -> convert(element, from, to))
                    .toArray(Value[]::new);
            return ValueArray.get(elements, null);
        }
        return value instanceof ValueNull ? value : wrap(Conversion.convert(unwrap(value), type(from), type(to)));
    }

    public static Value call(String name, Value... arguments) {
        if (Arrays.stream(arguments).anyMatch(ValueNull.class::isInstance)) {
            return ValueNull.INSTANCE;
        }
        return wrap(ScalarFunction.apply(
                name, Arrays.stream(arguments).map(Callbacks::unwrap).toList()));
    }

    public static Value generated(long key, int column) {
        return wrap(GeneratedRows.row(key).get(column));
    }

    public static Value parameter(int number) {
        return wrap(session().argument(number));
    }

    public static Value sessionValue(String name) {
        return wrap(session().value(name));
    }

    public static @Nullable String variable(String name) {
        return session().variables().get(name);
    }

    /** H2 first calls this just for the columns, on a connection whose URL says so. */
    public static ResultSet systemView(Connection connection, String name) throws SQLException {
        SystemView view = SystemView.named(name).orElseThrow();
        SimpleResultSet result = new SimpleResultSet();
        for (Field field : view.fields()) {
            boolean text = field.type().family() == Family.TEXT;
            result.addColumn(
                    field.label(),
                    text ? Types.VARCHAR : Types.BIGINT,
                    field.type().length(),
                    0);
        }
        if (!connection.getMetaData().getURL().equals("jdbc:columnlist:connection")) {
            view.rows().apply(session().database().catalog()).forEach(row -> result.addRow(row.toArray()));
        }
        return result;
    }

    public static long recordCount(String schema, String table, int partition) {
        return session().database().count(new Name(schema, table), partition);
    }

    public static long nextIdentity(String table, long start, long step) {
        return session().database().nextIdentity(table, start, step);
    }

    /** H2 itself answers NULL for a NULL. */
    public static long passIdentity(String table, long given) {
        session().database().passIdentity(table, given);
        return given;
    }

    private static String alias(String name, String method) {
        return "CREATE ALIAS HANA_" + name + " FOR '" + Callbacks.class.getName() + "." + method + "'";
    }

    private static Session session() {
        return requireNonNull(SESSION.get());
    }

    private static DataType type(String id) {
        return TYPES.computeIfAbsent(id, DataType::parse);
    }

    private static Object unwrap(Value value) {
        return switch (value.getValueType()) {
            case Value.BOOLEAN -> value.getBoolean();
            case Value.INTEGER, Value.BIGINT -> value.getLong();
            case Value.NUMERIC, Value.DECFLOAT -> value.getBigDecimal();
            case Value.DOUBLE -> value.getDouble();
            case Value.VARBINARY -> value.getBytesNoCopy();
            default -> value.getString();
        };
    }

    private static Value wrap(@Nullable Object value) {
        if (value instanceof Long number) {
            return ValueBigint.get(number);
        } else if (value instanceof BigDecimal number) {
            return ValueDecfloat.get(number);
        } else if (value instanceof Double number) {
            return ValueDouble.get(number);
        } else if (value instanceof Boolean truth) {
            return ValueBoolean.get(truth);
        } else if (value instanceof byte[] bytes) {
            return ValueVarbinary.getNoCopy(bytes);
        }
        return value == null ? ValueNull.INSTANCE : ValueVarchar.get((String) value);
    }
}
