package datax.connectors.kafkawriter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import datax.connectors.format.Codec;
import datax.connectors.format.Encoder;
import datax.connectors.format.MessageSchema;
import datax.connectors.format.RawValue;
import datax.connectors.row.Utf8Fields;
import datax.connectors.row.type.Schema;
import datax.connectors.row.value.BadValue;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Where the key, the value or a header of a message comes from. */
final class MessagePart implements Serializable {
    /** Gives null where the message is to lack the part. */
    interface Writer {
        byte @Nullable [] bytesOf(@Nullable Object[] row) throws BadValue;

        /** Whether the row's own bytes can serve as the part. */
        default boolean isEncodedAlready(Utf8Fields row) {
            return false;
        }
    }

    private enum Form {
        CONSTANT,
        RAW_COLUMN,
        RAW_ROW,
        ENCODED_COLUMNS,
        ENCODED_ROW
    }

    /** The columns that it holds. Empty for a constant, and for a whole row of unknown width. */
    final List<Integer> positions;

    /** Null unless the job's format encodes it. */
    final @Nullable MessageSchema schema;

    private final Form form;

    /** A constant, or the name of a raw column. */
    private final String text;

    private MessagePart(Form form, List<Integer> positions, @Nullable MessageSchema schema, String text) {
        this.form = form;
        this.positions = positions;
        this.schema = schema;
        this.text = text;
    }

    static MessagePart constant(String text) {
        return new MessagePart(Form.CONSTANT, Collections.emptyList(), null, text);
    }

    /** One column as it is. */
    static MessagePart raw(Schema row, int position) {
        return new MessagePart(Form.RAW_COLUMN, Collections.singletonList(position), null, row.label(position));
    }

    /** Likewise, of a row that must have no other. */
    static MessagePart onlyColumn(Schema row) {
        return new MessagePart(Form.RAW_ROW, Collections.singletonList(0), null, row.label(0));
    }

    static MessagePart columns(List<Integer> positions, MessageSchema schema) {
        return new MessagePart(Form.ENCODED_COLUMNS, positions, schema, "");
    }

    static MessagePart wholeRow(MessageSchema schema) {
        return new MessagePart(
                Form.ENCODED_ROW,
                IntStream.range(0, schema.columns().size()).boxed().collect(toList()),
                schema,
                "");
    }

    static @Nullable Object pick(@Nullable Object[] row, int position) throws BadValue {
        if (position >= row.length) {
            throw new BadValue("the row has " + row.length + " columns, so none at index " + position);
        }
        return row[position];
    }

    /** Whether its bytes depend on this column. */
    boolean holds(int position) {
        return form == Form.ENCODED_ROW || positions.contains(position);
    }

    /** For one task. */
    Writer newWriter(Codec codec) {
        int[] picked = positions.stream().mapToInt(Integer::intValue).toArray();
        switch (form) {
            case CONSTANT:
                byte[] constant = text.getBytes(UTF_8);
                return row -> constant;
            case RAW_COLUMN:
                return row -> rawBytes(pick(row, picked[0]));
            case RAW_ROW:
                return row -> rawBytes(onlyValueOf(row));
            case ENCODED_COLUMNS:
                Encoder encoder = codec.newEncoder(requireNonNull(schema));
                return row -> encoder.encode(select(row, picked));
            case ENCODED_ROW:
                return new RowEncoder(codec.newEncoder(requireNonNull(schema)));
        }
        throw new AssertionError(form);
    }

    private byte @Nullable [] rawBytes(@Nullable Object value) throws BadValue {
        try {
            return value == null ? null : RawValue.encode(value);
        } catch (BadValue e) {
            throw e.inColumn(text);
        }
    }

    private static @Nullable Object onlyValueOf(@Nullable Object[] row) throws BadValue {
        if (row.length != 1) {
            throw new BadValue("the row has " + row.length
                            + " columns, and format raw sends one. Choose it with valueIndex")
                    .needingOption();
        }
        return row[0];
    }

    private static @Nullable Object[] select(@Nullable Object[] row, int[] picked) throws BadValue {
        @Nullable Object[] selected = new Object[picked.length];
        for (int i = 0; i < picked.length; i++) {
            selected[i] = pick(row, picked[i]);
        }
        return selected;
    }

    private static final class RowEncoder implements Writer {
        private final Encoder encoder;

        RowEncoder(Encoder encoder) {
            this.encoder = encoder;
        }

        @Override
        public byte[] bytesOf(@Nullable Object[] row) throws BadValue {
            return encoder.encode(row);
        }

        @Override
        public boolean isEncodedAlready(Utf8Fields row) {
            return encoder.isEncodedAlready(row);
        }
    }
}
