package datax.connectors.kafkareader;

import datax.connectors.error.ConnectorException;
import datax.connectors.error.ErrorCode;
import datax.connectors.spi.BackgroundWork;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.Header;
import org.jspecify.annotations.Nullable;

/** Polls on a thread of its own, so that the broker and the client work while the task decodes. */
final class ReadAhead {
    /** About what a message's objects take beside its data. */
    private static final int MESSAGE_OVERHEAD = 200;

    /** Gives each poll's messages to {@code action}, and returns after the last. */
    interface Polls {
        void read(Consumer<List<ConsumerRecord<byte[], byte[]>>> action);
    }

    private final long maxBytes;
    private final Queue<Poll> waiting = new ArrayDeque<>();

    /** Those that wait, and those of the poll that the task has. */
    private long bytes;

    /** Whether either side has stopped. */
    private boolean ended;

    private ReadAhead(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    /**
     * Hands on each message in the caller's thread, in order. No poll starts while more than {@code maxBytes} are unfinished. A
     * failure of the polls is thrown after the messages that came before it.
     */
    static void run(Polls polls, long maxBytes, Consumer<ConsumerRecord<byte[], byte[]>> action) {
        ReadAhead queue = new ReadAhead(maxBytes);
        try (BackgroundWork polling = BackgroundWork.start("poll", () -> queue.fillFrom(polls))) {
            queue.drainTo(action);
            polling.await();
        }
    }

    private void drainTo(Consumer<ConsumerRecord<byte[], byte[]>> action) {
        try {
            for (Poll poll = take(); poll != null; poll = take()) {
                poll.messages.forEach(action);
                release(poll);
            }
        } finally {
            end();
        }
    }

    private void fillFrom(Polls polls) {
        try {
            polls.read(messages -> put(new Poll(messages)));
        } finally {
            end();
        }
    }

    private synchronized void put(Poll poll) {
        waiting.add(poll);
        bytes += poll.bytes;
        notifyAll();
        while (bytes > maxBytes && !ended) {
            awaitOtherSide();
        }
        // The client may have swallowed the interrupt.
        if (ended) {
            throw ErrorCode.STOPPED.error("The task has ended.");
        }
    }

    private synchronized void end() {
        ended = true;
        notifyAll();
    }

    private synchronized @Nullable Poll take() {
        while (waiting.isEmpty() && !ended) {
            awaitOtherSide();
        }
        return waiting.poll();
    }

    private synchronized void release(Poll poll) {
        // The messages may be large, and the next poll must not come on top of them.
        poll.messages.clear();
        bytes -= poll.bytes;
        if (bytes <= maxBytes / 2) {
            notifyAll();
        }
    }

    /** The polls have a time limit of their own, and a task that fails interrupts them. */
    @SuppressWarnings("WaitNotInLoop") // The callers loop.
    private void awaitOtherSide() {
        try {
            wait();
        } catch (InterruptedException e) {
            throw ConnectorException.interrupted(e);
        }
    }

    private static final class Poll {
        final List<ConsumerRecord<byte[], byte[]>> messages;
        final long bytes;

        Poll(List<ConsumerRecord<byte[], byte[]>> messages) {
            this.messages = messages;
            long sum = 0;
            for (ConsumerRecord<byte[], byte[]> message : messages) {
                sum += MESSAGE_OVERHEAD + lengthOf(message.key()) + lengthOf(message.value());
                for (Header header : message.headers().toArray()) {
                    sum += MESSAGE_OVERHEAD + header.key().length() + lengthOf(header.value());
                }
            }
            bytes = sum;
        }

        private static long lengthOf(byte @Nullable [] part) {
            return part == null ? 0 : part.length;
        }
    }
}
