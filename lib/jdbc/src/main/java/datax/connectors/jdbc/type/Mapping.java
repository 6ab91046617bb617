package datax.connectors.jdbc.type;

import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.NoValue;
import datax.connectors.row.value.Values;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How one column's values come from a database and go to it. Values are checked apart from binding, because drivers and servers cut
 * surplus digits silently, and a driver may keep the previous row's value when a setter fails. Not thread-safe.
 */
public final class Mapping<T> {
    /** Gives a value in the class that the row model has for it. */
    public interface Reader {
        @Nullable
        Object read(ResultSet row, int index) throws SQLException, BadValue;
    }

    /** Checks a value that is not NULL, and gives it in the form that is bound. */
    public interface Converter<T> {
        T convert(Object value) throws BadValue;
    }

    /** Sets one parameter. */
    public interface Binder<T> {
        void bind(PreparedStatement statement, int index, T value) throws SQLException;
    }

    private final int jdbcType;
    private final Reader reader;
    private final Converter<T> converter;
    private final Binder<T> binder;
    private final @Nullable String emptyDate;

    public Mapping(int jdbcType, Reader reader, Converter<T> converter, Binder<T> binder) {
        this(jdbcType, reader, converter, binder, null);
    }

    private Mapping(int jdbcType, Reader reader, Converter<T> converter, Binder<T> binder, @Nullable String emptyDate) {
        this.jdbcType = jdbcType;
        this.reader = reader;
        this.converter = converter;
        this.binder = binder;
        this.emptyDate = emptyDate;
    }

    /** This mapping, for a type that has an empty date, which is bound as this text. Elsewhere that is NULL. */
    public Mapping<T> withEmptyDate(String text) {
        return new Mapping<>(jdbcType, reader, converter, binder, text);
    }

    public Mapping<T> readingBy(Reader other) {
        return new Mapping<>(jdbcType, other, converter, binder, emptyDate);
    }

    public Mapping<T> convertingBy(Converter<T> other) {
        return new Mapping<>(jdbcType, reader, other, binder, emptyDate);
    }

    /** This mapping, binding each value as text whose type the server takes from its place in the statement. */
    public Mapping<T> bindingAsText(Function<Object, String> text) {
        return new Mapping<>(
                Types.OTHER,
                reader,
                converter,
                (statement, index, value) -> statement.setObject(index, text.apply(value), Types.OTHER),
                emptyDate);
    }

    public Reader reader() {
        return reader;
    }

    /** The value for {@link #bind}, or null for NULL.  It has {@code equals}, so that it can be part of a key. */
    public @Nullable Object convert(@Nullable Object value) throws BadValue {
        if (value == null || Values.isNull(value)) {
            return emptyDate != null && value == NoValue.EMPTY_DATE ? value : null;
        }
        return converter.convert(value);
    }

    @SuppressWarnings("unchecked") // The value comes from this mapping's converter.
    public void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
        if (value == null) {
            statement.setNull(index, jdbcType);
        } else if (value == NoValue.EMPTY_DATE) {
            statement.setString(index, emptyDate);
        } else {
            binder.bind(statement, index, (T) value);
        }
    }
}
