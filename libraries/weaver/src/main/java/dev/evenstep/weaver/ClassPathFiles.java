package dev.evenstep.weaver;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/** Reads and writes the files of jars and folders, by their paths in a jar. */
final class ClassPathFiles {
    /** A signature or a module's description would not be true of a merged jar, and a class for a later JDK would hide the woven one. */
    private static final Pattern LEFT_OUT =
            Pattern.compile("META-INF/([^/]+\\.(SF|DSA|RSA|EC)|versions/.*)|module-info\\.class");

    private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);

    private ClassPathFiles() {}

    /** Of two files with one path the first counts, as on a class path. Lists of services are joined. */
    static Map<String, byte[]> read(List<Path> classPath, Predicate<String> wanted) throws IOException {
        var files = new LinkedHashMap<String, byte[]>();
        Predicate<String> kept = wanted.and(LEFT_OUT.asMatchPredicate().negate());
        for (Path entry : classPath) {
            Map<String, byte[]> own = Files.isDirectory(entry) ? readFolder(entry, kept) : readJar(entry, kept);
            own.forEach((name, bytes) -> files.merge(
                    name,
                    bytes,
                    (first, later) -> name.startsWith("META-INF/services/") ? joinLines(first, later) : first));
        }
        return files;
    }

    private static byte[] joinLines(byte[] first, byte[] later) {
        return (new String(first, UTF_8) + "\n" + new String(later, UTF_8)).getBytes(UTF_8);
    }

    private static Map<String, byte[]> readFolder(Path folder, Predicate<String> wanted) throws IOException {
        var files = new TreeMap<String, byte[]>();
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path file : all.filter(Files::isRegularFile).toList()) {
                String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
                if (wanted.test(name)) {
                    files.put(name, Files.readAllBytes(file));
                }
            }
        }
        return files;
    }

    private static Map<String, byte[]> readJar(Path jar, Predicate<String> wanted) throws IOException {
        if (!Files.exists(jar)) {
            throw new WeavingException("There is no file " + jar + ".");
        }
        var files = new LinkedHashMap<String, byte[]>();
        try (var zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (!entry.isDirectory() && wanted.test(entry.getName())) {
                    try (InputStream in = zip.getInputStream(entry)) {
                        files.put(entry.getName(), in.readAllBytes());
                    }
                }
            }
        } catch (ZipException e) {
            throw new WeavingException(jar + " is neither a jar nor a folder of classes.");
        }
        return files;
    }

    static void writeFolder(Map<String, byte[]> files, Path folder) throws IOException {
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            Path path = folder.resolve(file.getKey());
            Files.createDirectories(path.getParent());
            Files.write(path, file.getValue());
        }
    }

    /** The same files always give the same jar. It is written only once it is whole, so it may replace one of the inputs. */
    static void writeJar(Map<String, byte[]> files, Path jar) throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(bytes)) {
            zip.setLevel(Deflater.BEST_SPEED);
            for (Map.Entry<String, byte[]> file : files.entrySet()) {
                var entry = new ZipEntry(file.getKey());
                entry.setTimeLocal(FIXED_TIME);
                zip.putNextEntry(entry);
                zip.write(file.getValue());
            }
        }
        Files.write(jar, bytes.toByteArray());
    }
}
