package datax.connectors.bridge;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PluginJarsTest {
    @TempDir
    Path folder;

    @Test
    void aLibraryOfTheHostIsRefusedWhereItHasOnlySomeOfOurClasses() throws IOException {
        URL[] own = jar("json.jar", 40);
        try (URLClassLoader old = new URLClassLoader(own, new URLClassLoader(jar("json-1.jar", 30), null));
                URLClassLoader recent = new URLClassLoader(own, new URLClassLoader(jar("json-3.jar", 50), null))) {
            assertThatThrownBy(() -> PluginJars.requireEachClassOnce(old, true))
                    .hasMessageContaining(folder.resolve("json-1.jar") + " for all plugins");
            assertThatCode(() -> PluginJars.requireEachClassOnce(recent, true)).doesNotThrowAnyException();
        }
    }

    private URL[] jar(String name, int classes) throws IOException {
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(folder.resolve(name)))) {
            for (int i = 0; i < classes; i++) {
                zip.putNextEntry(new ZipEntry("json/Class" + i + ".class"));
            }
        }
        return new URL[] {folder.resolve(name).toUri().toURL()};
    }
}
