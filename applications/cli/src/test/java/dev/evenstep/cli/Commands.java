package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * A process that runs many commands side by side, to spare a JVM for each. A line of its input is a folder and the
 * command's arguments, parted by tabs. The folder gets {@code out}, {@code err} and at last {@code status}.
 */
final class Commands {
    private Commands() {}

    public static void main(String[] args) {
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(line -> {
            String[] words = line.split("\t", -1);
            new Thread(() -> run(Path.of(words[0]), Arrays.copyOfRange(words, 1, words.length))).start();
        });
        System.exit(0);
    }

    private static void run(Path folder, String[] args) {
        try (var out = new PrintWriter(Files.newBufferedWriter(folder.resolve("out")), true);
                var err = new PrintWriter(Files.newBufferedWriter(folder.resolve("err")), true)) {
            Files.writeString(folder.resolve("status"), String.valueOf(Main.run(args, out, err)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
