package datax.connectors.jdbc.connection;

import datax.connectors.options.OptionType;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** Chooses the kind of database by how a URL starts. */
public final class UrlSchemes implements Function<String, JdbcUrl> {
    private final Map<String, Function<String, JdbcUrl>> parsers = new LinkedHashMap<>();

    /** These schemes, and those that start with one of the prefixes. */
    public UrlSchemes and(Function<String, JdbcUrl> parser, String... prefixes) {
        UrlSchemes more = new UrlSchemes();
        more.parsers.putAll(parsers);
        Arrays.stream(prefixes).forEach(prefix -> more.parsers.put(prefix, parser));
        return more;
    }

    /** Refuses other text as {@link OptionType#map} expects. */
    @Override
    public JdbcUrl apply(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        for (Map.Entry<String, Function<String, JdbcUrl>> scheme : parsers.entrySet()) {
            if (lower.startsWith(scheme.getKey())) {
                return scheme.getValue().apply(text);
            }
        }
        throw new IllegalArgumentException("does not start with one of " + String.join(", ", parsers.keySet())
                + (lower.startsWith("jdbc:sap:") ? ". For HANA, use hanareader or hanawriter" : ""));
    }
}
