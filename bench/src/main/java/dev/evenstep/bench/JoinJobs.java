package dev.evenstep.bench;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Memory;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.Tick;
import dev.evenstep.games.counter.Counter;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Network;
import dev.evenstep.testkit.Player;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How long it takes to get into a match. */
final class JoinJobs {
    private static final int RUNS = 5;
    private static final int STATE_BYTES = 1 << 20;

    /** A state of 1 MiB, of which one byte in a hundred is not zero. */
    private static final class SparseLand implements Game {
        final Memory cells = new Memory(STATE_BYTES);

        SparseLand() {
            var dice = new Dice(1);
            IntStream.range(0, STATE_BYTES / 100)
                    .forEach(i -> cells.put(dice.nextInt(STATE_BYTES), (byte) dice.nextLong()));
        }

        @Override
        public void step(Tick tick) {
            cells.put(tick.random().nextInt(STATE_BYTES), tick.input(0).getByte());
        }

        @Override
        public void fields(Fields f) {
            f.memory("cells", cells);
        }
    }

    private JoinJobs() {}

    static void measure(int scale, Path folder, InterfaceTimings timings) throws Exception {
        timings.recordMedian("`Evenstep.join` to the countdown, 1 guest", RUNS, () -> millisToCountdown(scale, folder));
        if (scale == 1) {
            timings.recordMedian(
                    "`join` to the countdown, from the start of its JVM",
                    RUNS,
                    () -> millisToFirstTick(folder)
                            - Counter.TYPE.rules().countdown().toMillis());
        }
        timings.record(
                "6 spectators (64) until all watch a state of 1 MiB that is 99% zeros, on a simulated server and `broadband`",
                millisUntilAllWatch(64 * scale / 10));
    }

    /** The host and its guests all run 60 frames a second, and each is ready at once. */
    private static double millisToCountdown(int guests, Path folder) throws Exception {
        Network network = Network.defaults()
                .withHome(Home.at(folder))
                .withBind(InetAddress.getLoopbackAddress())
                .withPort(0);
        Rules rules = Counter.TYPE.rules().withSeats(1 + guests);
        Hosted<Counter> host = Evenstep.host(Counter.TYPE, rules, Counter.TYPE.bot(), new Options(), network);
        var members = new ArrayList<>(List.of(host.netplay()));
        try {
            return InterfaceTimings.millisOf(() -> {
                while (members.size() <= guests) {
                    Network own = network.withHome(Home.at(folder.resolve("guest" + members.size())));
                    members.add(
                            Evenstep.join(host.invites().get(0), Counter.TYPE, Counter.TYPE.bot(), new Options(), own));
                }
                for (long deadline = System.nanoTime() + InterfaceTimings.TIMEOUT.toNanos(); !playFrame(members); ) {
                    if (System.nanoTime() - deadline > 0) {
                        throw new IOException("The match did not start.");
                    }
                    Thread.sleep(1000 / Workload.TICK_RATE);
                }
            });
        } finally {
            members.forEach(Netplay::close);
        }
    }

    /** Returns whether all are in the match. */
    private static boolean playFrame(List<Netplay<Counter>> members) {
        members.forEach(Netplay::update);
        return members.stream().allMatch(member -> member.phase().isInMatch());
    }

    private static double millisToFirstTick(Path folder) throws Exception {
        try (var host = new Command(
                folder.resolve("host"), "", "host counter --bot --json --bind 127.0.0.1 --port 0".split(" "))) {
            String invite =
                    host.await("evenstep://[^\"]+", InterfaceTimings.TIMEOUT).group();
            long start = System.nanoTime();
            try (var guest = new Command(folder.resolve("guest"), "", "join", invite, "--bot", "--json")) {
                guest.await("\"event\":\"started\"", InterfaceTimings.TIMEOUT);
                return (System.nanoTime() - start) / 1e6;
            }
        }
    }

    private static double millisUntilAllWatch(int spectators) {
        GameType<SparseLand> type = GameType.builder("land", setup -> new SparseLand())
                .bot((setup, seat) -> (game, input) -> input.putByte(1))
                .build();
        Simulation<SparseLand> match =
                Simulation.of(type).onServer().link(Profile.BROADBAND).start();
        match.runUntilTick(10 * Workload.TICK_RATE);
        Duration since = match.time();
        List<Player<SparseLand>> crowd = Stream.generate(
                        () -> match.join(machine -> machine.options().spectate(Duration.ZERO)))
                .limit(spectators)
                .toList();
        match.runUntil(() -> crowd.stream().allMatch(each -> each.net().phase() == Netplay.Phase.PLAYING));
        return (double) match.time().minus(since).toMillis();
    }
}
