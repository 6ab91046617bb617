package datax.connectors.spi;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks all of a job's tables before it fails, so that one edit can fix the job. */
public final class TableFaults {
    private static final Logger LOG = LoggerFactory.getLogger(TableFaults.class);
    private static final int TABLES_PER_PROGRESS_LINE = 500;

    /** These would only come again for each table, and a server may lock an account whose login keeps failing. */
    private static final Set<ErrorCode> ABOUT_THE_SERVER =
            EnumSet.of(ErrorCode.CONNECTION, ErrorCode.LOGIN, ErrorCode.STOPPED, ErrorCode.INSTALLATION);

    private final List<ConnectorException> failures = new ArrayList<>();
    private final Map<List<String>, List<String>> tablesByMessage = new LinkedHashMap<>();
    private final Set<String> checked = new HashSet<>();

    /** The result of the step for each table. Fails with the faults of all for which it fails. */
    public static <T, R> List<R> mapAll(Collection<T> tables, Function<T, ?> name, Function<T, R> step) {
        TableFaults faults = new TableFaults();
        List<R> results = new ArrayList<>();
        tables.forEach(table -> faults.check(name.apply(table), () -> results.add(step.apply(table))));
        faults.throwIfAny();
        return results;
    }

    public static <T> void checkAll(Collection<T> tables, Function<T, ?> name, Consumer<T> check) {
        TableFaults faults = new TableFaults();
        tables.forEach(table -> faults.check(name.apply(table), () -> check.accept(table)));
        faults.throwIfAny();
    }

    /** Runs the check, and keeps its failure for {@link #throwIfAny}. */
    public void check(Object table, Runnable check) {
        if (checked.add(table.toString()) && checked.size() % TABLES_PER_PROGRESS_LINE == 0) {
            LOG.info("Checking table {}, number {} of the job.", table, checked.size());
        }
        try {
            check.run();
        } catch (ConnectorException e) {
            if (ABOUT_THE_SERVER.contains(e.code())) {
                throw e;
            }
            failures.add(e);
            tablesByMessage
                    .computeIfAbsent(e.getLines(), message -> new ArrayList<>())
                    .add(table.toString());
        }
    }

    public void throwIfAny() {
        if (failures.isEmpty()) {
            return;
        }
        ConnectorException first = failures.get(0);
        if (checked.size() == 1 && failures.size() == 1) {
            throw first;
        }
        List<String> report = new ArrayList<>();
        report.add("The job has " + failures.size() + " fault(s), so no table is written:");
        tablesByMessage.forEach((lines, tables) -> {
            report.add("  - " + String.join(", ", tables) + ": " + lines.get(0));
            report.addAll(lines.subList(1, lines.size()));
        });
        throw first.code().createMultilineError(report, first);
    }
}
