package datax.connectors.format.raw;

import datax.connectors.format.Codec;
import datax.connectors.format.Format;
import datax.connectors.format.text.TextDialect;
import datax.connectors.options.Options;

/** One column as it is. A key that holds several has them as text. */
public final class RawFormat implements Format {
    @Override
    public String name() {
        return "raw";
    }

    @Override
    public boolean isOpaque() {
        return true;
    }

    @Override
    public Codec configure(Options options) {
        return TextDialect.of(options);
    }
}
