package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A program with Evenstep's screens, on an X display and a window manager of its own, worked with real key and mouse events. */
final class Window implements AutoCloseable {
    private static final int TRIES = 1200;

    private final List<String> printed = new ArrayList<>();
    private final Path home;
    private final XDisplay display;
    private final Process program;
    private final BufferedReader answers;
    private final BufferedWriter orders;

    /** {@code evenstep play}. */
    static Window play(Path home, String settings) throws IOException {
        Files.writeString(Files.createDirectories(home).resolve("settings"), settings);
        return new Window(
                home,
                Program.commandLine("play", "--bind", "127.0.0.1", "--port", 0).stream()
                        .flatMap(word -> word.equals(Main.class.getName())
                                ? Stream.of(Spy.class.getName(), word)
                                : Stream.of(word))
                        .toList());
    }

    /** A game that was built elsewhere, with nothing of this build on its class path but the spy. */
    static Window of(Path home, String classPath, String mainClass, Object... arguments) throws Exception {
        Path spy = Path.of(
                Spy.class.getProtectionDomain().getCodeSource().getLocation().toURI());
        Stream<Object> command = Stream.of(
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                "-cp",
                classPath + File.pathSeparator + spy,
                Spy.class.getName(),
                mainClass);
        return new Window(
                home,
                Stream.concat(command, Stream.of(arguments))
                        .map(String::valueOf)
                        .toList());
    }

    private Window(Path home, List<String> command) throws IOException {
        this.home = home;
        display = new XDisplay(home);
        program = display.start(new ProcessBuilder(command));
        answers = program.inputReader(UTF_8);
        orders = program.outputWriter(UTF_8);
    }

    /** Gives the {@link Spy} an order, and returns its answer. */
    List<String> ask(String order) throws IOException {
        assertThat(program.isAlive())
                .as(Files.readString(home.resolve("errors")))
                .isTrue();
        orders.write(order + "\n");
        orders.flush();
        Map<Boolean, List<String>> lines = answers.lines()
                .takeWhile(line -> !line.equals(Spy.END))
                .collect(Collectors.partitioningBy(line -> line.startsWith(Spy.ANSWER)));
        printed.addAll(lines.get(false));
        return lines.get(true).stream()
                .map(line -> line.substring(Spy.ANSWER.length()))
                .toList();
    }

    /** Waits until the program has printed a line that starts so, and returns the rest of it. */
    String awaitPrinted(String start) throws Exception {
        Program.await(() -> ask("").isEmpty() && printed.stream().anyMatch(line -> line.startsWith(start)));
        return printed.stream()
                .filter(line -> line.startsWith(start))
                .findFirst()
                .orElseThrow()
                .substring(start.length());
    }

    List<String> texts() throws IOException {
        return ask("look").stream().map(line -> line.split(" ", 3)[2]).toList();
    }

    /** Waits for a text that matches in full, and returns the foremost as its x, its y and its words. */
    List<String> await(String regex) throws Exception {
        for (int tries = 0; tries < TRIES; tries++) {
            Optional<List<String>> found = ask("look").stream()
                    .map(line -> List.of(line.split(" ", 3)))
                    .filter(parts -> parts.get(2).matches(regex))
                    .reduce((behind, inFront) -> inFront);
            if (found.isPresent()) {
                return found.get();
            }
            Thread.sleep(30);
        }
        throw new AssertionError("No '" + regex + "' among " + texts());
    }

    void click(String regex) throws Exception {
        List<String> text = await(regex);
        xdotool("getactivewindow", "mousemove", "--window", "%1", text.get(0), text.get(1), "click", "1");
        awaitFrames();
    }

    void press(String... keys) throws Exception {
        for (String key : keys) {
            xdotool("key", key);
            awaitFrames();
        }
    }

    void submit(String text) throws Exception {
        xdotool("type", text);
        press("Return");
    }

    void pad(String... buttons) throws IOException {
        for (String button : buttons) {
            ask("pad " + button);
            ask("pad");
        }
    }

    /** One frame reads the event, and the next shows what came of it. */
    private void awaitFrames() throws IOException {
        ask("");
        ask("");
    }

    String xdotool(String... args) throws Exception {
        return run(Stream.concat(Stream.of("xdotool"), Stream.of(args)).toArray(String[]::new));
    }

    String run(String... command) throws Exception {
        return display.run(command);
    }

    /** Closes the window as its close button would, and returns the program's status. */
    int quit() throws Exception {
        xdotool("key", "alt+F4");
        return program.waitFor();
    }

    @Override
    public void close() {
        program.destroyForcibly();
        display.close();
    }
}
