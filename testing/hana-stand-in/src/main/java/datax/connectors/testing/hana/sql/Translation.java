package datax.connectors.testing.hana.sql;

import datax.connectors.testing.hana.catalog.Catalog;
import datax.connectors.testing.hana.catalog.Name;
import datax.connectors.testing.hana.catalog.Relation;
import datax.connectors.testing.hana.catalog.Synonym;
import datax.connectors.testing.hana.catalog.Table;
import datax.connectors.testing.hana.catalog.View;
import datax.connectors.testing.hana.type.SqlError;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;

/** What the parsers of one statement share. The query of a view gets one of its own, tied to the statement's. */
final class Translation {
    private static final int MAX_VIEW_DEPTH = 16;

    final Tokens tokens;
    final Catalog catalog;
    final String schema;
    final Typing typing;
    final Map<String, Expression> viewArguments = new HashMap<>();
    final Map<String, Query> namedQueries = new HashMap<>();
    final List<Table> tablesRead;

    /** Whether the statement itself, and not a view that it uses, names a SYS view other than DUMMY. */
    boolean readsSystemViews;

    private final AtomicInteger aliases;
    private final int depth;

    Translation(String sql, Catalog catalog, String schema) {
        tokens = new Tokens(sql);
        this.catalog = catalog;
        this.schema = schema;
        typing = new Typing(tokens.parameterCount());
        tablesRead = new ArrayList<>();
        aliases = new AtomicInteger();
        depth = 0;
    }

    Translation(View view, Translation user) {
        if (user.depth == MAX_VIEW_DEPTH) {
            throw SqlError.unsupported("views nested deeper than " + MAX_VIEW_DEPTH);
        }
        tokens = new Tokens(view.query());
        catalog = user.catalog;
        schema = view.defaultSchema();
        typing = user.typing;
        tablesRead = user.tablesRead;
        aliases = user.aliases;
        depth = user.depth + 1;
    }

    /** Every source gets a fresh alias in H2, so that H2 never has to resolve a name by its own rules. */
    String newAlias() {
        return "A" + aliases.incrementAndGet();
    }

    Name name() {
        String first = tokens.name();
        return tokens.take(".") ? new Name(first, tokens.name()) : new Name(schema, first);
    }

    /** The table or view that a name stands for. Only a name without a schema can mean a public synonym. */
    Optional<Relation> resolve(Name name, boolean qualified) {
        return catalog.find(name)
                .or(() -> qualified ? Optional.empty() : catalog.find(new Name(Catalog.PUBLIC, name.object())))
                .flatMap(found -> found instanceof Synonym it ? catalog.find(it.localTarget()) : Optional.of(found));
    }

    Table table() {
        boolean qualified = tokens.peek(1).is(".");
        Name name = name();
        if (resolve(name, qualified).orElseThrow(() -> missing(name)) instanceof Table table) {
            return table;
        }
        throw SqlError.unsupported("changing the view " + name);
    }

    SqlError missing(Name name) {
        return new SqlError(
                SqlError.NO_TABLE,
                "invalid table name:  Could not find table/view " + name.object() + " in schema "
                        + catalog.requireSchema(name.schema()));
    }

    ExpressionParser expressions(Scope scope) {
        return new ExpressionParser(this, scope);
    }
}
