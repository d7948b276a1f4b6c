package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** {@code evenstep play} on an X display and a window manager of its own, worked with real key and mouse events. */
final class Window implements AutoCloseable {
    private static final int TRIES = 1200;

    private final List<Process> processes = new ArrayList<>();
    private final Path home;
    private final String display;
    private final Process program;
    private final BufferedReader answers;
    private final BufferedWriter orders;

    Window(Path home, String settings) throws IOException {
        this.home = Files.createDirectories(home);
        Files.writeString(home.resolve("settings"), settings);
        Process server =
                start(new ProcessBuilder("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"));
        display = ":" + server.inputReader(UTF_8).readLine();
        start(onDisplay(List.of("openbox", "--startup", "echo ready")))
                .inputReader(UTF_8)
                .readLine();
        program = start(onDisplay(Program.commandLine("play", "--bind", "127.0.0.1", "--port", 0).stream()
                .map(word -> word.equals(Main.class.getName()) ? Spy.class.getName() : word)
                .toList()));
        answers = program.inputReader(UTF_8);
        orders = program.outputWriter(UTF_8);
    }

    private Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.redirectError(
                        ProcessBuilder.Redirect.appendTo(home.resolve("errors").toFile()))
                .start();
        processes.add(0, process);
        return process;
    }

    private ProcessBuilder onDisplay(List<String> command) {
        var builder = new ProcessBuilder(command);
        builder.environment().keySet().removeAll(Set.of("WAYLAND_DISPLAY", "EVENSTEP_SERVER"));
        builder.environment()
                .putAll(Map.of("DISPLAY", display, "EVENSTEP_HOME", home.toString(), "HOME", home.toString()));
        return builder;
    }

    /** Gives the {@link Spy} an order, and returns its answer. */
    List<String> ask(String order) throws IOException {
        assertThat(program.isAlive())
                .as(Files.readString(home.resolve("errors")))
                .isTrue();
        orders.write(order + "\n");
        orders.flush();
        return answers.lines().takeWhile(line -> !line.isEmpty()).toList();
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
        Process tool = onDisplay(List.of(command)).redirectErrorStream(true).start();
        String output = new String(tool.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(tool.waitFor()).as(output).isZero();
        return output;
    }

    /** Closes the window as its close button would, and returns the program's status. */
    int quit() throws Exception {
        xdotool("key", "alt+F4");
        return program.waitFor();
    }

    @Override
    public void close() {
        program.destroyForcibly();
        processes.forEach(Process::destroy);
    }
}
