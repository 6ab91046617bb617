package datax.connectors.hanareader;

import datax.connectors.error.ErrorCode;
import datax.connectors.hana.HanaDialect;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.read.ColumnDecoder;
import datax.connectors.jdbc.type.Mapping;
import datax.connectors.jdbc.type.TypeSystem;
import datax.connectors.row.type.Field;
import datax.connectors.row.value.BadValue;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Reads a column of {@code abapTypes} as the date or time that it stands for. */
final class AbapDecoder implements ColumnDecoder {
    private final AbapType type;
    private final boolean inKey;

    AbapDecoder(AbapType type, TableColumn column, boolean inKey) {
        if (!type.canRead(column.type().kind())) {
            throw ErrorCode.OPTION.error("abapTypes: " + column.quoted() + " has the type " + column.type()
                    + ", which is not how ABAP stores " + type + ".");
        }
        this.type = type;
        this.inKey = inKey;
    }

    @Override
    public Field describe(Field stored) {
        TypeSystem types = HanaDialect.INSTANCE.types();
        return types.fieldOf(stored.name(), types.holding(type.type)).withNullable(!inKey);
    }

    @Override
    public @Nullable Object read(ResultSet row, int index, Mapping.Reader stored) throws SQLException, BadValue {
        return type.convert(stored.read(row, index), inKey);
    }

    @Override
    public @Nullable Object salvage(ResultSet row, int index) throws SQLException {
        try {
            return row.getString(index);
        } catch (RuntimeException e) {
            return null;
        }
    }
}
