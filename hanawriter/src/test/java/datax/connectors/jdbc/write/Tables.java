package datax.connectors.jdbc.write;

import datax.connectors.hana.HanaDialect;
import datax.connectors.hanawriter.HanaWriterOptions;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.testing.harness.Jobs;
import java.util.List;
import java.util.stream.Stream;

/** Tables and jobs for the tests that need no server. */
final class Tables {
    static final TableName NAME = new TableName(HanaDialect.INSTANCE, "S", "T");

    private Tables() {}

    /** Columns such as {@code "ID INTEGER"}. The first is the key. */
    static Table table(String... declarations) {
        List<TableColumn> columns = Stream.of(declarations)
                .map(declaration -> declaration.split(" "))
                .map(parts -> TableColumn.of(
                        parts[0], HanaDialect.INSTANCE.types().parse(parts[1]).orElseThrow(), true))
                .toList();
        return new Table(NAME, Table.Kind.TABLE, columns, List.of(columns.get(0).name()));
    }

    static WriterConfig config(String options) {
        String login =
                "'username': 'u', 'password': 'p', 'connection': {'jdbcUrl': 'jdbc:sap://127.0.0.1:1', 'table': 'T'}";
        return HanaWriterOptions.config(HanaWriterOptions.TABLE.parse(
                "hanawriter", Jobs.parameters(login + (options.isEmpty() ? "" : ", " + options))));
    }
}
