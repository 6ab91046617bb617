package datax.connectors.kafkawriter;

import datax.connectors.error.ErrorCode;
import datax.connectors.spi.RunScope;
import org.jspecify.annotations.Nullable;

/** Keeps a run's one producer in this JVM, from its first use to the end of the run. */
final class RunProducer implements RunScope.Resource {
    private @Nullable SharedProducer producer;
    private boolean closed;

    static SharedProducer in(RunScope scope, ProducerSettings settings) {
        return scope.shared(RunProducer.class, RunProducer::new).get(settings);
    }

    private synchronized SharedProducer get(ProducerSettings settings) {
        if (closed) {
            throw ErrorCode.STOPPED.error("The job has ended.");
        }
        // A task that starts again needs a producer that works. One that has failed closes itself.
        if (producer == null || producer.isReplaceable()) {
            producer = SharedProducer.watching(settings.newProducer(), settings);
        }
        return producer;
    }

    /** After a failure, tasks that still use the producer may be stuck, and the transaction must not wait for them. */
    @Override
    public synchronized void close() {
        closed = true;
        if (producer != null) {
            producer.close();
        }
    }
}
