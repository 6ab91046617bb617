package datax.connectors.testing.databases.oracle;

import datax.connectors.testing.databases.oracle.JobOptions.WriteMode;
import datax.connectors.testing.databases.oracle.Scenario.TargetDdl;
import datax.connectors.testing.databases.oracle.Table.KeyType;
import datax.connectors.testing.services.ServerVersion;
import datax.connectors.testing.services.ServerVersion.Product;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** Generates a scenario. It combines only features that the server accepts together. */
final class SchemaGenerator {
    private static final List<String> ACTIONS =
            List.of("NO ACTION", "RESTRICT", "CASCADE", "CASCADE", "SET NULL", "SET DEFAULT");

    private final RandomSource random;
    private final ServerVersion server;
    private final boolean postgres;
    private final JobOptions job;
    private final TargetDdl targetDdl;
    private final List<Table> tables = new ArrayList<>();
    private final Set<RefusalCause> refusalCauses = EnumSet.noneOf(RefusalCause.class);
    private Optional<ForeignKey> externalKey = Optional.empty();

    SchemaGenerator(RandomSource random, ServerVersion server) {
        this.random = random;
        this.server = server;
        postgres = server.is(Product.POSTGRESQL);
        job = JobOptions.generate(random);
        targetDdl = random.choose(List.of(
                TargetDdl.SAME,
                TargetDdl.SAME,
                TargetDdl.SAME,
                TargetDdl.DEVIATING,
                TargetDdl.DEVIATING,
                TargetDdl.DEVIATING,
                TargetDdl.CREATE_TABLE));
    }

    Scenario generate() {
        int tableCount = random.choose(List.of(1, 1, 2, 2, 3));
        for (int index = 0; index < tableCount; index++) {
            Table table = createTable("table_" + index);
            tables.add(table);
            addForeignKeys(table);
        }
        tables.forEach(this::addStorageFeatures);
        if (targetDdl == TargetDdl.DEVIATING && random.nextBoolean(55)) {
            addIncompatibility(random.choose(tables));
        } else if (random.nextBoolean(5) && addFeature(random.choose(tables), Feature.ROW_SECURITY, chooseSide())) {
            refusalCauses.add(RefusalCause.ROW_SECURITY);
        }
        return new Scenario(job, targetDdl, tables, externalKey, refusalCauses);
    }

    private Table createTable(String name) {
        Table table = new Table(
                name,
                job.writeMode() != WriteMode.UPSERT && random.nextBoolean(15)
                        ? KeyType.NONE
                        : random.choose(List.of(
                                KeyType.INTEGER, KeyType.INTEGER, KeyType.TEXT, KeyType.TEXT, KeyType.COMPOSITE)));
        for (ColumnType type : random.sample(ColumnType.getTypes(server), random.nextInt(1, 4))) {
            table.valueColumns.put("value_" + table.valueColumns.size(), type);
        }
        if (table.keyType == KeyType.TEXT) {
            table.sourceCollation = random.choose(Collation.getDistinct(server));
            table.targetCollation = table.sourceCollation;
        }
        table.allowsRowCycles = random.nextBoolean(20);
        addFeatures(table);
        if (table.keyType == KeyType.NONE && table.has(Feature.AUDIT_TRIGGER_BEFORE, Side.TARGET)) {
            refusalCauses.add(RefusalCause.BEFORE_TRIGGER_WITHOUT_KEY);
        }
        // PostgreSQL has no statement that gives an existing row another value in such a column.
        if (postgres && table.has(Feature.IDENTITY_COLUMN, Side.TARGET) && job.allowsSourceDeletes()) {
            refusalCauses.add(RefusalCause.IMMUTABLE_IDENTITY);
        }
        return table;
    }

    private void addFeatures(Table table) {
        addOneFeature(
                table,
                50,
                List.of(
                        Feature.UNIQUE_NOT_NULL,
                        Feature.UNIQUE_NOT_NULL,
                        Feature.UNIQUE_NULLABLE,
                        Feature.UNIQUE_NULLABLE,
                        Feature.UNIQUE_COMPOSITE,
                        Feature.UNIQUE_EXPRESSION,
                        Feature.UNIQUE_PARTIAL,
                        Feature.UNIQUE_DEFERRED));
        addOneFeature(table, 25, List.of(Feature.AUDIT_TRIGGER_AFTER, Feature.AUDIT_TRIGGER_BEFORE));
        addOneFeature(table, 30, List.of(Feature.INVISIBLE_COLUMN, Feature.INVISIBLE_COLUMN, Feature.INVISIBLE_KEY));
        addOneFeature(
                table,
                25,
                table.keyType == KeyType.INTEGER
                        ? List.of(Feature.IDENTITY_KEY, Feature.IDENTITY_COLUMN)
                        : List.of(Feature.IDENTITY_COLUMN));
        if (random.nextBoolean(25)) {
            Side side = chooseSide() == Side.BOTH ? Side.BOTH : Side.SOURCE;
            if (random.nextBoolean(50) || !addFeature(table, Feature.VIRTUAL_COLUMN, side)) {
                addFeature(table, Feature.STORED_COLUMN, side);
                addOneFeature(table, 40, List.of(Feature.UNIQUE_GENERATED));
            }
        }
        if (targetDdl == TargetDdl.DEVIATING && random.nextBoolean(40)) {
            addFeature(table, random.choose(List.of(Feature.REVERSED_COLUMNS, Feature.EXTRA_COLUMN)), Side.TARGET);
        }
    }

    private void addForeignKeys(Table child) {
        for (Table parent : tables) {
            if (parent.keyType != KeyType.NONE && random.nextBoolean(parent == child ? 30 : 60)) {
                ForeignKey key = createForeignKey(
                        "fk_" + tables.indexOf(child) + "_" + tables.indexOf(parent),
                        parent,
                        parent == child,
                        chooseSide());
                // A foreign key between two targets requires an atomic delivery.
                if (job.atomic() || parent == child || key.side() == Side.SOURCE) {
                    child.foreignKeys.add(key);
                }
            }
        }
    }

    private ForeignKey createForeignKey(String name, Table parent, boolean requiresNull, Side side) {
        // InnoDB has no SET DEFAULT.
        List<String> supported = postgres ? ACTIONS : ACTIONS.subList(0, ACTIONS.size() - 1);
        String actions = "ON DELETE " + random.choose(supported) + " ON UPDATE " + random.choose(supported)
                + (postgres && random.nextBoolean(10) ? " DEFERRABLE INITIALLY DEFERRED" : "");
        boolean referencesCode = parent.features.get(Feature.UNIQUE_NOT_NULL) == Side.BOTH && random.nextBoolean(30);
        boolean nullable = requiresNull || actions.contains("SET ") || random.nextBoolean(50);
        return new ForeignKey(
                name, parent, referencesCode ? List.of(Table.CODE) : parent.getKeyColumns(), actions, nullable, side);
    }

    /** The features that depend on the foreign keys of all tables. */
    private void addStorageFeatures(Table table) {
        // MySQL has no foreign keys on partitioned tables, and older PostgreSQL releases do not enforce one from such a
        // table to itself.
        boolean allowsPartitions = postgres
                ? table.foreignKeys.stream().noneMatch(key -> key.parent() == table)
                : table.foreignKeys.isEmpty() && !isReferenced(table);
        if (allowsPartitions
                && !table.hasUniqueKey()
                && !table.hasOnAnySide(Feature.AUDIT_TRIGGER_BEFORE)
                && random.nextBoolean(35)) {
            addFeature(table, Feature.PARTITIONS, chooseSide());
        } else if (postgres && random.nextBoolean(20)) {
            table.hasSubtable = targetDdl != TargetDdl.DEVIATING || random.nextBoolean(40);
            if (!table.hasSubtable) {
                addFeature(table, Feature.EXTERNAL_SUBTABLE, Side.TARGET);
                refusalCauses.add(RefusalCause.EXTERNAL_SUBTABLE);
            }
        }
        if (targetDdl == TargetDdl.DEVIATING
                && table.keyType == KeyType.TEXT
                && !isReferenced(table)
                && random.nextBoolean(60)) {
            table.targetCollation = random.choose(Collation.getDistinct(server));
            if (table.targetCollation.compareTo(table.sourceCollation) > 0) {
                refusalCauses.add(RefusalCause.MERGING_COLLATION);
            }
        }
    }

    /** Changes the target so that an equal copy may be impossible. */
    private void addIncompatibility(Table table) {
        List<Runnable> candidates = new ArrayList<>();
        BiConsumer<Feature, RefusalCause> addCandidate = (feature, cause) -> {
            if (feature.isSupported(server)) {
                candidates.add(() -> {
                    addFeature(table, feature, Side.TARGET);
                    refusalCauses.add(cause);
                });
            }
        };
        addCandidate.accept(Feature.ROW_SECURITY, RefusalCause.ROW_SECURITY);
        addCandidate.accept(Feature.NARROW_COLUMN, RefusalCause.NARROW_COLUMN);
        // PostgreSQL 12 has no BEFORE triggers on partitioned tables.
        if (!table.hasOnAnySide(Feature.PARTITIONS)) {
            addCandidate.accept(Feature.CHANGING_TRIGGER, RefusalCause.CHANGING_TRIGGER);
            addCandidate.accept(Feature.DISCARDING_TRIGGER, RefusalCause.DISCARDING_TRIGGER);
            addCandidate.accept(Feature.DELETE_DISCARDING_TRIGGER, RefusalCause.DISCARDING_TRIGGER);
        }
        if (table.keyType == KeyType.COMPOSITE && !isReferenced(table)) {
            addCandidate.accept(Feature.NARROW_KEY, RefusalCause.NARROW_KEY);
        }
        if (table.keyType != KeyType.NONE && !table.hasOnAnySide(Feature.PARTITIONS)) {
            candidates.add(() -> addExternalKey(table));
        }
        if (job.isScoped()
                && table.foreignKeys.stream().anyMatch(key -> key.side().includes(Side.TARGET))) {
            candidates.addAll(Collections.nCopies(3, () -> refusalCauses.add(RefusalCause.REFERENCE_FROM_OTHER_SCOPE)));
        }
        random.choose(candidates).run();
    }

    private void addExternalKey(Table parent) {
        ForeignKey key = createForeignKey("fk_" + Scenario.EXTERNAL_TABLE, parent, true, Side.TARGET);
        externalKey = Optional.of(key);
        // Without deletes, only an update of a referenced value can reach the external table.
        if (job.deletesRows()
                || key.parentColumns().contains(Table.CODE)
                || parent.targetCollation == Collation.CASE_INSENSITIVE) {
            refusalCauses.add(RefusalCause.REFERENCE_FROM_EXTERNAL_TABLE);
        }
    }

    private boolean isReferenced(Table parent) {
        return tables.stream().flatMap(table -> table.foreignKeys.stream()).anyMatch(key -> key.parent() == parent);
    }

    private void addOneFeature(Table table, int percent, List<Feature> candidates) {
        if (random.nextBoolean(percent)) {
            addFeature(table, random.choose(candidates), chooseSide());
        }
    }

    /** Returns false if the server lacks the feature. */
    private boolean addFeature(Table table, Feature feature, Side side) {
        if (feature.isSupported(server)) {
            table.features.put(feature, side);
        }
        return feature.isSupported(server);
    }

    private Side chooseSide() {
        return switch (targetDdl) {
            case SAME -> Side.BOTH;
            case DEVIATING -> random.choose(List.of(Side.values()));
            case CREATE_TABLE -> Side.SOURCE;
        };
    }
}
