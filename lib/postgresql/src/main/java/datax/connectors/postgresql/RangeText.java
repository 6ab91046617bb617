package datax.connectors.postgresql;

import datax.connectors.jdbc.type.Mapping;
import datax.connectors.row.type.FieldType.Kind;
import datax.connectors.row.value.BadValue;
import datax.connectors.row.value.JobZone;
import java.math.BigInteger;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;

/** Converts the bounds of ranges and multiranges, such as {@code [1,5)} and <code>{[1,5),[7,)}</code>. */
final class RangeText {
    private static final String EMPTY = "empty";
    private static final Map<String, RangeText> INSTANCES = new ConcurrentHashMap<>();

    private final PostgresType boundType;
    private final boolean isMultirange;

    private RangeText(String boundTypeName, boolean isMultirange) {
        boundType = PostgresType.of(boundTypeName, PostgresType.NO_SIZE, 0);
        this.isMultirange = isMultirange;
    }

    static RangeText forType(String typeName) {
        return INSTANCES.computeIfAbsent(
                typeName,
                name -> new RangeText(
                        name.replaceFirst("(multi)?range$", "")
                                .replace("num", "numeric")
                                .replace("ts", "timestamp"),
                        name.endsWith("multirange")));
    }

    Mapping<String> createMapping(JobZone zone) {
        TextConverter bounds = TextConverter.fromMapping(boundType.mapping(zone));
        return PostgresMappings.createParsedMapping(text -> convert(text, bounds, false));
    }

    /** It neither sorts nor merges the ranges of a multirange, as the server does. */
    String canonicalize(String text) throws BadValue {
        return convert(text, boundType::canonicalizeElement, true);
    }

    private String convert(String text, TextConverter bounds, boolean canonical) throws BadValue {
        LiteralScanner scanner =
                new LiteralScanner(text, isMultirange ? "a multirange such as {[1,5),[7,9)}" : "a range such as [1,5)");
        StringJoiner ranges = isMultirange ? new StringJoiner(",", "{", "}") : new StringJoiner("");
        if (isMultirange) {
            scanner.requireToken("{");
            for (boolean isFirst = true; !scanner.skipToken("}"); isFirst = false) {
                if (!isFirst) {
                    scanner.requireToken(",");
                }
                ranges.add(readRange(scanner, bounds, canonical));
            }
        } else {
            ranges.add(readRange(scanner, bounds, canonical));
        }
        scanner.requireEnd();
        return ranges.toString();
    }

    private String readRange(LiteralScanner scanner, TextConverter bounds, boolean canonical) throws BadValue {
        if (scanner.skipToken(EMPTY)) {
            return EMPTY;
        }
        boolean includesLower = readBracket(scanner, "[", "(");
        String lower = readBound(scanner, bounds);
        scanner.requireToken(",");
        String upper = readBound(scanner, bounds);
        boolean includesUpper = readBracket(scanner, "]", ")");
        return canonical
                ? canonicalizeRange(includesLower, lower, upper, includesUpper)
                : formatRange(includesLower, lower, upper, includesUpper);
    }

    /** The server stores a range of integers or dates with an inclusive lower and an exclusive upper bound. */
    private String canonicalizeRange(boolean includesLower, String lower, String upper, boolean includesUpper) {
        if (!lower.isEmpty() && lower.equals(upper) && !(includesLower && includesUpper)) {
            return EMPTY;
        }
        if (!includesLower && hasSuccessor(lower)) {
            return canonicalizeRange(true, getSuccessor(lower), upper, includesUpper);
        }
        if (includesUpper && hasSuccessor(upper)) {
            return canonicalizeRange(includesLower, lower, getSuccessor(upper), false);
        }
        return formatRange(includesLower, lower, upper, includesUpper);
    }

    private boolean hasSuccessor(String bound) {
        boolean isDiscrete = boundType.kind().isWholeNumber() || boundType.kind() == Kind.DATE;
        return isDiscrete && !bound.isEmpty() && !bound.endsWith("INFINITY");
    }

    private String getSuccessor(String bound) {
        return boundType.kind() == Kind.DATE
                ? TimeMapping.getNextDay(bound)
                : new BigInteger(bound).add(BigInteger.ONE).toString();
    }

    /** No converted bound has a character that needs quotes. */
    private static String formatRange(boolean includesLower, String lower, String upper, boolean includesUpper) {
        return (includesLower && !lower.isEmpty() ? "[" : "(") + lower + "," + upper
                + (includesUpper && !upper.isEmpty() ? "]" : ")");
    }

    private static boolean readBracket(LiteralScanner scanner, String inclusive, String exclusive) throws BadValue {
        if (scanner.skipToken(inclusive)) {
            return true;
        }
        scanner.requireToken(exclusive);
        return false;
    }

    /** Returns an empty text for an unbounded end. */
    private static String readBound(LiteralScanner scanner, TextConverter bounds) throws BadValue {
        return scanner.isAtAnyOf(",)]") ? "" : bounds.convert(scanner.readValue('"', ",)]"));
    }
}
