package datax.connectors.bridge;

import com.alibaba.datax.common.element.Column;
import com.alibaba.datax.common.element.StringColumn;
import datax.connectors.row.value.NumberStyle;
import java.util.function.IntSupplier;
import org.jspecify.annotations.Nullable;

/** Text that knows how its file writes numbers, in case a transformer passes it on to a writer that needs a number of it. */
public final class FileTextColumn extends StringColumn implements IntSupplier {
    private static final NumberStyle[] STYLES = NumberStyle.values();

    private final NumberStyle style;

    FileTextColumn(String text, NumberStyle style) {
        super(text);
        this.style = style;
    }

    /** The column may come from any class loader. */
    static NumberStyle styleOf(@Nullable Column column) {
        return column instanceof IntSupplier ? STYLES[((IntSupplier) column).getAsInt()] : NumberStyle.PLAIN;
    }

    @Override
    @SuppressWarnings("EnumOrdinal") // Both plugins come from one release.
    public int getAsInt() {
        return style.ordinal();
    }
}
