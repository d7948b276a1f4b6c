package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A tmux server of the test's own, whose sessions are shells on real terminals. */
final class Tmux implements AutoCloseable {
    private final Path folder;

    Tmux(Path folder) {
        this.folder = folder;
    }

    /** Before any session: starts the server in a network namespace that has only loopback. It needs root. */
    void cutOff() throws Exception {
        String script = "ip link set lo up && tmux -u -f /dev/null -S \"$0\" new-session -d";
        Process server = new ProcessBuilder(
                        "unshare",
                        "--net",
                        "sh",
                        "-c",
                        script,
                        folder.resolve("tmux").toString())
                .start();
        assertThat(server.waitFor()).as("unshare").isZero();
    }

    String command(String... args) throws IOException {
        Process tmux = new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        "tmux",
                                        "-u",
                                        "-f",
                                        "/dev/null",
                                        "-S",
                                        folder.resolve("tmux").toString()),
                                Stream.of(args))
                        .toList())
                .redirectErrorStream(true)
                .start();
        return new String(tmux.getInputStream().readAllBytes(), UTF_8);
    }

    /** Runs the command, then prints its status and whether the tty is as it was. */
    void start(String session, Object... args) throws IOException {
        String line =
                Program.commandLine(args).stream().map(arg -> "'" + arg + "'").collect(Collectors.joining(" "));
        Path script = Files.writeString(folder.resolve(session + ".sh"), """
                before=$(stty -g)
                EVENSTEP_HOME='%s' %s
                status=$?
                [ "$before" = "$(stty -g)" ] && echo "exit $status, tty restored"
                sleep 300
                """.formatted(folder.resolve(session), line));
        command("new-session", "-d", "-s", session, "-x", "100", "-y", "30", "sh " + script);
    }

    String screen(String session) throws IOException {
        return command("capture-pane", "-p", "-t", session);
    }

    /** Waits for the screen to match, and returns the match. */
    String await(String session, String regex) throws Exception {
        Pattern pattern = Pattern.compile(regex);
        for (int tries = 0; tries < 1200; tries++) {
            Matcher matcher = pattern.matcher(screen(session));
            if (matcher.find()) {
                return matcher.group();
            }
            Thread.sleep(50);
        }
        throw new AssertionError("No '" + regex + "' on:\n" + screen(session));
    }

    void type(String session, String... keys) throws IOException {
        command(Stream.concat(Stream.of("send-keys", "-t", session), Stream.of(keys))
                .toArray(String[]::new));
    }

    void awaitRestored(String session, int status) throws Exception {
        await(session, "exit " + status + ", tty restored");
        assertThat(command("display", "-p", "-t", session, "#{alternate_on} #{cursor_flag}")
                        .strip())
                .isEqualTo("0 1");
    }

    @Override
    public void close() throws IOException {
        command("kill-server");
    }
}
