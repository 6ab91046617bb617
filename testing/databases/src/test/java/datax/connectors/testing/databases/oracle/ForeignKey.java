package datax.connectors.testing.databases.oracle;

import java.util.List;

/** A foreign key of one table, which may be {@code parent} itself. {@code actions} is the SQL after the REFERENCES clause. */
record ForeignKey(String name, Table parent, List<String> parentColumns, String actions, boolean nullable, Side side) {
    List<String> getColumns() {
        return parentColumns.stream().map(column -> name + "_" + column).toList();
    }

    String getAddStatement(String table, String parentSchema) {
        return "ALTER TABLE %s ADD CONSTRAINT %s FOREIGN KEY (%s) REFERENCES %s.%s (%s) %s"
                .formatted(
                        table,
                        name,
                        String.join(", ", getColumns()),
                        parentSchema,
                        parent.name,
                        String.join(", ", parentColumns),
                        actions);
    }
}
