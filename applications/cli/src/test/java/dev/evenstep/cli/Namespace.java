package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** A Linux network namespace that stands for one machine. Closing it ends its processes and removes it. */
final class Namespace implements AutoCloseable {
    private final String name = "evenstep-" + UUID.randomUUID();
    private final List<Process> processes = new ArrayList<>();

    /** The command, running on this machine. */
    record Command(Process process, Path out, Path err) {
        String invite() throws Exception {
            Program.await(() -> !process.isAlive() || Files.readString(out).contains("\n"));
            assertThat(out).as(Files.readString(err)).isNotEmptyFile();
            return Run.json(Files.readAllLines(out).get(0)).get("invite").asText();
        }

        void assertRunning() {
            assertThat(process.isAlive()).as(() -> contentOf(err.toFile())).isTrue();
        }

        Run finish() throws Exception {
            return new Run(process.waitFor(), Files.readString(out), Files.readString(err));
        }
    }

    Namespace() throws IOException {
        execute("ip netns add " + name);
        run("ip link set lo up");
    }

    /** Joins the two by a cable, whose ends are both named {@code eth0}. */
    void connect(String address, Namespace other, String otherAddress) throws IOException {
        cable("eth0", other, "eth0");
        run("ip address add " + address + "/24 dev eth0");
        other.run("ip address add " + otherAddress + "/24 dev eth0");
    }

    /** Joins the two by a cable whose ends have those names, and no addresses yet. */
    void cable(String end, Namespace other, String otherEnd) throws IOException {
        run("ip link add " + end + " up type veth peer name " + otherEnd + " netns " + other.name);
        other.run("ip link set " + otherEnd + " up");
    }

    /** Silently drops all that comes down the cable. */
    void deafen() throws IOException {
        run("nft add table inet outage ; add chain inet outage in { type filter hook input priority 0 ; } ;"
                + " add rule inet outage in iifname eth0 drop");
    }

    void heal() throws IOException {
        run("nft delete table inet outage");
    }

    void changeAddress(String address) throws IOException {
        run("ip address flush dev eth0");
        run("ip address add " + address + "/24 dev eth0");
    }

    Command start(Path home, Object... args) throws IOException {
        return start(home, Program.commandLine(args));
    }

    /** Starts any program, with its output in files in {@code home}. */
    Command start(Path home, List<String> line) throws IOException {
        Path out = Files.createDirectories(home).resolve("out");
        Path err = home.resolve("err");
        // A build that runs in the background hands down an order to ignore Ctrl-C.
        var builder = new ProcessBuilder("env", "--default-signal=INT")
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.command().addAll(line);
        builder.environment().put("EVENSTEP_HOME", home.toString());
        return new Command(start(builder), out, err);
    }

    /** Starts any program on this machine. */
    Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.command(inside(builder.command())).start();
        processes.add(process);
        return process;
    }

    /** The command line that runs {@code line} on this machine. */
    List<String> inside(List<String> line) {
        return Stream.concat(Stream.of("ip", "netns", "exec", name), line.stream())
                .toList();
    }

    /** Runs a command, whose words are parted by white space, and returns what it printed. */
    String run(String command) throws IOException {
        return execute("ip netns exec " + name + " " + command);
    }

    // It cannot be interrupted, so that a test that has timed out still cleans up.
    private static String execute(String command) throws IOException {
        Process process = new ProcessBuilder(command.split("\\s+"))
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue())
                .as("%s: %s", command, output)
                .isZero();
        return output;
    }

    @Override
    public void close() throws IOException {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
        execute("ip netns delete " + name);
    }
}
