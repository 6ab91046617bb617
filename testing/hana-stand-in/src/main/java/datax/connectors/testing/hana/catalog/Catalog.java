package datax.connectors.testing.hana.catalog;

import datax.connectors.testing.hana.type.SqlError;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;

/** The schemas and what is in them. H2 knows the tables only by their storage names. */
public final class Catalog {
    public static final String SYSTEM = "SYS";
    public static final String PUBLIC = "PUBLIC";

    private final Set<String> schemas = ConcurrentHashMap.newKeySet();
    private final Map<Name, Relation> relations = new ConcurrentHashMap<>();
    private final Map<String, Long> generatedRows = new ConcurrentHashMap<>();
    private final Map<String, AtomicLong> sinks = new ConcurrentHashMap<>();
    private final AtomicLong lastId = new AtomicLong();

    public Catalog() {
        schemas.addAll(List.of(SYSTEM, "_SYS_BIC"));
    }

    /** A number for naming something in H2. */
    public long nextId() {
        return lastId.incrementAndGet();
    }

    public boolean hasSchema(String schema) {
        return schemas.contains(schema);
    }

    public String requireSchema(String schema) {
        if (!hasSchema(schema)) {
            throw new SqlError(SqlError.NO_SCHEMA, "invalid schema name: " + schema);
        }
        return schema;
    }

    public void addSchema(String schema) {
        schemas.add(schema);
    }

    public void removeSchema(String schema) {
        relations.keySet().removeIf(name -> name.schema().equals(schema));
        schemas.remove(schema);
    }

    public Optional<Relation> find(Name name) {
        return Optional.ofNullable(relations.get(name));
    }

    /** Fails unless something new can take the name. */
    public Name requireFree(Name name) {
        if (!name.schema().equals(PUBLIC)) {
            requireSchema(name.schema());
        }
        if (relations.containsKey(name)) {
            throw new SqlError(SqlError.DUPLICATE_TABLE, "cannot use duplicate table name: " + name.object());
        }
        return name;
    }

    public void put(Relation relation) {
        relations.put(relation.name(), relation);
    }

    public void remove(Name name) {
        relations.remove(name);
    }

    public <T extends Relation> Stream<T> all(Class<T> kind) {
        return relations.values().stream().filter(kind::isInstance).map(kind::cast);
    }

    Stream<String> schemas() {
        return schemas.stream();
    }

    /** From now on the table reads as that many {@link GeneratedRows}. */
    public void generate(Table table, long rows) {
        generatedRows.put(table.storage(), rows);
    }

    public Optional<Long> generatedRows(Table table) {
        return Optional.ofNullable(generatedRows.get(table.storage()));
    }

    /** From now on rows inserted into the table are only counted. */
    public void countInserts(Table table, AtomicLong committed) {
        sinks.put(table.storage(), committed);
    }

    public Optional<AtomicLong> sink(Table table) {
        return Optional.ofNullable(sinks.get(table.storage()));
    }
}
