package dev.evenstep.bench;

import static dev.evenstep.bench.Table.number;

import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** What a real server costs under {@code load}, and how punctually it serves. */
final class ServerLoad {
    private static final String DUELS = "counter --players 2";
    private static final double KIB = 1024;
    private static final Duration WARM_UP = Duration.ofSeconds(8);
    private static final Duration BARE_WARM_UP = Duration.ofSeconds(2);

    /** How long each load is measured for. */
    int seconds = 14;

    /** The largest load of relayed players whose cost is measured. A quarter and half as many play the royales. */
    int players = 2000;

    void relay(Page page) throws IOException, InterruptedException {
        int[] sizes = IntStream.of(1, 4, 7, 10)
                .map(tenths -> players * tenths / 20 * 2)
                .toArray();
        var cores = new double[sizes.length];
        var bareCores = new double[sizes.length];
        var heaps = new double[sizes.length];
        var timing = timingTable();
        var cpu = new Table("Players", "Pairs a second, each", "Server, µs a pair", "Bare loop", "Ratio");
        var memory = new Table("Players", "Heap for each, KiB", "Direct memory in all, KiB");
        try (var server = new LoadedServer();
                var bare = new BareLoad(sizes[sizes.length - 1])) {
            // These two only get the code compiled.
            double rate =
                    server.load(DUELS, sizes[1], WARM_UP, Duration.ofSeconds(2)).pairRate();
            bare.microsPerPair(sizes[1], rate, WARM_UP, Duration.ofSeconds(1));
            for (int i = 0; i < sizes.length; i++) {
                LoadedServer.Result run = server.load(DUELS, sizes[i], WARM_UP, window(1));
                double floor = bare.microsPerPair(sizes[i], run.pairRate(), BARE_WARM_UP, window(2));
                double ratio = run.microsPerPair() / floor;
                double heap = run.heap() / KIB / sizes[i];
                addTiming(timing, run);
                cpu.row(
                        number(sizes[i], 0),
                        number(run.pairRate(), 1),
                        number(run.microsPerPair(), 1),
                        number(floor, 1),
                        number(ratio, 2));
                memory.row(number(sizes[i], 0), number(heap, 1), number(run.direct() / KIB, 0));
                cores[i] = run.serverCores();
                bareCores[i] = run.serverCores() / ratio;
                heaps[i] = run.heap() / KIB / KIB;
            }
            // The load then takes most of two cores, so these show only whether the server keeps up.
            for (int more : List.of(players * 5 / 8 * 2, players * 3 / 4 * 2)) {
                addTiming(timing, server.load(DUELS, more, WARM_UP, window(1)));
            }
        }
        double[] xs = IntStream.of(sizes).asDoubleStream().toArray();
        page.put("relay-timing", timing);
        page.put("relay-cpu", cpu);
        page.put("relay-memory", memory);
        page.plot(
                "relay-cores",
                Plot.lines("CPU, in cores", "Relayed players", xs)
                        .series("Server", cores)
                        .series("Bare loop", bareCores));
        page.plot(
                "relay-heap",
                Plot.lines("Live heap, in MiB", "Relayed players", xs).series("Server", heaps));
    }

    void royales(Page page) throws IOException, InterruptedException {
        var table = timingTable();
        try (var server = new LoadedServer("--bundled-games")) {
            // The smaller goes first, since the larger may overwhelm the machine.
            for (int rooms : IntStream.of(players / 400, players / 200)
                    .map(n -> Math.max(1, n))
                    .distinct()
                    .toArray()) {
                addTiming(
                        table,
                        server.load(
                                "blocks --rule royale --players 100", 100 * rooms, WARM_UP.multipliedBy(2), window(1)));
            }
        }
        page.put("royales", table);
    }

    private Duration window(int divisor) {
        return Duration.ofSeconds(seconds / divisor);
    }

    private static Table timingTable() {
        return new Table(
                "Players",
                "All playing after, s",
                "Ticks on time, %",
                "Tick delay, ms: 99th percentile / worst",
                "Drops",
                "Cores: server / load / stolen");
    }

    private static void addTiming(Table table, LoadedServer.Result run) throws IOException {
        if (run.figure("desyncs") > 0) {
            throw new IOException("The load had a desync, so its timings mean nothing.");
        }
        table.row(
                number(run.players(), 0),
                number(run.secondsToStart(), 0),
                number(100 * run.figure("ticksOnTime"), 2),
                number(run.figure("tickDelayP99Ms"), 0) + " / " + number(run.figure("tickDelayMaxMs"), 0),
                number(run.figure("drops"), 0),
                number(run.serverCores(), 2) + " / " + number(run.loadCores(), 2) + " / "
                        + number(run.stolenCores(), 2));
    }
}
