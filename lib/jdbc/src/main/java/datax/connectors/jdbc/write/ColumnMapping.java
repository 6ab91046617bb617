package datax.connectors.jdbc.write;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.Table;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.catalog.TableName;
import datax.connectors.row.type.Field;
import datax.connectors.row.type.Schema;
import datax.connectors.spi.NamedColumns;
import datax.connectors.spi.SourceInfo;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides which column of a table each of the reader's columns goes to. */
final class ColumnMapping implements Serializable {
    /** The table's columns that the job writes. */
    final List<TableColumn> columns = new ArrayList<>();

    /** For each of them, its position in a row. */
    final List<Integer> positions = new ArrayList<>();

    /** How many columns a row has. It may have more than are written, where the table generates some. */
    final int rowSize;

    private final TableName table;
    private final Set<TableColumn> written = new HashSet<>();

    ColumnMapping(Table target, List<Field> listed, SourceInfo source) {
        table = target.name();
        Schema reader = source.schema();
        List<TableColumn> writable = target.columns().stream()
                .filter(column -> !column.isGenerated() && !column.isInvisible())
                .collect(toList());
        boolean anyNameMatches =
                reader.names().stream().anyMatch(name -> named(target, name).isPresent());
        if (!NamedColumns.standsForAll(listed)) {
            listed.forEach(field -> addListed(target.require("column", field.name())));
            rowSize = columns.size();
            NamedColumns.requireSameOrder(reader, names());
        } else if (reader.isKnown() && (anyNameMatches || !source.has(SourceInfo.Trait.STOCK))) {
            addByName(target, source);
            rowSize = reader.size();
        } else {
            writable.forEach(this::addListed);
            rowSize = columns.size();
        }
        if (source.width() > 0 && source.width() != rowSize) {
            throw countDiffers(source.width() + " columns" + (reader.isKnown() ? " " + reader.names() : ""));
        }
    }

    /** {@code given} says what the reader gives. */
    ConnectorException countDiffers(String given) {
        return ErrorCode.OPTION.error("column: the reader gives " + given + ", but " + rowSize + " are expected for "
                + table + ": " + names() + ". List one target column for each column of the reader.");
    }

    boolean writes(TableColumn column) {
        return written.contains(column);
    }

    int positionOf(TableColumn column) {
        return positions.get(columns.indexOf(column));
    }

    /** Empty if the reader does not describe its columns. */
    Optional<Field> findSourceField(TableColumn column, SourceInfo source) {
        int index = positionOf(column);
        return index < source.schema().size() ? Optional.of(source.schema().field(index)) : Optional.empty();
    }

    List<String> names() {
        return columns.stream().map(TableColumn::name).collect(toList());
    }

    private void addListed(TableColumn column) {
        if (column.isGenerated()) {
            throw ErrorCode.OPTION.error("column: " + table.dialect().title() + " generates " + column.quoted() + " of "
                    + table + ", so the job cannot write this column. Leave it out.");
        }
        add(column, columns.size());
    }

    private void addByName(Table target, SourceInfo source) {
        Schema reader = source.schema();
        if (reader.names().stream().anyMatch(name -> !named(target, name).isPresent())) {
            source.explainMissingColumns();
        }
        for (int i = 0; i < reader.size(); i++) {
            String name = reader.label(i);
            TableColumn column = named(target, name)
                    .orElseThrow(() -> ErrorCode.OPTION.error("column: " + table + " has no column " + name
                            + ". The reader gives " + reader.names() + ", and the table has " + target.columnNames()
                            + ". To match them by position, list the table's columns in the option column."));
            if (!column.isGenerated()) {
                add(column, i);
            }
        }
    }

    static Optional<TableColumn> named(Table target, String readerName) {
        Optional<TableColumn> exact = target.find(Identifier.exactly(readerName));
        return exact.isPresent() ? exact : target.find(readerName);
    }

    private void add(TableColumn column, int position) {
        if (!written.add(column)) {
            throw ErrorCode.OPTION.error("column: " + column.quoted() + " of " + table + " would be written twice.");
        }
        if (!column.type().isWritable()) {
            throw ErrorCode.OPTION.error("column: " + column.quoted() + " of " + table + " has the type "
                    + column.type() + ", which cannot be written exactly. Leave it out.");
        }
        columns.add(column);
        positions.add(position);
    }
}
