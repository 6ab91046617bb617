package datax.connectors.testing.hana.fault;

import datax.connectors.testing.hana.type.SqlError;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;

/** A fault that is set to strike. Closing it removes it, and ends a stall. */
public final class Fault implements AutoCloseable {
    private final Builder rule;
    private final Effect effect;
    private final AtomicInteger matches = new AtomicInteger();
    private final AtomicInteger strikes = new AtomicInteger();
    private final CountDownLatch closed = new CountDownLatch(1);

    private Fault(Builder rule, Effect effect) {
        this.rule = rule;
        this.effect = effect;
    }

    /** Thrown to have the connection closed with no answer. */
    public static final class Drop extends RuntimeException {}

    private interface Effect {
        void apply(Fault fault, Runnable work);
    }

    /** How often it has struck, a stall that is still going on included. */
    public int strikes() {
        return strikes.get();
    }

    @Override
    public void close() {
        rule.active.remove(this);
        closed.countDown();
    }

    /** Counts the request if it matches, and says whether this one is to be struck. */
    boolean isDue(Step step, Collection<String> texts) {
        if (step != rule.step || texts.stream().noneMatch(rule.pattern.asPredicate())) {
            return false;
        }
        int sinceFirst = matches.incrementAndGet() - rule.nth;
        return sinceFirst >= 0 && sinceFirst < rule.times;
    }

    void strike(Runnable work) {
        strikes.incrementAndGet();
        effect.apply(this, work);
    }

    private void sleep(Duration limit) {
        try {
            closed.await(limit.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new Drop();
        }
    }

    /** Says when a fault strikes: by default once, at the first match. Naming the effect sets it. */
    public static final class Builder {
        private final List<Fault> active;
        private final Step step;
        private final Pattern pattern;
        private final int nth;
        private final int times;

        Builder(List<Fault> active, Step step, Pattern pattern, int nth, int times) {
            this.active = active;
            this.step = step;
            this.pattern = pattern;
            this.nth = nth;
            this.times = times;
        }

        /** Strikes first at this match, counted from 1. */
        public Builder nth(int match) {
            return new Builder(active, step, pattern, match, times);
        }

        /** Strikes at this many matches in a row. */
        public Builder times(int count) {
            return new Builder(active, step, pattern, nth, count);
        }

        public Builder always() {
            return times(Integer.MAX_VALUE);
        }

        /** Closes the connection without doing the work. */
        public Fault dropBefore() {
            return set((fault, work) -> {
                throw new Drop();
            });
        }

        /** Does the work, then closes the connection without an answer. */
        public Fault dropAfter() {
            return set((fault, work) -> {
                try {
                    work.run();
                } catch (SqlError e) {
                    // The refusal is lost with the answer.
                }
                throw new Drop();
            });
        }

        /** Waits that long, or until the fault is closed, and then does the work. */
        public Fault stall(Duration limit) {
            return set((fault, work) -> {
                fault.sleep(limit);
                work.run();
            });
        }

        /** Answers with an error instead of doing the work. A batch fails whole, with no counts for its rows. */
        public Fault fail(int code) {
            return set((fault, work) -> {
                throw injected(code);
            });
        }

        /** Like {@link #fail}, but after the work: a batch's rows stay in the transaction unless the code undoes it. */
        public Fault failAfter(int code) {
            return set((fault, work) -> {
                work.run();
                throw injected(code);
            });
        }

        private static SqlError injected(int code) {
            return new SqlError(code, "error " + code + " injected by a test");
        }

        private Fault set(Effect effect) {
            Fault fault = new Fault(this, effect);
            active.add(fault);
            return fault;
        }
    }
}
