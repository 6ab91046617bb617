package datax.connectors.bridge;

import datax.connectors.error.ErrorCode;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Carries our own objects where only text can go: from a job to tasks in other JVMs, and from reader to writer. DataX rewrites
 * a task's parameters on every copy, replacing {@code $name} and reordering keys, and it leaves base64 alone.
 */
final class SplitSerializer {
    private SplitSerializer() {}

    static String pack(Serializable content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(new BufferedOutputStream(new GZIPOutputStream(bytes)))) {
            out.writeObject(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    static <T> T unpack(String text, Class<T> type) {
        try (ObjectInputStream in = new ObjectInputStream(new BufferedInputStream(
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(text)))))) {
            return type.cast(in.readObject());
        } catch (IOException | ClassNotFoundException e) {
            throw ErrorCode.INSTALLATION.error(
                    "The plugins come from different releases. Install them all from one archive.", e);
        }
    }
}
