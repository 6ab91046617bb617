package datax.connectors.jdbc.read;

import static java.util.stream.Collectors.toList;

import datax.connectors.spi.SourceDefinition;
import datax.connectors.spi.TenantScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the {@link SourceDefinition} of a table, a query, or several shards. */
final class SourceDefinitions {
    private SourceDefinitions() {}

    static SourceDefinition of(SourceQuery input, ReaderConfig config) {
        if (input.table != null) {
            return input.table.getDefinition(input.shape.columns);
        }
        return new SourceDefinition(
                Collections.emptyList(),
                Collections.emptyList(),
                Collections.emptyList(),
                config.defaults
                        .extension
                        .getQueryTenantScope(input.shape.columns)
                        .orElse(null));
    }

    /** Has the unique keys that all shards have, and the columns that any shard omits. */
    static SourceDefinition ofShards(List<SourceQuery> inputs, ReaderConfig config) {
        List<SourceDefinition> shards =
                inputs.stream().map(input -> of(input, config)).collect(toList());
        List<List<Integer>> uniqueKeys = new ArrayList<>(shards.get(0).uniqueKeys);
        shards.forEach(shard -> uniqueKeys.retainAll(shard.uniqueKeys));
        return new SourceDefinition(
                uniqueKeys,
                mergeNames(shards, shard -> shard.omittedKeyColumns),
                mergeNames(shards, shard -> shard.omittedColumns),
                mergeTenantScopes(shards));
    }

    private static @Nullable TenantScope mergeTenantScopes(List<SourceDefinition> shards) {
        List<TenantScope> scopes = new ArrayList<>();
        shards.forEach(shard -> shard.getTenantScope().ifPresent(scopes::add));
        if (scopes.isEmpty()) {
            return null;
        }
        TenantScope first = scopes.get(0);
        boolean hasCommonIndex = scopes.size() == shards.size()
                && scopes.stream().allMatch(scope -> scope.columnIndex == first.columnIndex);
        return new TenantScope(
                first.optionName,
                first.value,
                hasCommonIndex ? first.columnIndex : -1,
                mergeNames(scopes, scope -> scope.columnNames));
    }

    private static <T> List<String> mergeNames(List<T> elements, Function<T, List<String>> getNames) {
        return elements.stream().map(getNames).flatMap(List::stream).distinct().collect(toList());
    }
}
