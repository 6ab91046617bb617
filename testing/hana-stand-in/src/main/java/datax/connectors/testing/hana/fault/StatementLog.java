package datax.connectors.testing.hana.fault;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The latest requests to execute a statement, whether or not they succeeded. Commits and rollbacks are among them. */
public final class StatementLog {
    private static final int CAPACITY = 100_000;

    private final Deque<Entry> entries = new ArrayDeque<>();

    /**
     * One request.
     *
     * @param rows the rows of parameters that came with it
     * @param variables the session's variables at that moment
     */
    public record Entry(long session, String sql, int rows, Map<String, String> variables) {}

    public synchronized void add(Entry entry) {
        if (entries.size() == CAPACITY) {
            entries.removeFirst();
        }
        entries.addLast(entry);
    }

    public synchronized List<Entry> matching(String regex) {
        Predicate<String> found = Pattern.compile(regex, Pattern.DOTALL).asPredicate();
        return entries.stream().filter(entry -> found.test(entry.sql())).toList();
    }
}
