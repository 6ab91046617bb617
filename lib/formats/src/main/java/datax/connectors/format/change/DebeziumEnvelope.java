package datax.connectors.format.change;

import static java.util.stream.Collectors.toList;

import datax.connectors.format.ChangeEvent;
import datax.connectors.format.Envelope;
import datax.connectors.format.EnvelopeShape;
import datax.connectors.format.Members;
import datax.connectors.format.Operation;
import datax.connectors.format.RowChange;
import datax.connectors.format.SourcePosition;
import datax.connectors.format.Struct;
import datax.connectors.row.type.Field;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.Values;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Debezium's change events, and its rows after the transform ExtractNewRecordState has flattened them. */
final class DebeziumEnvelope implements Envelope {
    private static final OperationCodes CODES = new OperationCodes(EnvelopeShape.DEBEZIUM)
            .with(Operation.INSERT, "c", "r")
            .with(Operation.UPDATE, "u")
            .with(Operation.DELETE, "d")
            .with(Operation.TRUNCATE, "t")
            .with(Operation.HEARTBEAT, "m");

    private final Placeholder placeholder;

    DebeziumEnvelope(Placeholder placeholder) {
        this.placeholder = placeholder;
    }

    @Override
    public Set<Trait> traits() {
        return EnumSet.of(Trait.PARTIAL_OLD_ROWS, Trait.CONNECT_VALUES);
    }

    @Override
    public Parser newParser() {
        return new Parser() {
            @Override
            public ChangeEvent parse(Struct value, MessageKey key) throws BadValue {
                return DebeziumEnvelope.this.parse(value, key);
            }

            @Override
            public @Nullable ChangeEvent parseTombstone(MessageKey key) throws BadValue {
                Struct named = key.open();
                return named == null
                        ? null
                        : new ChangeEvent(
                                Operation.DELETE,
                                routedTable(() -> named),
                                SourcePosition.UNKNOWN,
                                new RowChange(new FlattenedRow(named), null, true));
            }
        };
    }

    @Override
    public List<String> keyNames(Struct value, MessageKey key) throws BadValue {
        Struct named = key.open();
        return named == null
                ? Collections.emptyList()
                : named.fields().stream()
                        .map(Field::name)
                        .filter(name -> !name.equals(FlattenedRow.ROUTED_FROM))
                        .collect(toList());
    }

    private ChangeEvent parse(Struct value, MessageKey key) throws BadValue {
        Members message = value.members();
        if (isEnvelope(message)) {
            return enveloped(message, key);
        }
        if (message.has("ddl") && message.get("source") instanceof Struct) {
            return eventOf(OperationCodes.ofStatement(message.text("ddl")), message);
        }
        boolean heartbeat = message.has("ts_ms") && message.names().size() == 1;
        boolean transactionMark = message.has("event_count") && message.has("data_collections");
        return heartbeat || transactionMark
                ? new ChangeEvent(Operation.HEARTBEAT, "", SourcePosition.UNKNOWN)
                : flattened(value, message, key);
    }

    /** A flattened row may have plain columns of these names. */
    private static boolean isEnvelope(Members message) {
        if (message.has(FlattenedRow.DELETED)) {
            return false;
        }
        boolean hasImage = message.get("before") instanceof Struct || message.get("after") instanceof Struct;
        return hasImage || (message.has("op") && (message.get("source") instanceof Struct || hasOnlyNulls(message)));
    }

    private static boolean hasOnlyNulls(Members message) {
        return message.names().stream()
                .allMatch(name -> name.equals("op") || name.startsWith("ts_") || message.get(name) == null);
    }

    private ChangeEvent enveloped(Members message, MessageKey key) throws BadValue {
        Operation operation = CODES.of(message);
        if (!operation.hasRows()) {
            return eventOf(operation, message);
        }
        if (operation == Operation.DELETE) {
            Struct named = message.get("before") == null ? key.open() : null;
            Struct row = named == null ? CODES.requireRow(message, "before") : new FlattenedRow(named);
            return eventOf(operation, message, new RowChange(row, null, true, placeholder::standsAs));
        }
        Struct old = operation == Operation.UPDATE ? message.struct("before") : null;
        return eventOf(
                operation,
                message,
                new RowChange(CODES.requireRow(message, "after"), old, false, placeholder::standsAs));
    }

    private ChangeEvent flattened(Struct value, Members row, MessageKey key) throws BadValue {
        if (EnvelopeShape.of(row)
                        .filter(shape -> shape != EnvelopeShape.FLATTENED)
                        .isPresent()
                || row.names().isEmpty()) {
            throw CODES.misfit(row, "the message is neither a change event nor a row");
        }
        Operation operation =
                row.text(FlattenedRow.OPERATION).isEmpty() ? Operation.INSERT : CODES.of(row, FlattenedRow.OPERATION);
        if (!row.text(FlattenedRow.DELETED).isEmpty() && isDeleted(row)) {
            operation = Operation.DELETE;
        }
        String table = ChangeEvent.tableName(added(row, "db"), added(row, "schema"), added(row, "table"));
        table = table.isEmpty() ? routedTable(key) : table;
        if (!operation.hasRows()) {
            return new ChangeEvent(operation, table, SourcePosition.UNKNOWN);
        }
        RowChange change =
                new RowChange(new FlattenedRow(value), null, operation == Operation.DELETE, placeholder::standsAs);
        return new ChangeEvent(operation, table, SourcePosition.UNKNOWN, change);
    }

    /** The key has the topic that the row was routed from, which is a prefix and then the table's name. */
    private static String routedTable(MessageKey key) {
        try {
            Struct named = key.open();
            String topic = named == null ? "" : named.members().text(FlattenedRow.ROUTED_FROM);
            return topic.substring(topic.indexOf('.') + 1);
        } catch (BadValue e) {
            // A row does not need its message's key.
            return "";
        }
    }

    private static boolean isDeleted(Members row) throws BadValue {
        try {
            return Values.bool(row.text(FlattenedRow.DELETED));
        } catch (BadValue e) {
            throw e.inColumn(FlattenedRow.DELETED);
        }
    }

    /** What the transform's setting {@code add.fields} has copied from the envelope's source. */
    private static String added(Members row, String field) {
        return row.has("__" + field) ? row.text("__" + field) : row.text("__source_" + field);
    }

    private static ChangeEvent eventOf(Operation operation, Members envelope, RowChange... rows) throws BadValue {
        Members source = envelope.within("source");
        String table = ChangeEvent.tableName(source.text("db"), source.text("schema"), source.text("table"));
        // Each database has its own name for a place in its log.
        String inLog = source.text("lsn") + source.text("pos") + source.text("scn");
        ChangeEvent event = new ChangeEvent(operation, table, new SourcePosition(source.text("ts_ms"), inLog), rows);
        // PostgreSQL and Oracle have a txId, SQL Server and Db2 a commit_lsn, and MySQL neither.
        String transactionId = source.text("txId") + source.text("commit_lsn");
        return transactionId.isEmpty() ? event : event.withTransactionId(transactionId);
    }
}
