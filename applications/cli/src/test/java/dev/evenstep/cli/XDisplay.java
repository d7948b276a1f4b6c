package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** An X server with a window manager, for programs that have a folder as their home. What they write as errors goes to a file there. */
final class XDisplay implements AutoCloseable {
    private final List<Process> processes = new ArrayList<>();
    private final Path home;
    private String name = "";

    XDisplay(Path home) throws IOException {
        this.home = Files.createDirectories(home);
        Process server =
                start(new ProcessBuilder("Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1400x900x24"));
        name = ":" + server.inputReader(UTF_8).readLine();
        start(new ProcessBuilder("openbox", "--startup", "echo ready"))
                .inputReader(UTF_8)
                .readLine();
    }

    Process start(ProcessBuilder builder) throws IOException {
        Process process = onDisplay(builder)
                .redirectError(
                        ProcessBuilder.Redirect.appendTo(home.resolve("errors").toFile()))
                .start();
        processes.add(0, process);
        return process;
    }

    private ProcessBuilder onDisplay(ProcessBuilder builder) {
        builder.environment().keySet().removeAll(Set.of("WAYLAND_DISPLAY", "EVENSTEP_SERVER"));
        builder.environment()
                .putAll(Map.of("DISPLAY", name, "EVENSTEP_HOME", home.toString(), "HOME", home.toString()));
        return builder;
    }

    /** Runs a tool, which must succeed, and returns its output. */
    String run(String... command) throws Exception {
        Process tool =
                onDisplay(new ProcessBuilder(command)).redirectErrorStream(true).start();
        String output = new String(tool.getInputStream().readAllBytes(), UTF_8).strip();
        assertThat(tool.waitFor()).as(output).isZero();
        return output;
    }

    /** The left edge of each window whose title has a match, by its id. */
    Map<String, Integer> windows(String title) throws Exception {
        Pattern line =
                Pattern.compile("(0x\\p{XDigit}+) \"[^\"]*" + title + ".* \\+(-?\\d+)\\+-?\\d+$", Pattern.MULTILINE);
        // It fails if a window goes away while it is looking, and the list is then incomplete.
        return line.matcher(run("sh", "-c", "xwininfo -root -tree || true"))
                .results()
                .collect(Collectors.toMap(found -> found.group(1), found -> Integer.parseInt(found.group(2))));
    }

    @Override
    public void close() {
        for (Process process : processes) {
            process.descendants().forEach(ProcessHandle::destroy);
            process.destroy();
        }
    }
}
