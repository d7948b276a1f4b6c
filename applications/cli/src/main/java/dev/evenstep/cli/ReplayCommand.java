package dev.evenstep.cli;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Rules;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.cli.terminal.Console;
import dev.evenstep.cli.terminal.ReplayScreen;
import dev.evenstep.replay.BadReplayException;
import dev.evenstep.replay.Replay;
import dev.evenstep.replay.playback.SeekableReplay;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Wording;
import dev.evenstep.state.GameFailureFormatter;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Describe, check or watch a replay.")
final class ReplayCommand {
    /** The reason given for a replay whose recorder stopped before the match did. */
    private static final String UNFINISHED = "unfinished";

    @Command(description = "Describe a replay.")
    void info(@Parameters(paramLabel = "FILE", description = "A replay.") Path file, @Mixin Output output)
            throws IOException {
        Replay replay = read(file);
        Rules rules = replay.setup().rules();
        List<String> names =
                replay.setup().players().stream().map(Setup.Player::name).toList();
        ObjectNode event = Output.event("replay")
                .put("game", replay.game().name())
                .put("version", replay.game().version())
                .put("rule", rules.variant())
                .put("mode", Text.slug(rules.mode()))
                .put("holds", replay.hasViews() ? "views" : "log")
                .put(
                        "seed",
                        replay.hasViews() ? null : Long.toString(replay.setup().seed()))
                .put("tickRate", replay.game().tickRate())
                .put("start", replay.start())
                .put("ticks", replay.ticks())
                .put("reason", reason(replay))
                .put(
                        "hash",
                        replay.ending()
                                .filter(ending -> ending.hash().isPresent())
                                .map(Ending::hashText)
                                .orElse(null));
        names.forEach(event.putArray("players")::add);
        output.print(
                event,
                String.join(
                        System.lineSeparator(),
                        "Game:    " + replay.game().name() + " version "
                                + replay.game().version() + ", " + rules.variant() + ", " + Text.slug(rules.mode()),
                        "Players: "
                                + String.join(
                                        ", ", MatchPlayers.of(replay.setup()).names()),
                        replay.hasViews()
                                ? "Holds:   views"
                                : "Seed:    " + replay.setup().seed(),
                        "Length:  " + replay.ticks() + " ticks ("
                                + Wording.clock(replay.ticks(), replay.game().tickRate()) + ")" + lateStart(replay),
                        "Ending:  "
                                + replay.ending()
                                        .map(ending -> ending.message()
                                                + (ending.hash().isPresent() ? " Hash " + ending.hashText() + "." : ""))
                                        .orElse("None. The recording stops before the match does.")));
        requireSound(file, replay);
    }

    private static String lateStart(Replay replay) {
        return replay.start() == 0
                ? ""
                : ", recorded from tick " + replay.start() + " ("
                        + Wording.clock(replay.start(), replay.game().tickRate()) + ")";
    }

    @Command(description = "Simulate a replay again, and check it against its recorded hashes.")
    void verify(
            @Parameters(paramLabel = "FILE", description = "A replay.") Path file,
            @Mixin GameOptions games,
            @Mixin Output output)
            throws IOException {
        Replay replay = read(file);
        requireSound(file, replay);
        SeekableReplay<?> playback = open(file, gameOf(file, replay, games), replay);
        playback.playTo(replay.ticks());
        Optional<String> thrown =
                playback.failure().map(e -> "The game threw " + GameFailureFormatter.describe(e) + ".");
        playback.firstDifference().ifPresent(tick -> {
            throw new CommandFailure(
                    file + " does not replay: by tick " + tick + " the game differs from the one that was recorded."
                            + thrown.map(" "::concat).orElse(""));
        });
        thrown.ifPresent(output::note);
        String hash = playback.stateHash().isPresent()
                ? HexFormat.of().toHexDigits(playback.stateHash().getAsLong())
                : null;
        output.print(
                Output.event("ended")
                        .put("reason", reason(replay))
                        .put("tick", playback.tick())
                        .put("hash", hash),
                "Verified to tick " + playback.tick() + " (" + reason(replay)
                        + (hash == null ? "). It holds views, so there is no hash." : "), hash " + hash + "."));
    }

    @Command(description = "Watch a replay in the terminal.")
    void play(@Parameters(paramLabel = "FILE", description = "A replay.") Path file, @Mixin GameOptions games)
            throws IOException {
        Replay replay = read(file);
        watch(file, gameOf(file, replay, games), replay);
        requireSound(file, replay);
    }

    private static <G extends Game> void watch(Path file, GameType<G> type, Replay replay) throws IOException {
        ReplayScreen<G> screen;
        try {
            screen = new ReplayScreen<>(type, replay);
        } catch (BadReplayException e) {
            throw failure(file, e);
        }
        try (Console console = Console.open()
                .orElseThrow(() ->
                        new CommandFailure("Watching needs a terminal. Run this in one, or use 'replay verify'."))) {
            screen.run(console);
        }
    }

    private static Replay read(Path file) throws IOException {
        try (InputStream in = new BufferedInputStream(Files.newInputStream(SimCommand.file(file)))) {
            return Replay.read(in);
        } catch (BadReplayException e) {
            throw DesyncReport.isReport(file)
                    ? new CommandFailure(file
                            + " is a desync report. 'desync REPORT --replay FILE' writes the replay that is in it.")
                    : failure(file, e);
        }
    }

    private static GameType<?> gameOf(Path file, Replay replay, GameOptions games) {
        String name = replay.game().name();
        return games.find(name)
                .orElseThrow(() -> new CommandFailure(file + " is a replay of " + name
                        + ", which this program does not have. Give its jar with --games."));
    }

    private static <G extends Game> SeekableReplay<G> open(Path file, GameType<G> type, Replay replay) {
        try {
            return SeekableReplay.of(type, replay, Events.NONE);
        } catch (BadReplayException e) {
            throw failure(file, e);
        }
    }

    private static CommandFailure failure(Path file, BadReplayException cause) {
        return new CommandFailure(file + " " + cause.getMessage() + ".");
    }

    private static void requireSound(Path file, Replay replay) {
        replay.damage().ifPresent(damage -> {
            throw new CommandFailure(file + " " + damage + ". 'replay play' shows it up to there.");
        });
    }

    private static String reason(Replay replay) {
        return replay.ending().map(ending -> Text.slug(ending.reason())).orElse(UNFINISHED);
    }
}
