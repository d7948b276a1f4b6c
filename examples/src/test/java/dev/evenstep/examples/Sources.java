package dev.evenstep.examples;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;

/** The repository's own files. */
final class Sources {
    static final Path ROOT = Path.of(System.getProperty("evenstep.root"));

    private Sources() {}

    /** Those under {@code folder} whose names end in {@code suffix}, apart from hidden ones and a build's output. */
    static Stream<Path> under(Path folder, String suffix) {
        return Arrays.stream(folder.toFile().listFiles())
                .filter(file ->
                        !file.getName().startsWith(".") && !file.getName().equals("target"))
                .sorted()
                .flatMap(file -> file.isDirectory() ? under(file.toPath(), suffix) : Stream.of(file.toPath()))
                .filter(file -> file.toString().endsWith(suffix));
    }

    /** The Java files under {@code folder} that the build compiles. */
    static Stream<Path> compiled(Path folder) {
        return under(folder, ".java")
                .filter(file -> file.toString().replace(File.separatorChar, '/').matches(".*/src/(main|test)/java/.*"));
    }

    static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
