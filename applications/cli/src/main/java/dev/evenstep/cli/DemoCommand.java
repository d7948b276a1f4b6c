package dev.evenstep.cli;

import dev.evenstep.Ending;
import dev.evenstep.GameType;
import dev.evenstep.Netplay;
import dev.evenstep.Options;
import dev.evenstep.Rules;
import dev.evenstep.Stats;
import dev.evenstep.cli.terminal.Console;
import dev.evenstep.cli.terminal.DemoScreen;
import dev.evenstep.cli.terminal.RenderLoop;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.net.Evenstep;
import dev.evenstep.net.Home;
import dev.evenstep.net.Hosted;
import dev.evenstep.net.Impairment;
import dev.evenstep.net.Network;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "demo", description = "Watch two bots duel over real loopback sockets, through a bad link.")
final class DemoCommand implements Callable<Integer> {
    private static final Impairment BAD_LINK = new Impairment(Duration.ofMillis(60), Duration.ofMillis(20), 0.05);
    private static final String ABOUT = "Two bots on encrypted loopback sockets: 60 ± 20 ms and 5% loss each way";
    private static final int PROGRESS_TICKS = 300;

    @Option(names = "--ticks", paramLabel = "N", description = "End after N ticks. Default: 1800, half a minute.")
    private int ticks = 1800;

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws IOException {
        GameType<Blocks> type = Blocks.TYPE;
        Rules rules = type.rules().withTickLimit(ticks).withCountdown(Duration.ofSeconds(1));
        // The demo's key is of no use afterwards, so it stays out of the user's home.
        Path home = Files.createTempDirectory("evenstep-demo");
        Network network = Network.defaults()
                .withHome(Home.at(home))
                .withBind(InetAddress.getLoopbackAddress())
                .withPort(0);
        var screen = new DemoScreen<>(type, ABOUT);
        try (Hosted<Blocks> room = Evenstep.host(type, rules, type.bot(), new Options().name("Host"), network);
                Netplay<Blocks> guest = Evenstep.join(
                        room.invite(),
                        type,
                        type.bot(),
                        new Options().name("Guest").events(screen.events()),
                        network.withImpairment(BAD_LINK))) {
            List<Netplay<Blocks>> both = List.of(room.netplay(), guest);
            Optional<Console> terminal = output.json ? Optional.empty() : Console.open();
            if (terminal.isPresent()) {
                try (Console console = terminal.get()) {
                    screen.run(console, both, () -> update(both));
                }
            } else {
                printProgress(both);
            }
            report(both);
        } finally {
            try (Stream<Path> files = Files.walk(home)) {
                files.sorted(Comparator.reverseOrder())
                        .forEach(file -> file.toFile().delete());
            }
        }
        return 0;
    }

    /** Returns whether the match is still going for one of them. */
    private static boolean update(List<Netplay<Blocks>> both) {
        both.forEach(Netplay::update);
        return both.stream().anyMatch(net -> net.ending().isEmpty())
                && both.stream().allMatch(net -> net.refusal().isEmpty());
    }

    private void printProgress(List<Netplay<Blocks>> both) {
        output.say("%s.", ABOUT);
        Netplay<Blocks> guest = both.get(1);
        var next = new AtomicInteger(PROGRESS_TICKS);
        RenderLoop.run(() -> {
            if (guest.tick() >= next.get()) {
                Stats stats = guest.stats();
                output.say(
                        "tick %5d: lines %d and %d, ping %.0f ms, %d ticks resimulated, deepest rollback %d",
                        next.getAndAdd(PROGRESS_TICKS),
                        guest.game().board(0).lines(),
                        guest.game().board(1).lines(),
                        stats.rttMillis(),
                        stats.resimulatedTicks(),
                        stats.maxRollback());
            }
            return update(both);
        });
    }

    private void report(List<Netplay<Blocks>> both) {
        both.forEach(net -> net.refusal().ifPresent(refusal -> {
            throw output.refused(refusal);
        }));
        if (both.stream().anyMatch(net -> net.ending().isEmpty())) {
            output.say("Stopped before the end.");
            return;
        }
        for (int seat = 0; seat < both.size(); seat++) {
            Netplay<Blocks> net = both.get(seat);
            Ending ending = net.ending().orElseThrow();
            Stats stats = net.stats();
            output.print(
                    Output.ended(seat, ending, stats),
                    String.format(
                            Locale.ROOT,
                            "%-6s tick %d, hash %s, %d rollbacks (deepest %d), stalled ticks %d",
                            net.setup().players().get(seat).name() + ":",
                            ending.tick(),
                            ending.hashText(),
                            stats.restores(),
                            stats.maxRollback(),
                            stats.stalledTicks()));
        }
        MatchVerdict.require(
                both.stream().map(net -> net.ending().orElseThrow()).toList());
        output.say("Both sides agree.");
    }
}
