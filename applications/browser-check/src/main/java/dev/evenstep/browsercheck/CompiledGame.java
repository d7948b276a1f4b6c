package dev.evenstep.browsercheck;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.testkit.determinism.BrowserRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;

/** A folder with a game's WebAssembly and {@code repeat.js}, and the ways to run that in each kind of browser. */
record CompiledGame(Path folder) implements BrowserRunner.Program {
    private static final Duration TIMEOUT = Duration.ofMinutes(10);

    /** What {@code repeat.js} begins its report with, before the answer in hexadecimal. Anything else is an error's text. */
    private static final String ANSWER = "answer ";

    /** With no names to look up, a browser reaches nothing but the page on loopback. */
    private static final String FIREFOX_PREFERENCES = """
            user_pref("network.dns.disabled", true);
            user_pref("network.proxy.type", 0);
            user_pref("dom.max_script_run_time", 0);
            """;

    @Override
    public byte[] answer(String browser, byte[] question)
            throws BrowserRunner.Failure, IOException, InterruptedException {
        Files.write(folder.resolve("question.bin"), question);
        Path output = Files.createTempFile(folder, "output", ".txt");
        try (var server = new LoopbackPageServer(folder)) {
            Process process = start(command(browser, server.url()), output);
            try {
                CompletableFuture.anyOf(server.report(), process.onExit()).get(TIMEOUT.toSeconds(), TimeUnit.SECONDS);
            } catch (ExecutionException | TimeoutException e) {
                throw new BrowserRunner.Failure(
                        browser + " had no answer after " + TIMEOUT.toMinutes() + " minutes.", List.of());
            } finally {
                stop(process);
            }
            List<String> report = server.report()
                    .getNow(new String(Files.readAllBytes(output), UTF_8))
                    .lines()
                    .toList();
            return report.stream()
                    .filter(line -> line.startsWith(ANSWER))
                    .findFirst()
                    .map(line -> HexFormat.of().parseHex(line.substring(ANSWER.length())))
                    .orElseThrow(() -> new BrowserRunner.Failure(
                            browser + " could not play the game.",
                            report.stream().limit(8).toList()));
        }
    }

    private List<String> command(String browser, String url) throws IOException {
        String name = String.valueOf(Path.of(browser).getFileName()).toLowerCase(Locale.ROOT);
        Path profile = Files.createTempDirectory(folder, "profile");
        if (name.startsWith("jsc")) {
            return List.of(browser, "repeat.js");
        } else if (name.contains("firefox")) {
            Files.writeString(profile.resolve("user.js"), FIREFOX_PREFERENCES);
            return List.of(browser, "--headless", "--no-remote", "--profile", profile.toString(), url);
        }
        var command = new ArrayList<>(List.of(
                browser,
                "--headless",
                "--user-data-dir=" + profile,
                "--no-first-run",
                "--no-proxy-server",
                "--disable-gpu",
                "--disable-background-networking",
                "--disable-component-update",
                "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                url));
        // Chromium will not start its sandbox as root.
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        return command;
    }

    private Process start(List<String> command, Path output) throws IOException {
        try {
            return new ProcessBuilder(command)
                    .directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .start();
        } catch (IOException e) {
            throw new IOException(
                    "The browser " + command.get(0)
                            + " cannot be started. Give its name on the PATH, or its whole path.",
                    e);
        }
    }

    /** Its helpers go too, or they would still write to the profile while that is deleted. */
    private static void stop(Process process) {
        List<ProcessHandle> all = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    @Override
    public void close() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(path);
            }
        }
    }
}
