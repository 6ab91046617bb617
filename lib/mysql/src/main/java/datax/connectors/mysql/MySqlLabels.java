package datax.connectors.mysql;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.PrimitiveIterator;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Recovers ENUM and SET labels with supplementary characters, such as emoji, which the utf8mb3 catalog shows as {@code ?}.
 * The server converts a label's number to the exact label when it assigns the number to a column of that type. Where the
 * user cannot make it do so, the stored values give the labels that are in use.
 */
final class MySqlLabels {
    private static final Logger LOG = LoggerFactory.getLogger(MySqlLabels.class);
    private static final String ACTION = "read the labels of an ENUM or SET column";

    private final Session session;
    private final TableName table;
    private final String column;
    private final MySqlType type;
    private final List<String> labels;
    private final List<Integer> unresolvedIndexes;

    private MySqlLabels(Session session, TableName table, TableColumn column) {
        this.session = session;
        this.table = table;
        this.column = column.quoted();
        type = (MySqlType) column.type();
        labels = new ArrayList<>(type.labels);
        unresolvedIndexes = IntStream.range(0, labels.size())
                .filter(i -> labels.get(i).contains("?"))
                .boxed()
                .collect(toList());
    }

    static TableColumn restoreLabels(Session session, TableName table, TableColumn column) {
        MySqlType type = (MySqlType) column.type();
        boolean mayBeLossy = type.labels.stream().anyMatch(label -> label.contains("?"))
                && type.collation != null
                && type.collation.matches("(utf8mb4|utf16|utf32|gb18030).*");
        return mayBeLossy ? column.withType(new MySqlLabels(session, table, column).resolveType()) : column;
    }

    private MySqlType resolveType() {
        tryLookup(this::readFromRecursiveQuery);
        tryLookup(this::readFromTemporaryTable);
        tryLookup(() -> readLabels("", table.toString()));
        PrimitiveIterator.OfInt replacements = String.join("", labels)
                .codePoints()
                .filter(MySqlLabels::isShownAsQuestionMark)
                .iterator();
        StringBuilder declaration = new StringBuilder();
        for (int character : type.portableDeclaration().codePoints().toArray()) {
            declaration.appendCodePoint(isShownAsQuestionMark(character) ? replacements.nextInt() : character);
        }
        MySqlType resolved = MySqlTypes.ofCatalog(declaration.toString(), type.collation);
        return unresolvedIndexes.isEmpty() ? resolved : resolved.withUnresolvedLabels();
    }

    private static boolean isShownAsQuestionMark(int character) {
        return character == '?' || Character.isSupplementaryCodePoint(character);
    }

    /** A lookup fails where the server lacks its syntax, or the user lacks its privilege. */
    private void tryLookup(Runnable lookup) {
        try {
            if (!unresolvedIndexes.isEmpty()) {
                lookup.run();
            }
        } catch (ConnectorException e) {
            if (e.code() == ErrorCode.CONNECTION) {
                throw e;
            }
            LOG.debug("A label lookup for {} of {} failed.", column, table, e);
        }
    }

    /** In MariaDB, the column of a recursive query keeps its ENUM or SET type. */
    private void readFromRecursiveQuery() {
        readLabels(
                "WITH RECURSIVE datax_labels (datax_depth, " + column + ") AS (SELECT 0, t." + column
                        + " FROM (SELECT 1) one_row LEFT JOIN " + table + " t ON FALSE"
                        + " UNION ALL SELECT 1, n FROM datax_labels, (" + selectUnresolvedNumbers()
                        + ") numbers WHERE datax_depth = 0) ",
                "datax_labels");
    }

    private void readFromTemporaryTable() {
        TableName temporary = table.sibling("datax_labels");
        session.run(
                ACTION, "CREATE TEMPORARY TABLE " + temporary + " AS SELECT " + column + " FROM " + table + " LIMIT 0");
        try {
            session.run(ACTION, "INSERT INTO " + temporary + " (" + column + ") " + selectUnresolvedNumbers());
            readLabels("", temporary.toString());
        } finally {
            session.run(ACTION, "DROP TEMPORARY TABLE " + temporary);
        }
    }

    private String selectUnresolvedNumbers() {
        return unresolvedIndexes.stream()
                .map(index -> isSet() ? BigInteger.ONE.shiftLeft(index) : BigInteger.valueOf(index + 1L))
                .map(number -> "SELECT " + number + " AS n")
                .collect(joining(" UNION ALL "));
    }

    private void readLabels(String withClause, String from) {
        Sql query = Sql.of(withClause + "SELECT DISTINCT CAST(" + column + " AS UNSIGNED), " + column + " FROM " + from
                + " WHERE " + column + " IS NOT NULL");
        session.query(ACTION, query, row -> new String[] {row.getString(1), row.getString(2)})
                .forEach(value -> acceptValue(new BigInteger(value[0]), value[1]));
    }

    /** {@code number} is the 1-based index of an ENUM value, or the bit mask of a SET value. */
    private void acceptValue(BigInteger number, String text) {
        String[] parts = isSet() ? text.split(",", -1) : new String[] {text};
        int[] indexes = isSet()
                ? IntStream.range(0, labels.size()).filter(number::testBit).toArray()
                : new int[] {number.intValue() - 1};
        for (int i = 0; i < Math.min(indexes.length, parts.length); i++) {
            String asInCatalog = parts[i].replaceAll("[\\x{10000}-\\x{10FFFF}]", "?");
            if (unresolvedIndexes.contains(indexes[i]) && asInCatalog.equals(labels.get(indexes[i]))) {
                labels.set(indexes[i], parts[i]);
                unresolvedIndexes.remove(Integer.valueOf(indexes[i]));
            }
        }
    }

    private boolean isSet() {
        return type.base() == BaseType.SET;
    }
}
