package dev.evenstep.net.web;

import dev.evenstep.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import java.util.zip.GZIPOutputStream;
import org.bouncycastle.util.encoders.Hex;
import org.jspecify.annotations.Nullable;

/**
 * A page's files, read and compressed once. A request then never touches the disk, so it can neither hold up a room nor leave the folder.
 * Hidden files and symbolic links are left out.
 */
public final class WebFiles {
    static final int MAX_FILES = 4096;
    static final long MAX_BYTES = 256L << 20;

    private static final String INDEX = "index.html";

    private static final Map<String, String> MEDIA_TYPES = Map.ofEntries(
            Map.entry("html", "text/html; charset=utf-8"),
            Map.entry("css", "text/css; charset=utf-8"),
            Map.entry("txt", "text/plain; charset=utf-8"),
            Map.entry("js", "text/javascript; charset=utf-8"),
            Map.entry("mjs", "text/javascript; charset=utf-8"),
            Map.entry("json", "application/json"),
            Map.entry("wasm", "application/wasm"),
            Map.entry("svg", "image/svg+xml"),
            Map.entry("png", "image/png"),
            Map.entry("jpg", "image/jpeg"),
            Map.entry("jpeg", "image/jpeg"),
            Map.entry("gif", "image/gif"),
            Map.entry("webp", "image/webp"),
            Map.entry("wav", "audio/wav"),
            Map.entry("ogg", "audio/ogg"),
            Map.entry("mp3", "audio/mpeg"),
            Map.entry("ttf", "font/ttf"),
            Map.entry("woff2", "font/woff2"));

    /** {@code gzipped} is null for a file that compression does not shrink. */
    @SuppressWarnings(
            "ArrayRecordComponent") // Never compared or changed, and a copy for each request would only cost memory.
    record File(String mediaType, String entityTag, byte[] plain, byte @Nullable [] gzipped) {}

    private final Map<String, File> byPath = new HashMap<>();

    /** @throws IOException with one line that names the cause, if {@code root} is no page or is beyond the limits */
    public WebFiles(Path root) throws IOException {
        if (!Files.isRegularFile(root.resolve(INDEX), LinkOption.NOFOLLOW_LINKS)) {
            throw new IOException(root + " is no web page's folder: it has no " + INDEX + ".");
        }
        Path real = root.toRealPath();
        List<Path> files = list(real);
        long bytes = 0;
        for (Path file : files) {
            bytes += Files.size(file);
        }
        if (files.size() > MAX_FILES || bytes > MAX_BYTES) {
            throw new IOException(root + " is too large to serve. A page may have " + MAX_FILES + " files and "
                    + (MAX_BYTES >> 20) + " MiB.");
        }
        for (Path file : files) {
            byPath.put(segments(real.relativize(file)).collect(Collectors.joining("/")), read(file));
        }
    }

    private static List<Path> list(Path root) throws IOException {
        try (Stream<Path> all = Files.walk(root)) {
            return all.filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
                    .filter(path -> segments(root.relativize(path)).noneMatch(name -> name.startsWith(".")))
                    .limit(MAX_FILES + 1)
                    .toList();
        } catch (UncheckedIOException e) {
            throw new IOException("Cannot read all of " + root + ": " + e.getMessage() + ".", e);
        }
    }

    private static Stream<String> segments(Path path) {
        return StreamSupport.stream(path.spliterator(), false).map(Path::toString);
    }

    private static File read(Path file) throws IOException {
        byte[] plain = Files.readAllBytes(file);
        var gzipped = new ByteArrayOutputStream();
        try (var out = new GZIPOutputStream(gzipped)) {
            out.write(plain);
        }
        String extension = file.toString().replaceFirst("(?s).*\\.", "").toLowerCase(Locale.ROOT);
        return new File(
                MEDIA_TYPES.getOrDefault(extension, "application/octet-stream"),
                "W/\"" + Hex.toHexString(Bytes.of(plain).sha256().slice(0, 12).toArray()) + '"',
                plain,
                gzipped.size() < plain.length ? gzipped.toByteArray() : null);
    }

    /** {@code path} is decoded, and begins with a slash. */
    Optional<File> find(String path) {
        return Optional.ofNullable(byPath.get(path.substring(1) + (path.endsWith("/") ? INDEX : "")));
    }
}
