package datax.connectors.format.json;

import datax.connectors.format.Codec;
import datax.connectors.format.Decoder;
import datax.connectors.format.Encoder;
import datax.connectors.format.Format;
import datax.connectors.format.MessageSchema;
import datax.connectors.options.Options;

/** One JSON object per message. It has no settings, so it is its own codec. */
public final class JsonFormat implements Format, Codec {
    @Override
    public String name() {
        return "json";
    }

    @Override
    public boolean hasNames() {
        return true;
    }

    @Override
    public boolean takesUndecoded() {
        return true;
    }

    @Override
    public boolean canExplode() {
        return true;
    }

    @Override
    public Codec configure(Options options) {
        return this;
    }

    @Override
    public Decoder newDecoder() {
        return new JsonDecoder();
    }

    @Override
    public Encoder newEncoder(MessageSchema schema) {
        return new JsonEncoder(schema.columns());
    }
}
