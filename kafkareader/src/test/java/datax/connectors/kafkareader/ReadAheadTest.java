package datax.connectors.kafkareader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import datax.connectors.error.ErrorCode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.LongStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadAheadTest {
    private static final int MESSAGE_BYTES = 10_000;

    private final AtomicLong polled = new AtomicLong();
    private final List<Long> offsets = new ArrayList<>();

    @ParameterizedTest
    @CsvSource({"1, 1", "35000, 4"})
    void keepsTheOrderAndPollsOnlySoFarAhead(long maxBytes, long mostUnfinished) {
        ReadAhead.run(polls(2000), maxBytes, message -> {
            assertThat(polled.get() - message.offset()).isBetween(1L, mostUnfinished);
            offsets.add(message.offset());
        });

        assertThat(offsets).isEqualTo(LongStream.range(0, 2000).boxed().toList());
    }

    @Test
    void aFailureOfThePollsFollowsTheirMessages() {
        ReadAhead.Polls failing = action -> {
            polls(3).read(action);
            throw ErrorCode.CONNECTION.error("lost");
        };

        assertThatThrownBy(() -> ReadAhead.run(failing, 1 << 20, message -> offsets.add(message.offset())))
                .hasMessageContaining("lost");
        assertThat(offsets).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aFailureOfTheTaskEndsThePolls() {
        AtomicBoolean ended = new AtomicBoolean();
        ReadAhead.Polls endless = action -> {
            try {
                polls(Long.MAX_VALUE).read(action);
            } finally {
                ended.set(true);
            }
        };

        assertThatThrownBy(() -> ReadAhead.run(endless, 1 << 20, message -> {
                    throw ErrorCode.BAD_RECORD.error("refused");
                }))
                .hasMessageContaining("refused");
        assertThat(ended).isTrue();
    }

    @Test
    void pollsThatSwallowTheInterruptEndAtTheirNextMessage() {
        ReadAhead.Polls deaf = action -> {
            polls(1).read(action);
            while (!Thread.interrupted()) {
                LockSupport.park();
            }
            polls(1000).read(action);
        };

        assertThatThrownBy(() -> ReadAhead.run(deaf, 1 << 20, message -> {
                    throw ErrorCode.BAD_RECORD.error("refused");
                }))
                .hasMessageContaining("refused");
        assertThat(polled).hasValue(2);
    }

    /** Each has one message, half of whose bytes are in a header. */
    private ReadAhead.Polls polls(long count) {
        return action -> {
            while (polled.get() < count) {
                ConsumerRecord<byte[], byte[]> message =
                        new ConsumerRecord<>("t", 0, polled.getAndIncrement(), null, new byte[MESSAGE_BYTES / 2]);
                message.headers().add("h", new byte[MESSAGE_BYTES / 2]);
                action.accept(new ArrayList<>(List.of(message)));
            }
        };
    }
}
