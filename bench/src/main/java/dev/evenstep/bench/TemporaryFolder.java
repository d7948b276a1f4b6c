package dev.evenstep.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A folder that lasts for one measurement. */
final class TemporaryFolder implements AutoCloseable {
    final Path path;

    TemporaryFolder() throws IOException {
        path = Files.createTempDirectory("evenstep-bench");
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> files = Files.walk(path)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(file);
            }
        }
    }
}
