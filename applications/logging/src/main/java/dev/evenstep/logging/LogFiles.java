package dev.evenstep.logging;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.net.store.OwnerOnlyFiles;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/**
 * Appends lines to {@code evenstep.log}, and renames it to {@code evenstep.log.1} when it is full.
 *
 * <p>Logback's rolling appender can neither make owner-only files nor say that a write has failed.
 */
final class LogFiles implements Closeable {
    private final Path file;
    private final long maxBytes;
    private final int count;
    private OutputStream out;
    private long size;

    LogFiles(Path folder, long maxBytes, int count) throws IOException {
        this.file = folder.toAbsolutePath().resolve("evenstep.log");
        this.maxBytes = maxBytes;
        this.count = count;
        out = open();
    }

    Path path() {
        return file;
    }

    synchronized void write(String line) throws IOException {
        byte[] bytes = (line + "\n").getBytes(UTF_8);
        if (size > 0 && size + bytes.length > maxBytes) {
            rotate();
        }
        out.write(bytes);
        size += bytes.length;
    }

    /** If the path cannot be opened, lines still go where they did. */
    synchronized void reopen() throws IOException {
        OutputStream old = out;
        out = open();
        old.close();
    }

    private OutputStream open() throws IOException {
        size = Files.size(OwnerOnlyFiles.file(file));
        return Files.newOutputStream(file, StandardOpenOption.APPEND);
    }

    private void rotate() throws IOException {
        // Stopping at the first free name keeps a rotation that fails again and again from eating the older files.
        int free = 0;
        while (free < count - 1 && Files.exists(aged(free))) {
            free++;
        }
        for (int age = free; age > 0; age--) {
            Files.move(aged(age - 1), aged(age), StandardCopyOption.REPLACE_EXISTING);
        }
        Files.deleteIfExists(file);
        reopen();
    }

    private Path aged(int age) {
        return age == 0 ? file : file.resolveSibling(file.getFileName() + "." + age);
    }

    @Override
    public synchronized void close() throws IOException {
        out.close();
    }
}
