package dev.evenstep.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A running program, usually {@code ./evenstep}. That launcher becomes the JVM, so {@link #process} has the JVM's pid and CPU time. */
final class Command implements AutoCloseable {
    private final Process process;
    private final Path output;

    /**
     * @param home its EVENSTEP_HOME and working folder, where its output is kept too
     * @param javaOptions its JAVA_OPTS
     */
    Command(Path home, String javaOptions, String... arguments) throws IOException {
        this(
                home,
                javaOptions,
                Stream.concat(Stream.of(Main.root().resolve("evenstep").toString()), Stream.of(arguments))
                        .toList());
    }

    /** Another program. */
    Command(Path folder, List<String> words) throws IOException {
        this(folder, "", words);
    }

    private Command(Path home, String javaOptions, List<String> words) throws IOException {
        output = Files.createTempFile(Files.createDirectories(home), "command", ".out");
        var builder = new ProcessBuilder(words)
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile());
        builder.environment().put("EVENSTEP_HOME", home.toString());
        builder.environment().put("JAVA_OPTS", javaOptions);
        process = builder.start();
    }

    Process process() {
        return process;
    }

    /** Both of its streams, so far. */
    String output() throws IOException {
        return Files.readString(output);
    }

    /** Waits until its output has a match. */
    MatchResult await(String regex, Duration timeout) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + timeout.toNanos();
        while (true) {
            boolean over = process.waitFor(10, TimeUnit.MILLISECONDS) || System.nanoTime() - deadline > 0;
            Optional<MatchResult> found =
                    Pattern.compile(regex).matcher(output()).results().findFirst();
            if (found.isPresent()) {
                return found.get();
            } else if (over) {
                throw new IOException("The command did not print " + regex + ":\n" + output());
            }
        }
    }

    /** Waits for it to succeed, and gives its output. */
    String finish(Duration timeout) throws IOException, InterruptedException {
        if (!process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS) || process.exitValue() != 0) {
            throw new IOException("The command did not succeed:\n" + output());
        }
        return output();
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
