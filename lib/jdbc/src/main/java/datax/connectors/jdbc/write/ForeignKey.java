package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.joining;

import datax.connectors.jdbc.Dialect;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.io.Serializable;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** A foreign key from the rows of a child table to those of a parent table, which may be the same table. */
final class ForeignKey implements Serializable {
    /** What the server does to the child rows of a parent row that is deleted, or whose referenced columns change. */
    enum Action {
        RESTRICT,
        CASCADE,
        /** SET NULL, SET DEFAULT, or an action that is unknown. */
        RESET;

        static Action parse(String rule) {
            return rule.matches("RESTRICT|NO ACTION") ? RESTRICT : rule.equals("CASCADE") ? CASCADE : RESET;
        }
    }

    final String name;
    final TableName child;

    /** What follows FROM to give the rows for which the key holds. */
    final String childReference;

    final TableName parent;
    final Action onDelete;
    final Action onUpdate;
    final List<String> childColumns = new ArrayList<>();
    final List<String> parentColumns = new ArrayList<>();

    private ForeignKey(Dialect dialect, ResultSet row) throws SQLException {
        name = row.getString(1);
        child = new TableName(dialect, row.getString(2), row.getString(3));
        parent = new TableName(dialect, row.getString(5), row.getString(6));
        childReference = (row.getInt(10) == 1 ? "ONLY " : "") + child;
        onDelete = Action.parse(row.getString(8));
        onUpdate = Action.parse(row.getString(9));
    }

    /** Runs {@link ConstraintQueries#selectForeignKeys}. Empty if the user may not read the catalog. */
    static Optional<List<ForeignKey>> query(Session session, Sql query) {
        Map<List<Object>, ForeignKey> keys = new LinkedHashMap<>();
        return session.queryIfReadable("read the foreign keys", query, row -> {
                    ForeignKey candidate = new ForeignKey(session.dialect(), row);
                    ForeignKey key = keys.computeIfAbsent(
                            Arrays.asList(candidate.name, candidate.child, candidate.parent), id -> candidate);
                    key.childColumns.add(row.getString(4));
                    key.parentColumns.add(row.getString(7));
                    return key;
                })
                .map(rows -> new ArrayList<>(keys.values()));
    }

    boolean isSelfReferencing() {
        return child.equals(parent);
    }

    /** The condition that the row with {@code childAlias} references the row with {@code parentAlias}. */
    String buildJoinCondition(String childAlias, String parentAlias) {
        Syntax syntax = child.dialect().syntax();
        return IntStream.range(0, childColumns.size())
                .mapToObj(i -> childAlias + "." + syntax.quote(childColumns.get(i)) + " = " + parentAlias + "."
                        + syntax.quote(parentColumns.get(i)))
                .collect(joining(" AND "));
    }

    @Override
    public String toString() {
        return "the foreign key " + name + " of " + child;
    }
}
