package datax.connectors.testing.hana.fault;

import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** The faults that are set on a server. */
public final class Faults {
    private final List<Fault> active = new CopyOnWriteArrayList<>();

    public Fault.Builder on(Step step, String regex) {
        return new Fault.Builder(active, step, Pattern.compile(regex, Pattern.DOTALL), 1, 1);
    }

    /** Does a request's work, unless a fault decides otherwise. Of several that are due, the oldest strikes. */
    public void around(Step step, Collection<String> texts, Runnable work) {
        List<Fault> due =
                active.stream().filter(fault -> fault.isDue(step, texts)).toList();
        if (due.isEmpty()) {
            work.run();
        } else {
            due.get(0).strike(work);
        }
    }
}
