package datax.connectors.postgresql;

import static datax.connectors.postgresql.PostgresType.NO_SIZE;
import static java.util.stream.Collectors.toList;

import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import datax.connectors.jdbc.type.ColumnType;
import datax.connectors.jdbc.type.TypeSystem;
import datax.connectors.row.type.FieldType;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** PostgreSQL's types by their names, and the one for each of ours. */
final class PostgresTypes extends TypeSystem {
    private static final Pattern DECLARATION = Pattern.compile(
            "(?<name>[a-z0-9_ ]+?) ?(?:\\( ?(?<size>\\d{1,8}) ?(?:, ?(?<scale>-?\\d{1,4}) ?)?\\))?(?<zone> with(?:out)? time zone)?(?<array>(?:\\[])*)");

    private static final int MAX_VARCHAR_LENGTH = 10 << 20;
    private static final int MAX_NUMERIC_DIGITS = 1000;

    private static final String CITEXT_NAME = "SELECT format_type(t.oid, NULL) FROM pg_catalog.pg_extension"
            + " JOIN pg_catalog.pg_type t ON typnamespace = extnamespace AND typname = extname"
            + " WHERE extname = 'citext' AND has_schema_privilege(extnamespace, 'USAGE')";
    private static final String COLLATION_COUNT = "SELECT count(*) FROM pg_catalog.pg_collation"
            + " WHERE NOT collisdeterministic AND collnamespace::regnamespace || '.' || quote_ident(collname) = ?";

    PostgresTypes() {
        super("postgresql:");
    }

    /** What {@code format_type} gives for a type that is neither an array nor a domain. */
    static PostgresType ofCatalog(String declaration) {

        return read(withoutSchema(declaration)).orElseGet(() -> PostgresType.of(declaration, NO_SIZE, 0));
    }

    /** The driver gives a domain's base type, starts an array's name with an underscore, and calls an enum a VARCHAR. */
    @Override
    public ColumnType ofResult(ResultSetMetaData result, int column) throws SQLException {
        boolean array = result.getColumnType(column) == Types.ARRAY;
        String shown = withoutSchema(result.getColumnTypeName(column).replace("\"", ""));
        String name = array ? shown.replaceFirst("^_", "") : shown;
        if (!BaseType.named(name).isPresent()
                && (result.getColumnType(column) == Types.VARCHAR || (array && !name.equals("money")))) {
            // An array is read as text, whatever it holds.
            return array ? PostgresType.ENUM.array() : PostgresType.ENUM;
        }
        boolean hasFraction = BaseType.named(name).filter(BaseType::hasFraction).isPresent();
        int size = hasFraction ? result.getScale(column) : result.getPrecision(column);
        boolean unlimited = hasFraction
                ? size > PostgresType.MAX_FRACTION_DIGITS
                : size <= 0 || size > MAX_VARCHAR_LENGTH || result.getScale(column) > size;
        PostgresType type = PostgresType.of(name, unlimited ? NO_SIZE : size, result.getScale(column));
        return array ? type.array() : type;
    }

    @Override
    public Optional<ColumnType> parse(String declaration) {
        return read(declaration.toLowerCase(Locale.ROOT).replaceAll("\\s+", " "))
                .map(ColumnType.class::cast);
    }

    /** PostgreSQL's float has 64 bits. */
    @Override
    public Optional<ColumnType> named(String text) {
        return parse(text.replaceFirst("(?i)^float$", "float8"));
    }

    @Override
    protected ColumnType holding(FieldType type, boolean fromDatabase, boolean inKey) {
        int size = type.precision();
        int fraction = Math.min(type.scale(), PostgresType.MAX_FRACTION_DIGITS);
        switch (type.kind()) {
            case STRING:
                return size == 0 || size > MAX_VARCHAR_LENGTH ? unsized("text") : PostgresType.of("varchar", size, 0);
            case DECIMAL:
                return size == 0 || size > MAX_NUMERIC_DIGITS
                        ? unsized("numeric")
                        : PostgresType.of("numeric", size, type.scale());
            case BOOLEAN:
                return unsized("boolean");
            case SHORT:
                return unsized("smallint");
            case INT:
                return unsized("integer");
            case LONG:
                return unsized("bigint");
            case FLOAT:
                return unsized("real");
            case DOUBLE:
                return unsized("double precision");
            case BYTES:
                return unsized("bytea");
            case DATE:
                return unsized("date");
            case TIME:
                return PostgresType.of("time", fraction, 0);
            case TIMESTAMP:
                return PostgresType.of("timestamp", fraction, 0);
            case TIMESTAMPTZ:
                return PostgresType.of("timestamptz", fraction, 0);
        }
        throw new AssertionError(type);
    }

    /** Without the extension citext or the source's collation, a column gets the default, which compares exactly. */
    @Override
    public List<TableColumn> adaptToServer(Session session, List<TableColumn> columns, List<String> key) {
        return columns.stream()
                .map(column -> column.withType(adaptCollation(session, (PostgresType) column.type())))
                .collect(toList());
    }

    private static PostgresType adaptCollation(Session session, PostgresType type) {
        String action = "read the collations";
        String collation = type.getCollation().orElse(null);
        if (type.toString().replace("[]", "").equals(PostgresType.CITEXT)) {
            List<String> names = session.texts(action, Sql.of(CITEXT_NAME));
            return names.isEmpty() ? type.withCollation(null) : type.asCitext(names.get(0));
        }
        boolean isAvailable = collation == null
                || collation.equals(PostgresType.CITEXT)
                || session.count(action, Sql.of(COLLATION_COUNT, collation)) > 0;
        return isAvailable ? type : type.withCollation(null);
    }

    private static PostgresType unsized(String name) {
        return PostgresType.of(name, NO_SIZE, 0);
    }

    private static Optional<PostgresType> read(String declaration) {
        Matcher parts = DECLARATION.matcher(declaration);
        if (!parts.matches()) {
            return Optional.empty();
        }
        PostgresType type = PostgresType.of(
                parts.group("name") + Objects.toString(parts.group("zone"), ""),
                parts.group("size") == null ? NO_SIZE : Integer.parseInt(parts.group("size")),
                parts.group("scale") == null ? 0 : Integer.parseInt(parts.group("scale")));
        return Optional.of(parts.group("array").isEmpty() ? type : type.array()).filter(PostgresType::isSupported);
    }

    /** An extension's type has its schema before it, unless that is on the search path. */
    private static String withoutSchema(String name) {
        return name.replaceFirst("^.*\\.(?=_?(citext|hstore|ltree)$)", "");
    }
}
