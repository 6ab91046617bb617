package datax.connectors.hanareader;

import static java.util.stream.Collectors.toList;

import datax.connectors.hana.HanaDialect;
import datax.connectors.jdbc.Syntax;
import datax.connectors.jdbc.catalog.Identifier;
import datax.connectors.jdbc.catalog.TableColumn;
import datax.connectors.options.OptionType;
import datax.connectors.options.OptionTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** What the option {@code abapTypes} says: which columns hold ABAP's dates and times. */
final class AbapColumns {
    static final AbapColumns NONE = new AbapColumns(Collections.emptyMap());

    private static final String ALL = "*";
    private static final String DICTIONARY = "dictionary";
    /** Takes a column out of what the dictionary says. */
    private static final String STORED = "stored";

    static final OptionType<AbapColumns> OPTION_TYPE = OptionTypes.oneOf(
                    Collections.singletonList(DICTIONARY), String::valueOf)
            .map(word -> new AbapColumns(Collections.singletonMap(ALL, word)))
            .orObject(OptionTypes.oneOf(
                            Arrays.asList("DATS", "TIMS", "TIMESTAMP", "TIMESTAMPL", STORED, DICTIONARY),
                            String::valueOf)
                    .byKey()
                    .check(
                            types -> types.entrySet().stream()
                                    .allMatch(type -> type.getKey().equals(ALL)
                                            == type.getValue().equals(DICTIONARY)),
                            "may name the dictionary only as \"*\": \"dictionary\"."
                                    + " That entry applies to all columns that are not listed")
                    .map(AbapColumns::new));

    final boolean usesDictionary;
    /** By the names that the job gives. */
    private final Map<String, String> listed;

    private AbapColumns(Map<String, String> types) {
        usesDictionary = types.containsKey(ALL);
        listed = new TreeMap<>(types);
        listed.remove(ALL);
    }

    /** The ABAP types among a result's columns, by index. {@code sourceNames} are their names without aliases. */
    Map<Integer, AbapType> in(
            String source, List<TableColumn> result, List<String> sourceNames, DictionaryTable dictionary) {
        Map<Integer, AbapType> types = new HashMap<>();
        for (int i = 0; usesDictionary && i < result.size(); i++) {
            String type = dictionary.typeOf(sourceNames.get(i));
            // A copy of an SAP table may hold such a column as a date already.
            if (type.matches("DATS|TIMS") && !result.get(i).type().kind().isDateOrTime()) {
                types.put(i, AbapType.named(type));
            }
        }
        List<String> names = result.stream().map(TableColumn::name).collect(toList());
        listed.forEach((typed, type) -> {
            int position = getIndex("abapTypes", typed, source, names, sourceNames);
            types.compute(position, (same, fromDictionary) -> type.equals(STORED) ? null : AbapType.named(type));
        });
        return types;
    }

    /** The index of the result column that {@code typed} in {@code option} names, by its own name or else its source name. */
    static int getIndex(String option, String typed, String source, List<String> names, List<String> sourceNames) {
        Syntax syntax = HanaDialect.INSTANCE.syntax();
        return Identifier.find(typed, names, syntax)
                .map(names::indexOf)
                .orElseGet(() -> Identifier.find(typed, sourceNames, syntax)
                        .map(sourceNames::indexOf)
                        .orElseThrow(() -> Identifier.noSuchColumn(option, typed, "the result of " + source, names)));
    }

    /** For the state file, which notes when the values of a table change their form. */
    List<String> describe() {
        List<String> types = new ArrayList<>();
        listed.forEach((name, type) -> types.add(name.toUpperCase(Locale.ROOT) + " as " + type));
        if (usesDictionary) {
            types.add(DICTIONARY);
        }
        return types;
    }
}
