package dev.evenstep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** The command as a real process with its own home. */
final class Program implements AutoCloseable {
    private final Process process;
    private final Path out;
    private final Path err;

    Program(Path home, Map<String, String> environment, Object... args) throws IOException {
        this(commandLine(args), home, environment);
    }

    /** Any command line, such as that of another build or of a proxy. */
    Program(List<String> line, Path home, Map<String, String> environment) throws IOException {
        Files.createDirectories(home);
        out = Files.createTempFile(home, "out", "");
        err = Files.createTempFile(home, "err", "");
        var builder = new ProcessBuilder(line).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().put("EVENSTEP_HOME", home.toString());
        builder.environment().putAll(environment);
        process = builder.start();
    }

    Program(Path home, Object... args) throws IOException {
        this(home, Map.of(), args);
    }

    /** A bot that hosts on a free loopback port. */
    static Program host(Path home, Object... args) throws IOException {
        return new Program(
                home,
                Stream.concat(Stream.of("host", "--bot", "--json", "--bind", "127.0.0.1", "--port", 0), Stream.of(args))
                        .toArray());
    }

    static Program join(Path home, String invite, Object... args) throws IOException {
        return new Program(
                home,
                Stream.concat(Stream.of("join", invite, "--bot", "--json"), Stream.of(args))
                        .toArray());
    }

    static List<String> commandLine(Object... args) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(
                        Stream.of(
                                java,
                                "-XX:+UseSerialGC",
                                "-XX:TieredStopAtLevel=1",
                                "-cp",
                                System.getProperty("java.class.path"),
                                Main.class.getName()),
                        Stream.of(args).map(String::valueOf))
                .toList();
    }

    /** Waits for a condition; the test's own timeout is the limit. */
    static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(20);
        }
    }

    JsonNode awaitEvent(String name) throws Exception {
        await(() -> !process.isAlive() || !soFar().events(name).isEmpty());
        assertThat(soFar().events(name)).as(soFar().toString()).isNotEmpty();
        return soFar().events(name).get(0);
    }

    String invite() throws Exception {
        return awaitEvent("invite").get("invite").asText();
    }

    /** Waits until its standard error has {@code text}. */
    void awaitLog(String text) throws Exception {
        await(() -> !process.isAlive() || log().contains(text));
        assertThat(log()).contains(text);
    }

    String log() throws IOException {
        return Files.readString(err);
    }

    private Run soFar() throws IOException {
        String text = Files.readString(out);
        return new Run(-1, text.substring(0, text.lastIndexOf('\n') + 1), Files.readString(err));
    }

    Run finish() throws Exception {
        return new Run(process.waitFor(), Files.readString(out), Files.readString(err));
    }

    void terminate() {
        process.destroy();
    }

    void signal(String name) throws Exception {
        Process kill = new ProcessBuilder("kill", "-" + name, String.valueOf(process.pid())).start();
        assertThat(kill.waitFor()).isZero();
    }

    void kill() throws InterruptedException {
        process.destroyForcibly().waitFor();
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
