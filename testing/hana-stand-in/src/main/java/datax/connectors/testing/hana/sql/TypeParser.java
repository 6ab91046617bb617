package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.type.DataType;
import datax.connectors.testing.hana.type.Kind;
import datax.connectors.testing.hana.type.SqlError;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads a data type as DDL and CAST spell it. */
final class TypeParser {
    private static final Map<String, Kind> KINDS = kinds();

    private TypeParser() {}

    static DataType parse(Tokens tokens) {
        Kind kind = tokens.at(Token.Type.WORD) ? KINDS.get(tokens.peek(0).text()) : null;
        if (kind == null) {
            throw tokens.unexpected();
        }
        tokens.next();
        tokens.take("PRECISION");
        DataType type = tokens.at("(")
                ? sized(kind, tokens.tuple(tokens::integer))
                : DataType.of(kind == Kind.DECIMAL ? Kind.FLOATING_DECIMAL : kind);
        return type.withArray(tokens.take("ARRAY"));
    }

    static DataType sized(Kind kind, List<Integer> sizes) {
        int size = sizes.get(0);
        return switch (kind) {
            case DECIMAL -> DataType.decimal(within(size, 1, 38), sizes.size() > 1 ? within(sizes.get(1), 0, size) : 0);
            case DOUBLE -> DataType.of(within(size, 1, 53) < 25 ? Kind.REAL : Kind.DOUBLE);
            case ST_GEOMETRY, ST_POINT -> new DataType(kind, Integer.MAX_VALUE, 0, size, false);
            case REAL_VECTOR -> DataType.of(kind, within(size, 1, 65_000));
            case ALPHANUM -> DataType.of(kind, within(size, 1, 127));
            case CHAR, VARCHAR, NCHAR, NVARCHAR, SHORTTEXT, BINARY, VARBINARY ->
                DataType.of(kind, within(size, 1, DataType.MAX_LENGTH));
            default -> throw new SqlError(SqlError.SYNTAX, "sql syntax error: " + kind + " takes no length");
        };
    }

    private static int within(int size, int least, int most) {
        if (size < least || size > most) {
            throw new SqlError(
                    SqlError.SYNTAX, "sql syntax error: the size " + size + " is outside " + least + " to " + most);
        }
        return size;
    }

    private static Map<String, Kind> kinds() {
        Map<String, Kind> kinds = new HashMap<>(
                Map.of("INT", Kind.INTEGER, "DEC", Kind.DECIMAL, "FLOAT", Kind.DOUBLE, "LONGDATE", Kind.TIMESTAMP));
        EnumSet.complementOf(EnumSet.of(Kind.UNKNOWN, Kind.FLOATING_DECIMAL))
                .forEach(kind -> kinds.put(kind.name(), kind));
        return kinds;
    }
}
