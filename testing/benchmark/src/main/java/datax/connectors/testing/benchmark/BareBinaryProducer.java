package datax.connectors.testing.benchmark;

import datax.connectors.testing.services.Scratch;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** {@code BROKERS TOPIC FILE}: the bare producer of binary messages. The file has each key and value after its length, which is -1 for none. */
public final class BareBinaryProducer {
    private BareBinaryProducer() {}

    /** A file with the topic's messages. */
    static Path fileOf(String brokers, String topic) throws IOException {
        Path file = Scratch.folder("messages").resolve(topic);
        try (DataOutputStream out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
            BareConsumer.read(brokers, topic, messages -> {
                for (var message : messages) {
                    write(message.key(), out);
                    write(message.value(), out);
                }
            });
        }
        return file;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The benchmark counts the topic.
    public static void main(String[] arguments) throws IOException {
        try (var producer = BareProducer.connect(arguments[0]);
                FileChannel channel = FileChannel.open(Path.of(arguments[2]))) {
            ByteBuffer messages = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size());
            while (messages.hasRemaining()) {
                producer.send(new ProducerRecord<>(arguments[1], read(messages), read(messages)));
            }
        }
    }

    private static void write(byte @Nullable [] part, DataOutputStream out) {
        try {
            out.writeInt(part == null ? -1 : part.length);
            if (part != null) {
                out.write(part);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static byte @Nullable [] read(ByteBuffer messages) {
        int length = messages.getInt();
        if (length < 0) {
            return null;
        }
        byte[] part = new byte[length];
        messages.get(part);
        return part;
    }
}
