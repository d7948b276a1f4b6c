package dev.evenstep.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.evenstep.logging.LogDaemon;
import dev.evenstep.net.Home;
import dev.evenstep.net.store.OwnerOnlyFiles;
import dev.evenstep.server.admin.AdminClient;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Starts the server and the log daemon so that they outlive the shell, and checks on them. */
final class Daemons {
    static final List<String> NAMES = List.of("serve", "logd");

    private static final Duration STARTING = Duration.ofSeconds(30);
    private static final Duration POLL = Duration.ofMillis(50);

    private final Environment environment;
    private final Launcher launcher;
    private final PrintWriter out;

    Daemons(Environment environment, Launcher launcher, PrintWriter out) {
        this.environment = environment;
        this.launcher = launcher;
        this.out = out;
    }

    /** Returns once the daemon listens, and throws what it said if it ends instead. */
    void spawn(String name, List<String> arguments) throws IOException, InterruptedException {
        if (!NAMES.contains(name)) {
            throw new IllegalArgumentException("There is no daemon '" + name + "'. Choose serve or logd.");
        }
        Path output = OwnerOnlyFiles.file(environment.home().path().resolve(name + ".out"));
        long start = Files.size(output);
        Process daemon = environment
                .process(detached(name, arguments))
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(output.toFile()))
                .start();
        daemon.getOutputStream().close();
        for (long began = System.nanoTime(); System.nanoTime() - began < STARTING.toNanos(); ) {
            boolean ended = daemon.waitFor(POLL.toMillis(), TimeUnit.MILLISECONDS);
            List<String> said = linesFrom(output, start);
            Optional<String> listening = said.stream()
                    .filter(line -> line.startsWith("{\"event\":\"listening\""))
                    .findFirst();
            if (ended && daemon.exitValue() == 0) {
                said.forEach(out::println);
                return;
            } else if (ended) {
                throw new IOException(name + " did not start: "
                        + (said.isEmpty()
                                ? "it ended with status " + daemon.exitValue() + "."
                                : said.get(said.size() - 1)));
            } else if (listening.isPresent()) {
                JsonNode event = new ObjectMapper().readTree(listening.get());
                out.println("Started " + name + ", pid " + daemon.pid() + ": "
                        + event.path(event.has("file") ? "file" : "address").asText());
                return;
            }
        }
        throw new IOException(name + ", pid " + daemon.pid() + ", is not listening yet. See " + output + ".");
    }

    private List<String> detached(String name, List<String> arguments) {
        List<String> command = new ArrayList<>();
        // macOS has no setsid. There the daemon ignores the terminal's signals instead.
        environment
                .find("/usr/bin/setsid")
                .or(() -> environment.find("setsid"))
                .map(setsid -> List.of(setsid.toString()))
                .or(() -> environment
                        .find("/bin/sh")
                        .map(sh -> List.of(sh.toString(), "-c", "trap '' INT QUIT TSTP HUP; exec \"$@\"", "sh")))
                .ifPresent(command::addAll);
        List<String> jvmOptions = Words.of(environment.variables().getOrDefault("JAVA_OPTS", ""), Map.of());
        command.addAll(launcher.command(jvmOptions, name, arguments));
        if (!arguments.contains("--json")) {
            command.add("--json");
        }
        return command;
    }

    private static List<String> linesFrom(Path file, long start) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(start);
            String text = new String(in.readAllBytes(), UTF_8);
            return text.substring(0, text.lastIndexOf('\n') + 1).lines().toList();
        }
    }

    /** Prints a line for each daemon of the home, and returns whether all that run also answer. */
    boolean check() throws IOException {
        boolean server = checkServer(environment.home());
        return checkLog(environment.home()) && server;
    }

    private boolean checkServer(Home home) {
        try {
            out.println("serve  pid "
                    + new AdminClient(home).get("status").path("pid").asLong() + ", answers");
            return true;
        } catch (IOException e) {
            boolean stuck = e.getCause() instanceof TimeoutException;
            out.println(stuck ? "serve  runs, but does not answer" : "serve  not running");
            return !stuck;
        }
    }

    private boolean checkLog(Home home) throws IOException {
        OptionalLong pid = LogDaemon.pid(home);
        if (pid.isEmpty()) {
            out.println("logd   not running");
            return true;
        }
        boolean answers = LogDaemon.answers(home);
        out.println("logd   pid " + pid.getAsLong() + (answers ? ", answers" : ", does not answer"));
        return answers;
    }
}
