package datax.connectors.format.text;

import datax.connectors.format.Codec;
import datax.connectors.format.Format;
import datax.connectors.options.Options;

/** Fields that are joined by a delimiter. */
public final class TextFormat implements Format {
    @Override
    public String name() {
        return "text";
    }

    @Override
    public boolean takesUndecoded() {
        return true;
    }

    @Override
    public Codec configure(Options options) {
        return TextDialect.of(options);
    }
}
