package datax.connectors.format.change;

import datax.connectors.format.ChangeEvent;
import datax.connectors.format.Envelope;
import datax.connectors.format.EnvelopeShape;
import datax.connectors.format.Members;
import datax.connectors.format.Operation;
import datax.connectors.format.RowChange;
import datax.connectors.format.SourcePosition;
import datax.connectors.format.Struct;
import datax.connectors.row.value.BadValue;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** The operations of Oracle GoldenGate's JSON formatter. Their rows hold only the columns that were captured. */
final class GoldenGateEnvelope implements Envelope {
    private static final OperationCodes CODES = new OperationCodes(EnvelopeShape.GOLDEN_GATE)
            .with(Operation.INSERT, "I")
            .with(Operation.UPDATE, "U")
            .with(Operation.DELETE, "D")
            .with(Operation.TRUNCATE, "T");

    @Override
    public Set<Trait> traits() {
        return EnumSet.of(Trait.MOVES_KEYS, Trait.PARTIAL_OLD_ROWS);
    }

    @Override
    public Parser newParser() {
        return (value, key) -> parse(value.members());
    }

    @Override
    public List<String> keyNames(Struct value, MessageKey key) throws BadValue {
        return value.members().texts("primary_keys");
    }

    private static ChangeEvent parse(Members message) throws BadValue {
        Operation operation = CODES.of(message);
        SourcePosition position = new SourcePosition(message.text("pos"));
        if (operation == Operation.TRUNCATE) {
            return new ChangeEvent(operation, message.text("table"), position);
        }
        Struct row = CODES.requireRow(message, operation == Operation.DELETE ? "before" : "after");
        Struct old = operation == Operation.UPDATE ? message.struct("before") : null;
        // A column that only the old row has is unchanged.
        RowChange change = new RowChange(old == null ? row : new Overlay(row, old), old, operation != Operation.INSERT);
        // The xid is optional. All operations of a transaction have its commit time as op_ts.
        String transactionId = message.text(message.has("xid") ? "xid" : "op_ts");
        return new ChangeEvent(operation, message.text("table"), position, change).withTransactionId(transactionId);
    }
}
