package dev.evenstep.cli;

import dev.evenstep.GameType;
import dev.evenstep.Limits;
import dev.evenstep.Rules;
import dev.evenstep.cli.load.Load;
import dev.evenstep.cli.load.LoadCounters;
import dev.evenstep.cli.terminal.RenderLoop;
import dev.evenstep.net.Network;
import dev.evenstep.net.ServerAddress;
import dev.evenstep.session.RoomEntry;
import dev.evenstep.time.Nanos;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "load", description = "Put bots on a server, on real sockets, and report how they fare.")
final class LoadCommand implements Callable<Integer> {
    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    private static final int USUAL_SECONDS = 10;
    private static final int LONGEST_MATCH_SECONDS = 1800;

    @Parameters(index = "0", paramLabel = "ADDRESS", description = "A server of your own.")
    private String address = "";

    @Parameters(index = "1", paramLabel = "GAME", description = "A game with a bot.")
    private String game = "";

    @Option(
            names = "--clients",
            paramLabel = "N",
            description = "How many bots: a multiple of --players. Default: ten rooms' worth.")
    private @Nullable Integer clients;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description =
                    "How long to measure, once all are playing. Default: 10, or in a mode with views one whole match.")
    private @Nullable Integer seconds;

    @Option(
            names = "--warm-up",
            paramLabel = "SECONDS",
            description = "How long all play before the measuring begins. Default: 0.")
    private int warmUp;

    @Option(
            names = "--linger",
            paramLabel = "SECONDS",
            description = "How long the bots stay connected after the report, standing still. Default: 0.")
    private int linger;

    @Option(
            names = "--ticket",
            paramLabel = "TICKET",
            description =
                    "For a server that requires tickets. Repeat it, with another subject for each seat of a room.")
    private List<String> tickets = new ArrayList<>();

    @Mixin
    private RuleOptions ruleOptions = new RuleOptions();

    @Mixin
    private GameOptions games = new GameOptions();

    @Mixin
    private KeyOptions key = new KeyOptions();

    @Mixin
    private Output output = new Output();

    private final LoadCounters tally = new LoadCounters();
    private long progress;
    private long progressNanos;

    @Override
    public Integer call() throws IOException {
        Load.Plan plan = plan();
        int bots = plan.rooms() * plan.rules().memberSeats();
        int limit = Objects.requireNonNullElse(seconds, plan.playsOn() ? USUAL_SECONDS : LONGEST_MATCH_SECONDS);
        long measuredNanos = 0;
        var load = new Load(plan, Network.defaults(), tally);
        try (load) {
            long begun = System.nanoTime();
            progressNanos = begun;
            RenderLoop.run(() -> tally.playing.sum() < bots && tally.refusal().isEmpty() && isProgressing());
            if (tally.playing.sum() == bots) {
                double took = Output.round((System.nanoTime() - begun) / (double) Nanos.SECOND, 1);
                output.print(
                        Output.event("playing")
                                .put("clients", bots)
                                .put("rooms", plan.rooms())
                                .put("seconds", took),
                        "All " + bots + " clients are playing after " + took + " s. Measuring "
                                + (plan.playsOn() ? "for " + limit + " s." : "until each room's match ends."));
                pass(warmUp);
                long from = System.nanoTime();
                tally.measure();
                RenderLoop.run(() ->
                        System.nanoTime() - from < limit * Nanos.SECOND && (plan.playsOn() || isAnyPlaying(plan)));
                measuredNanos = System.nanoTime() - from;
            }
            load.stop();
            report(measuredNanos);
            pass(linger);
        }
        judge(plan, measuredNanos >= limit * Nanos.SECOND);
        return 0;
    }

    private static void pass(int seconds) {
        long from = System.nanoTime();
        RenderLoop.run(() -> System.nanoTime() - from < seconds * Nanos.SECOND);
    }

    private Load.Plan plan() throws IOException {
        ServerAddress server = ServerAddress.parse(address);
        GameType<?> type = games.named(game);
        Rules rules = ruleOptions.rules(type);
        int bots = Limits.check("--clients", Objects.requireNonNullElse(clients, 10 * rules.memberSeats()), 1, 100_000);
        Limits.check("--seconds", Objects.requireNonNullElse(seconds, 1), 1, 1_000_000);
        Limits.check("--warm-up", warmUp, 0, 3600);
        Limits.check("--linger", linger, 0, 3600);
        if (!type.hasBot()) {
            throw new IllegalArgumentException(type.info().name() + " has no bot, so nobody could play it here.");
        } else if (bots % rules.memberSeats() != 0) {
            throw new IllegalArgumentException(
                    "--clients must be a multiple of the " + rules.memberSeats() + " players in a room.");
        }
        if (!tickets.isEmpty() && tickets.size() < rules.memberSeats()) {
            throw new IllegalArgumentException("A room takes one member for each ticket's subject, so give --ticket "
                    + rules.memberSeats() + " times.");
        }
        RoomEntry.CreateRequest createRequest = key.key(server).asCreateKey().createRequest(server, false);
        return new Load.Plan(
                createRequest.server(),
                type,
                rules,
                bots / rules.memberSeats(),
                createRequest.key(),
                tickets,
                seconds != null || !rules.mode().hasViews());
    }

    private boolean isAnyPlaying(Load.Plan plan) {
        return tally.ended.sum() < (long) plan.rooms() * plan.rules().memberSeats();
    }

    private boolean isProgressing() {
        long steps = tally.rooms.sum() + tally.playing.sum();
        if (steps > progress) {
            progress = steps;
            progressNanos = System.nanoTime();
        }
        return System.nanoTime() - progressNanos < TIMEOUT.toNanos();
    }

    private void report(long measuredNanos) {
        double measured = Output.round(measuredNanos / (double) Nanos.SECOND, 1);
        int median = tally.roundTrips.millis(0.5);
        int high = tally.roundTrips.millis(0.99);
        int worst = tally.roundTrips.millis(1);
        double tickRate = Output.round(tally.tickRates.getAverage(), 2);
        double slowest = Output.round(Math.min(tally.tickRates.getMin(), tickRate), 2);
        long received = Math.round(tally.wireRates.getAverage());
        long maxReceived = Math.round(Math.max(0, tally.wireRates.getMax()));
        double clientSeconds = Math.max(1, tally.playing.sum() * measuredNanos / (double) Nanos.SECOND);
        double packetsUp = Output.round(tally.sentPackets.sum() / clientSeconds, 2);
        double packetsDown = Output.round(tally.receivedPackets.sum() / clientSeconds, 2);
        String plain = String.format(
                Locale.ROOT,
                "Clients:     %d in %d rooms, for %.1f s; %d matches ended, %d with a winner%n"
                        + "Failures:    %d desyncs, %d drops%n"
                        + "Ticks:       %d played, %d stalled; %d late inputs%n"
                        + "Rooms:       %.2f ticks a second, %.2f at the slowest%n"
                        + "Tick delays: %d ms median, %d ms at the 99th percentile, %d ms at worst%n"
                        + "Received:    %d wire bytes a second for the mean client, %d for the worst%n"
                        + "Datagrams:   %.1f sent and %.1f received a second, for the mean client%n"
                        + "Round trips: %d ms median, %d ms at the 99th percentile, %d ms at worst%n"
                        + "On time:     %.2f%% of ticks, %.2f%% of frames",
                tally.playing.sum(),
                tally.rooms.sum(),
                measured,
                tally.matches.sum(),
                tally.winners.sum(),
                tally.desyncs.sum(),
                tally.drops(),
                tally.ticks.sum(),
                tally.stalledTicks.sum(),
                tally.lateInputs.sum(),
                tickRate,
                slowest,
                tally.tickLateness.millis(0.5),
                tally.tickLateness.millis(0.99),
                tally.tickLateness.millis(1),
                received,
                maxReceived,
                packetsUp,
                packetsDown,
                median,
                high,
                worst,
                100 * tally.ticksOnTime(),
                100 * tally.framesOnTime());
        if (measuredNanos > 0 || output.json) {
            output.print(
                    Output.event("load")
                            .put("clients", tally.playing.sum())
                            .put("rooms", tally.rooms.sum())
                            .put("seconds", measured)
                            .put("matches", tally.matches.sum())
                            .put("winners", tally.winners.sum())
                            .put("desyncs", tally.desyncs.sum())
                            .put("drops", tally.drops())
                            .put("ticks", tally.ticks.sum())
                            .put("stalledTicks", tally.stalledTicks.sum())
                            .put("lateInputs", tally.lateInputs.sum())
                            .put("tickRate", tickRate)
                            .put("tickRateMin", slowest)
                            .put("ticksOnTime", Output.round(tally.ticksOnTime(), 4))
                            .put("tickDelayMs", tally.tickLateness.millis(0.5))
                            .put("tickDelayP99Ms", tally.tickLateness.millis(0.99))
                            .put("tickDelayMaxMs", tally.tickLateness.millis(1))
                            .put("receivedWireRate", received)
                            .put("receivedWireRateMax", maxReceived)
                            .put("sentPacketRate", packetsUp)
                            .put("receivedPacketRate", packetsDown)
                            .put("rttMs", median)
                            .put("rttP99Ms", high)
                            .put("rttMaxMs", worst)
                            .put("framesOnTime", Output.round(tally.framesOnTime(), 4)),
                    plain);
        }
    }

    private void judge(Load.Plan plan, boolean timeIsUp) {
        tally.refusal().ifPresent(refusal -> {
            throw output.refused(refusal);
        });
        tally.failure().ifPresent(why -> {
            throw new CommandFailure(why);
        });
        if (!plan.playsOn() && timeIsUp) {
            throw new CommandFailure(
                    "A match had not ended after " + LONGEST_MATCH_SECONDS + " s. Give --seconds or --ticks.");
        } else if (plan.playsOn() ? !timeIsUp : isAnyPlaying(plan)) {
            int bots = plan.rooms() * plan.rules().memberSeats();
            throw new CommandFailure(
                    "The test stopped early, with " + tally.playing.sum() + " of " + bots + " clients playing.");
        }
    }
}
