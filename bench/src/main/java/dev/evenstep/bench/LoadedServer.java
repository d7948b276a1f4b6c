package dev.evenstep.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.Proxy;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A real {@code serve} on loopback, on which one {@code load} after another is run and measured. */
final class LoadedServer implements AutoCloseable {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    // Without it a full collection may leave some dead objects in place, to be counted as live.
    private static final String SERVER_OPTIONS = "-XX:MarkSweepDeadRatio=0";

    // A pause of the load makes every bot late at once, which no player's own process would. So they are made rare.
    static final String LOAD_OPTIONS =
            "-Xms3g -Xmx3g -Xmn1500m -XX:InitialTenuringThreshold=1 -XX:MaxTenuringThreshold=1 -XX:+AlwaysPreTouch";

    static final String CONFIG = """
            version = 1
            [metrics]
            bind = "127.0.0.1"
            port = 0
            [rooms]
            empty_seconds = 10
            [limits]
            rooms = 2000
            rooms_per_address = 2000
            members_per_address = 4000
            connections_per_address = 8000
            handshakes_per_address = 1024
            """;

    /**
     * What one load came to.
     *
     * @param report the {@code playing} and {@code load} events
     * @param heap the server's, in bytes, beyond what it had before its first connection; likewise {@code direct}
     */
    record Result(
            int players,
            String report,
            double serverCores,
            double loadCores,
            double stolenCores,
            double heap,
            double direct) {
        double figure(String name) throws IOException {
            return Jvm.find("\"event\":\"load\".*\"" + name + "\":([-\\d.E]+)", report);
        }

        double secondsToStart() throws IOException {
            return Jvm.find("\"event\":\"playing\".*\"seconds\":([-\\d.E]+)", report);
        }

        /** For each player and second, the mean of the datagrams in and out. */
        double pairRate() throws IOException {
            return (figure("sentPacketRate") + figure("receivedPacketRate")) / 2;
        }

        double microsPerPair() throws IOException {
            return serverCores * 1e6 / players / pairRate();
        }
    }

    private final TemporaryFolder scratch = new TemporaryFolder();
    final Path home = scratch.path;
    private final Command server;
    final String address;
    private final URI metrics;
    private final double idleHeap;
    private final double idleDirect;

    LoadedServer(String... options) throws IOException, InterruptedException {
        this("", List.of(options));
    }

    /** {@code moreConfig} is whole tables of settings. */
    LoadedServer(String moreConfig, List<String> options) throws IOException, InterruptedException {
        Files.writeString(home.resolve("server.toml"), CONFIG + moreConfig);
        server = new Command(
                home,
                SERVER_OPTIONS,
                words("serve --bind 127.0.0.1 --port 0 --config server.toml", options.toArray(String[]::new)));
        try {
            address = server.await("evenstep://\\S+", TIMEOUT).group();
            try (var status = new Command(home, "", "ctl", "status", "--json")) {
                int port = (int) Jvm.find("\"metrics\":\"127.0.0.1:(\\d+)", status.finish(TIMEOUT));
                metrics = URI.create("http://127.0.0.1:" + port + "/metrics");
            }
            idleDirect = direct();
            idleHeap = Jvm.liveHeap(server.process());
        } catch (IOException e) {
            close();
            throw e;
        }
    }

    /** The first group of {@code regex} in what it has printed. */
    String printed(String regex) throws IOException, InterruptedException {
        return server.await(regex, TIMEOUT).group(1);
    }

    /** Memory is measured last, while the bots linger, since the pause of its collection would upset their play. */
    Result load(String game, int players, Duration warmUp, Duration window) throws IOException, InterruptedException {
        String plan = "load %s %s --json --clients %s --warm-up %s --seconds %s --linger 60"
                .formatted(address, game, players, warmUp.toSeconds(), window.toSeconds());
        try (var load = new Command(home, LOAD_OPTIONS, words(plan))) {
            load.await("\"event\":\"playing\"", TIMEOUT);
            Thread.sleep(warmUp.toMillis());
            // It ends a second early, so as to be sure of falling within the play.
            double stolenBefore = stolenSeconds();
            double[] cores = Jvm.cores(window.minusSeconds(1), server.process(), load.process());
            double stolen = (stolenSeconds() - stolenBefore) / (window.toSeconds() - 1);
            load.await("\"event\":\"load\".*}", TIMEOUT);
            double direct = direct() - idleDirect;
            double heap = Jvm.liveHeap(server.process()) - idleHeap;
            load.process().destroy();
            load.process().waitFor();
            var result = new Result(players, load.output(), cores[0], cores[1], stolen, heap, direct);
            if (result.figure("drops") + result.figure("desyncs") > 0) {
                System.out.println(result.report());
            }
            return result;
        }
    }

    /** How long a virtual machine's cores have been kept waiting by its host, which Linux counts in hundredths of a second. */
    private static double stolenSeconds() throws IOException {
        return Long.parseLong(Files.readAllLines(Path.of("/proc/stat")).get(0).split(" +", -1)[8]) / 100.0;
    }

    private double direct() throws IOException {
        return Jvm.find("evenstep_direct_memory_bytes ([\\d.E]+)", scrape());
    }

    String scrape() throws IOException {
        try (InputStream page = metrics.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(page.readAllBytes(), UTF_8);
        }
    }

    private static String[] words(String line, String... more) {
        return Stream.concat(Stream.of(line).flatMap(Pattern.compile(" ")::splitAsStream), Stream.of(more))
                .toArray(String[]::new);
    }

    @Override
    public void close() throws IOException {
        server.close();
        scratch.close();
    }
}
