package datax.connectors.jdbc.write;

import datax.connectors.error.Excerpt;
import datax.connectors.jdbc.type.StringMappings;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import datax.connectors.row.value.Values;
import datax.connectors.spi.SourceInfo;
import datax.connectors.spi.TargetView;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Shows rows with the values that would be bound to a table's columns. */
final class TableView implements TargetView {
    private static final Logger LOG = LoggerFactory.getLogger(TableView.class);

    private final TargetTable target;
    private final boolean mayChange;
    private final boolean showsAction;

    /** A table {@code mayChange} before the load, so that a row which does not fit now is no proof of a fault. */
    TableView(TargetTable target, boolean mayChange) {
        this.mayChange = mayChange;
        this.target = target;
        showsAction = target.source.has(SourceInfo.Trait.DELETES);
    }

    @Override
    public String name() {
        return target.name().toString();
    }

    @Override
    public List<String> headings() {
        List<String> headings = new ArrayList<>(
                target.awaitsPreSql()
                        ? target.source.schema().names()
                        : target.mapping().mapping.names());
        if (showsAction) {
            headings.add(0, "(action)");
        }
        return headings;
    }

    @Override
    public boolean isTabular() {
        return true;
    }

    @Override
    public Formatter newFormatter(JobZone zone) {
        if (target.awaitsPreSql()) {
            return row -> Collections.nCopies(headings().size(), "?");
        }
        RowMapping.Converter converter = target.rowMapping().newConverter(zone);
        return row -> {
            try {
                return textsOf(converter.convert(row));
            } catch (BadValue e) {
                if (!mayChange) {
                    throw e;
                }
                LOG.warn("A row does not fit {} unless preSql changes that table: {}.", name(), e.reason());
                return Collections.nCopies(headings().size(), "?");
            }
        };
    }

    private List<String> textsOf(Change change) {
        List<String> texts = new ArrayList<>();
        if (showsAction) {
            texts.add(change.row.isDelete() ? "delete" : "write");
        }
        for (int i = 0; i < change.values.length; i++) {
            if (change.absent != null && change.absent.get(i)) {
                texts.add("(unchanged)");
            } else {
                texts.add(change.row.isDelete() && change.values[i] == null ? "" : textOf(change.values[i]));
            }
        }
        return texts;
    }

    /** Only text is in quotes, so that NULL, an empty text and a space at the end all show. */
    private static String textOf(@Nullable Object value) {
        if (value == null) {
            return "NULL";
        }
        Object plain = value instanceof ByteBuffer ? StringMappings.unwrapped((ByteBuffer) value) : value;
        if (plain instanceof byte[]) {
            return "base64 " + Excerpt.of(Values.text(plain));
        }
        return plain instanceof String ? Excerpt.of((String) plain) : Values.text(plain);
    }
}
