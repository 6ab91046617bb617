package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.jdbc.connection.Session;
import datax.connectors.jdbc.connection.Sql;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Wraps a query with a user's SQL in one that selects its columns in their exact form, if any column needs that. */
final class OuterQuery {
    static final OuterQuery NONE = new OuterQuery(Collections.emptyList());

    private static final Logger LOG = LoggerFactory.getLogger(OuterQuery.class);

    private final List<TableColumn> columns;

    private OuterQuery(List<TableColumn> columns) {
        this.columns = columns;
    }

    /**
     * Fails if a number or an instant cannot be read exactly. The validation of text alone never makes a query fail or
     * lose its order. {@code query} itself validates the columns at {@code validatedIndexes}.
     */
    static OuterQuery create(
            Session session, String source, Sql query, List<TableColumn> result, Set<Integer> validatedIndexes) {
        OuterQuery outer = new OuterQuery(result).withoutValidation(validatedIndexes::contains);
        OuterQuery required = outer.withoutValidation(index -> true);
        ReadDialect reads = session.dialect().reads();
        String action = "read " + source + " exactly. Give each of its columns a short name of its own with AS";
        if (!required.wrap(reads, query).text().equals(query.text())) {
            session.describe(action, outer.wrap(reads, query));
            return outer;
        }
        List<String> names = outer.columns.stream()
                .filter(TableColumn::needsTextValidation)
                .map(TableColumn::name)
                .collect(toList());
        if (names.isEmpty()
                || (reads.keepsOrderAsSubquery(query) && isAccepted(session, action, outer.wrap(reads, query)))) {
            return outer;
        }
        LOG.warn(
                "{} cannot run as a subquery, so bytes in {} that are not valid in their character set are read as question marks."
                        + " To detect such bytes, use a SELECT with unique column names and no locking clause.",
                source,
                names);
        return NONE;
    }

    Sql wrap(ReadDialect reads, Sql query) {
        return reads.exact(query, columns);
    }

    /** A text type without a collation has the default character set, which needs no validation. */
    private OuterQuery withoutValidation(IntPredicate atIndex) {
        return new OuterQuery(IntStream.range(0, columns.size())
                .mapToObj(i -> atIndex.test(i) && columns.get(i).needsTextValidation()
                        ? columns.get(i).withType(columns.get(i).type().withCollation(null))
                        : columns.get(i))
                .collect(toList()));
    }

    private static boolean isAccepted(Session session, String action, Sql query) {
        try {
            session.describe(action, query);
            return true;
        } catch (ConnectorException e) {
            if (e.code() == ErrorCode.CONNECTION) {
                throw e;
            }
            return false;
        }
    }
}
