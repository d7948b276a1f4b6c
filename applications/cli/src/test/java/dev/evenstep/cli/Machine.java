package dev.evenstep.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A computer in the {@link Lab}: a namespace, a home, and one JVM that runs its commands. */
final class Machine {
    final String name;
    final Namespace network;

    /** Its own address. Behind a NAT that is a private one, and it has no IPv6. */
    final String ipv4;

    final String ipv6;

    /** It has watched since before the JVM started. */
    final Capture capture;

    private final Path home;
    private final Process jvm;

    /** A command that has been started. */
    record Job(Path folder) {
        JsonNode await(String event) throws Exception {
            // Parsing at every look would take time from the machines.
            Program.await(() -> isOver() || soFar().out().contains("\"event\":\"" + event + '"'));
            assertThat(soFar().events(event)).as(soFar().toString()).isNotEmpty();
            return soFar().events(event).get(0);
        }

        /** Waits for its end, which must be a success. */
        Run finish() throws Exception {
            Program.await(this::isOver);
            assertThat(soFar().status()).as(soFar().toString()).isZero();
            return soFar();
        }

        private boolean isOver() throws IOException {
            return !read("status").isEmpty();
        }

        private Run soFar() throws IOException {
            int status = isOver() ? Integer.parseInt(read("status")) : -1;
            String out = read("out");
            return new Run(status, out.substring(0, out.lastIndexOf('\n') + 1), read("err"));
        }

        private String read(String file) throws IOException {
            return Files.exists(folder.resolve(file)) ? Files.readString(folder.resolve(file)) : "";
        }
    }

    Machine(String name, Namespace network, String ipv4, String ipv6, Path home, List<String> jvmOptions)
            throws IOException {
        this.name = name;
        this.network = network;
        this.ipv4 = ipv4;
        this.ipv6 = ipv6;
        this.home = home;
        capture = new Capture(network);
        List<String> command = new ArrayList<>(Program.commandLine());
        command.remove(Main.class.getName());
        command.addAll(jvmOptions);
        command.add(Commands.class.getName());
        var builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(home.resolve("console").toFile());
        builder.environment().put("EVENSTEP_HOME", home.toString());
        jvm = network.start(builder);
    }

    /** Starts a command with {@code --json}. Its words are parted by spaces. */
    synchronized Job start(String command) throws IOException {
        var job = new Job(Files.createTempDirectory(home, "job"));
        String line = Stream.of(job.folder().toString(), command.strip().replaceAll(" +", "\t"), "--json\n")
                .collect(joining("\t"));
        jvm.getOutputStream().write(line.getBytes(UTF_8));
        jvm.getOutputStream().flush();
        return job;
    }

    /** Silently drops what matches an nftables expression, on the {@code input} or {@code output} hook. */
    void drop(String hook, String match) throws IOException {
        network.run("""
                nft add table inet fault ;
                add chain inet fault %1$s { type filter hook %1$s priority 0 ; } ;
                add rule inet fault %1$s %2$s drop""".formatted(hook, match));
    }

    void heal() throws IOException {
        network.run("nft delete table inet fault");
    }

    @Override
    public String toString() {
        return name;
    }
}
