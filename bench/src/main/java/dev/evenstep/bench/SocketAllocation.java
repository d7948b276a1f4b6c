package dev.evenstep.bench;

import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Network;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Counts as {@link Allocation} does, but for the game's thread of a host and of a guest that play over real sockets. */
public final class SocketAllocation {
    private static final int WARM_UP_TICKS = 10 * Workload.TICK_RATE;

    private SocketAllocation() {}

    static void measure(Page page, int seconds) throws IOException, InterruptedException {
        try (var home = new TemporaryFolder()) {
            List<String> noEscapeAnalysis = List.of("-XX:TieredStopAtLevel=1");
            page.put(
                    "socket-allocation",
                    Jvm.output(
                            Jvm.start(SocketAllocation.class, noEscapeAnalysis, home.path.toString(), "" + seconds)));
        }
    }

    /** Prints the table, in the JVM that {@link #measure} starts, given a home and the seconds to count for. */
    public static void main(String[] arguments) throws IOException {
        NoCipher.install();
        Network network = Network.defaults()
                .withHome(Home.at(Path.of(arguments[0])))
                .withBind(InetAddress.getLoopbackAddress())
                .withPort(0);
        int ticks = Integer.parseInt(arguments[1]) * Workload.TICK_RATE;
        var type = Counter.TYPE;
        try (Hosted<Counter> host = Evenstep.host(type, type.rules().withSeats(2), type.bot(), new Options(), network);
                Netplay<Counter> guest = Evenstep.join(host.invite(), type, type.bot(), new Options(), network)) {
            long[] unused = play(WARM_UP_TICKS, host.netplay(), guest);
            long[] bytes = play(WARM_UP_TICKS + ticks, host.netplay(), guest);
            System.out.print(new Table("The game's thread of", "In " + Table.number(ticks, 0) + " ticks")
                    .row("A host", Table.number((double) bytes[0], 0) + " B")
                    .row("A guest", Table.number((double) bytes[1], 0) + " B"));
        }
    }

    /** Returns what each player's updates allocated on the way to {@code tick}. */
    private static long[] play(int tick, Netplay<?>... players) throws IOException {
        var bytes = new long[players.length];
        for (long due = System.nanoTime(); players[0].tick() < tick; due += Nanos.SECOND / Workload.TICK_RATE) {
            LockSupport.parkNanos(due - System.nanoTime());
            for (int i = 0; i < players.length; i++) {
                long before = Allocation.soFar();
                players[i].update();
                bytes[i] += Allocation.soFar() - before;
                if (players[i].refusal().isPresent() || players[i].ending().isPresent()) {
                    throw new IOException("The match did not last.");
                }
            }
        }
        return bytes;
    }
}
