package datax.connectors.csvreader;

import static java.util.stream.Collectors.toList;

import datax.connectors.error.ErrorCode;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds the files that the option {@code path} names. */
final class FileSearch {
    private static final Logger LOG = LoggerFactory.getLogger(FileSearch.class);
    private static final Pattern WILDCARD = Pattern.compile("[*?]");

    private FileSearch() {}

    /** Each file once, in the order of the entries and then by name. */
    static List<TextFile> find(CsvReaderConfig config) {
        Set<Path> seen = new HashSet<>();
        List<TextFile> files = new ArrayList<>();
        for (String entry : config.paths) {
            try {
                for (Path file : matches(entry)) {
                    if (seen.add(file.toRealPath())) {
                        files.addAll(contents(file, config));
                    }
                }
            } catch (IOException | UncheckedIOException | InvalidPathException e) {
                throw ErrorCode.FILE.error("path: cannot search " + entry + ": " + e + ".", e);
            }
        }
        return files;
    }

    private static List<Path> matches(String entry) throws IOException {
        Matcher wildcard = WILDCARD.matcher(entry);
        int patternStart = entry.length();
        if (wildcard.find()) {
            patternStart = entry.replace(File.separatorChar, '/').lastIndexOf('/', wildcard.start()) + 1;
        }
        Path root = Paths.get(entry.substring(0, patternStart));
        String pattern = entry.substring(patternStart).replace(File.separatorChar, '/');
        List<Path> files = Files.isDirectory(root)
                ? walk(root, pattern.isEmpty() ? "*" : pattern)
                : pattern.isEmpty() && Files.exists(root) ? Collections.singletonList(root) : Collections.emptyList();
        for (Path file : files) {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw ErrorCode.FILE.error(
                        "path: " + file + " is a pipe or a device. Save its content to a file first.");
            }
        }
        if (files.isEmpty()) {
            String base = root.isAbsolute() ? "" : " in " + Paths.get("").toAbsolutePath();
            throw ErrorCode.MISSING.error("path: no file matches " + entry + base + ".");
        }
        return files;
    }

    private static List<Path> walk(Path root, String wildcards) throws IOException {
        // As in txtfilereader, * reaches into folders, and ? stands for one character or none.
        Pattern pattern = Pattern.compile(
                Pattern.quote(wildcards).replace("*", "\\E.*\\Q").replace("?", "\\E.?\\Q"), Pattern.DOTALL);
        try (Stream<Path> tree = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
            return tree.filter(file -> !Files.isDirectory(file))
                    .filter(file -> {
                        String name = root.relativize(file).toString().replace(File.separatorChar, '/');
                        return pattern.matcher(name).matches() && (wildcards.startsWith(".") || isVisible(name, root));
                    })
                    .sorted()
                    .collect(toList());
        }
    }

    private static List<TextFile> contents(Path file, CsvReaderConfig config) throws IOException {
        FileVersion version = FileVersion.of(file);
        Compression compression = config.compression.orElse(Compression.byEnding(file));
        Charset encoding = config.encoding;
        TextFile whole = new TextFile(file, version, null, compression, encoding);
        if (compression != Compression.ZIP) {
            return Collections.singletonList(whole);
        }
        List<TextFile> members;
        try {
            members = ZipMember.namesIn(file).stream()
                    .filter(name -> isVisible(name, file))
                    .map(name -> new TextFile(file, version, name, compression, encoding))
                    .collect(toList());
        } catch (IOException e) {
            throw whole.unreadable(e);
        }
        if (members.isEmpty()) {
            throw ErrorCode.MISSING.error("path: the archive " + file + " holds no file.");
        }
        return members;
    }

    /** Hidden files are what other programs leave beside the data: .DS_Store, checksums, unfinished copies. */
    private static boolean isVisible(String name, Path container) {
        boolean visible = !name.matches("(.*/)?\\.[^./].*");
        if (!visible) {
            LOG.warn("Skipping the hidden file {} in {}.", name, container);
        }
        return visible;
    }
}
