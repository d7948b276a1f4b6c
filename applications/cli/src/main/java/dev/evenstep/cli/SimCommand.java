package dev.evenstep.cli;

import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Rules;
import dev.evenstep.Stats;
import dev.evenstep.Text;
import dev.evenstep.testkit.ByteProfile;
import dev.evenstep.testkit.Conditions;
import dev.evenstep.testkit.Faults;
import dev.evenstep.testkit.Keys;
import dev.evenstep.testkit.Plan;
import dev.evenstep.testkit.Player;
import dev.evenstep.testkit.Profile;
import dev.evenstep.testkit.Simulation;
import dev.evenstep.testkit.Trace;
import dev.evenstep.testkit.Violation;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sim",
        description = "Play bots on a simulated network, faster than real time, checking every invariant.")
final class SimCommand implements Callable<Integer> {
    private static final int DEFAULT_TICKS = 36_000;
    private static final long EXACT_IN_JSON = 1L << 53;
    private static final double SECOND_SEAT_CLOCK = 1.001;

    @Parameters(paramLabel = "GAME", description = "blocks, bomber, football, counter, asteroids, or one from --games.")
    private String game = "";

    @Mixin
    private GameOptions games = new GameOptions();

    @Mixin
    private RuleOptions ruleOptions = new RuleOptions();

    @Mixin
    private PlayOptions play = new PlayOptions();

    @Option(
            names = "--net",
            paramLabel = "PROFILE",
            description = "The link to each guest: lan, broadband (default), wifi, far, awful or bursty.")
    private @Nullable String net;

    @Option(names = "--trace", paramLabel = "FILE", description = "A recorded link, in place of a profile.")
    private @Nullable Path trace;

    @Option(names = "--faults", paramLabel = "FILE", description = "A fault script.")
    private @Nullable Path faults;

    @Option(names = "--keys", paramLabel = "FILE", description = "Recorded input, in place of the bots.")
    private @Nullable Path keys;

    @Option(
            names = "--profile",
            description = "With views: show where the bytes to the last player go, by type and field.")
    private boolean profiles;

    private final ByteProfile profile = new ByteProfile();

    @Mixin
    private Output output = new Output();

    @Override
    public Integer call() throws IOException {
        simulate(games.named(game));
        return 0;
    }

    private <G extends Game> void simulate(GameType<G> type) throws IOException {
        if (!type.hasBot() && keys == null) {
            throw new IllegalArgumentException(
                    type.info().name() + " has no bot. Give it one with GameType.Builder.bot, or give --keys.");
        }
        Rules chosen = ruleOptions.rules(type);
        Rules rules = chosen.tickLimit() == Rules.NO_LIMIT ? chosen.withTickLimit(DEFAULT_TICKS) : chosen;
        long seed = rules.seed().orElseGet(() -> new SecureRandom().nextLong(EXACT_IN_JSON));
        Plan<G> plan = Simulation.of(type)
                .rules(ignored -> rules)
                .seed(seed)
                .link(link())
                .faults(faults == null ? Faults.NONE : Faults.read(file(faults)))
                .everyPlayer(machine -> play.applyDelay(machine.options(), type.info()))
                .player(1, machine -> machine.clockRate(SECOND_SEAT_CLOCK));
        if (profiles && !rules.mode().hasViews()) {
            throw new IllegalArgumentException(
                    "--profile needs a mode with views. In " + Text.slug(rules.mode()) + " only input is sent.");
        } else if (profiles) {
            plan.player(rules.memberSeats() - 1, machine -> machine.profile(profile));
        }
        if (keys != null) {
            if (!type.info().input().isHeld()) {
                throw new IllegalArgumentException(
                        "--keys holds masks of held keys, and " + type.info().name() + " takes actions. Try counter.");
            }
            Keys recorded = Keys.read(file(keys));
            plan.everyPlayer(machine -> machine.controls(recorded));
        }
        play.replayFile()
                .ifPresentOrElse(
                        file -> {
                            plan.player(
                                    0,
                                    machine -> machine.options().record(file).events(new Events() {
                                        @Override
                                        public void recordingFailed(IOException cause) {
                                            throw new CommandFailure(
                                                    "The replay could not be written: " + Main.describe(cause));
                                        }
                                    }));
                            run(plan, type.info(), seed);
                            file.notes().forEach(output::note);
                        },
                        () -> run(plan, type.info(), seed));
    }

    private Conditions link() throws IOException {
        if (net != null && trace != null) {
            throw new IllegalArgumentException("--net and --trace both describe the link. Give one of them.");
        }
        return trace != null ? Trace.read(file(trace)) : net == null ? Profile.BROADBAND : Profile.named(net);
    }

    static Path file(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            throw new IOException(path + " is a folder, not a file.");
        }
        return path;
    }

    private void run(Plan<?> plan, GameInfo game, long seed) {
        try {
            Simulation<?> match = plan.start();
            match.runToEnd();
            match.players()
                    .forEach(player -> player.net()
                            .refusal()
                            .filter(refusal -> player.net().ending().isEmpty())
                            .ifPresent(refusal -> {
                                throw output.refused(refusal);
                            }));
            match.unusedFaults().forEach(output::note);
            if (profiles) {
                reportProfile(match.player(match.players().size() - 1), game);
            }
            report(match, game, seed);
        } catch (Violation e) {
            throw new CommandFailure("An invariant broke with --seed " + seed + ". " + e.getMessage() + ".");
        }
    }

    /** A simulated player's reports are only in its memory. The seed brings the failure back instead. */
    static String withoutReports(String message) {
        return message.replaceAll(" See [\\w.-]+\\.(replay|txt)", "");
    }

    private void reportProfile(Player<?> player, GameInfo game) {
        double seconds = Math.max(1.0, player.ending().tick()) / game.tickRate();
        var rows = new ArrayList<>(profile.rows());
        double rest = player.inbound().sentWireBytes()
                - rows.stream().mapToDouble(ByteProfile.Row::bytes).sum();
        rows.add(new ByteProfile.Row("(packets)", "(headers, effects, losses)", Math.max(0, rest), 0));
        output.say("%-20s  %-28s  %8s  %9s", "type", "field", "B/s", "updates/s");
        for (ByteProfile.Row row : rows) {
            output.print(
                    Output.event("profile")
                            .put("type", row.type())
                            .put("field", row.field())
                            .put("bytesPerSecond", Output.round(row.bytes() / seconds, 1))
                            .put("updatesPerSecond", Output.round(row.updates() / seconds, 1)),
                    String.format(
                            Locale.ROOT,
                            "%-20s  %-28s  %8.0f  %9.1f",
                            row.type(),
                            row.field(),
                            row.bytes() / seconds,
                            row.updates() / seconds));
        }
        output.say("");
    }

    private void report(Simulation<?> match, GameInfo game, long seed) {
        output.say("seat  ping ms  wire B/s  packets/s  resimulated/tick  deepest  stalled %%  late");
        for (Player<?> player : match.players()) {
            Stats stats = player.stats();
            // A match whose game could not be made has given nobody a seat.
            int seat = player.net().seats().stream()
                    .findFirst()
                    .orElse(match.players().indexOf(player));
            double ticks = Math.max(1, player.ending().tick());
            double seconds = (ticks + stats.stalledTicks()) / game.tickRate();
            double wireRate = stats.traffic().sentWireBytes() / seconds;
            output.print(
                    Output.ended(seat, player.ending(), stats)
                            .put("wireBytesPerSecond", Math.round(wireRate))
                            .put("seed", seed),
                    String.format(
                            Locale.ROOT,
                            "%4d  %7.1f  %8.0f  %9.1f  %16.3f  %7d  %9.3f  %4d",
                            seat,
                            stats.rttMillis(),
                            wireRate,
                            stats.traffic().sentPackets() / seconds,
                            stats.resimulatedTicks() / ticks,
                            stats.maxRollback(),
                            100 * stats.stalledTicks() / (ticks + stats.stalledTicks()),
                            stats.lateInputs()));
        }
        try {
            MatchVerdict.require(match.players().stream().map(Player::ending).toList());
        } catch (CommandFailure e) {
            throw new CommandFailure("With --seed " + seed + ": " + withoutReports(String.valueOf(e.getMessage())));
        }
        Ending ending = match.player(0).ending();
        output.say(
                "In sync to tick %d (%s), %s, seed %d.",
                ending.tick(),
                Text.slug(ending.reason()),
                ending.hash().isPresent() ? "hash " + ending.hashText() : "every view true",
                seed);
    }
}
