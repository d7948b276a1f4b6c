package dev.evenstep.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Ending;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.Snapshot;
import dev.evenstep.rollback.GameFailureFormatter;
import dev.evenstep.rollback.StateCodec;
import dev.evenstep.rollback.StateFieldDump;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what a developer needs to find the cause of a desync or of a failure, in the format of docs/desyncs.md. */
final class DesyncReporter<G extends Game> {
    /** Not read from the jar's manifest, which in a shaded game is the game's. A test holds it to the build's. */
    static final String VERSION = "0.1.0-SNAPSHOT";

    private static final int MAX_DIFFERENCES = 500;
    private static final int MAX_CAUSES = 8;
    private static final int MAX_MESSAGE_CHARACTERS = 2000;

    // Two members' own fields are compared later, and a difference may be anywhere among them.
    private static final int MAX_FIELDS = 100_000;

    // A larger replay is only kept beside the report.
    private static final int MAX_REPLAY_BYTES = 1 << 20;

    private final GameType<G> type;
    private final Setup setup;
    private final Transport transport;
    private final Events events;
    private @Nullable Desync desync;
    private final List<String> rows = new ArrayList<>();

    DesyncReporter(MatchSession.Context<G> context, Setup setup) {
        this.setup = setup;
        type = context.type();
        transport = context.transport();
        events = context.events();
    }

    /** The desync that is waiting for its report. */
    Optional<Desync> pending() {
        return Optional.ofNullable(desync);
    }

    /** Begins a report. It takes the rows now, while the log still has them. */
    void open(Desync desync, InputLog log) {
        this.desync = desync;
        rows.clear();
        InputCell cell = log.newCell();
        for (int tick = Math.max(desync.agreedTick(), log.end() - log.reach()); tick < log.end(); tick++) {
            var row = new StringBuilder().append(tick);
            for (int seat = 0; seat < log.seats(); seat++) {
                String text = log.column(seat).has(tick)
                        ? log.column(seat).get(tick, cell).toString()
                        : "?";
                row.append(' ').append(text.isEmpty() ? "-" : text);
            }
            rows.add(row.toString());
        }
    }

    /** Writes the pending report, with the differences from {@code other} if there is one, and says where. */
    Optional<String> write(Snapshot own, Optional<Snapshot> other, List<Integer> seats, Bytes replay) {
        Desync found = requireNonNull(desync);
        desync = null;
        GameInfo game = type.info();
        List<String> lines = header("desync");
        lines.addAll(List.of(
                "own seats: " + seats,
                "verdict: " + (found.blamed().isPresent() ? "this member differs from the majority" : "no majority"),
                "last agreed tick: " + found.agreedTick(),
                "first differing tick: " + found.tick(),
                "fields taken at tick: " + own.tick()));
        lines.addAll(game.sharesState() ? fields(own, other) : hashedFields(own));
        lines.add("");
        lines.add("[log]");
        lines.addAll(rows);
        if (replay.size() == 0) {
            lines.addAll(List.of("", "[no replay]", "The match was too long to keep from its first tick."));
        } else if (replay.size() <= MAX_REPLAY_BYTES) {
            lines.addAll(List.of("", "[replay]"));
            Base64.getMimeEncoder().encodeToString(replay.toArray()).lines().forEach(lines::add);
        }
        return keep(name("desync", found.tick()), lines, replay);
    }

    private List<String> header(String kind) {
        GameInfo game = type.info();
        return new ArrayList<>(List.of(
                "Evenstep " + kind + " report, version 1",
                "game: " + (game.name() + " " + game.version() + " " + game.fingerprint()).strip(),
                "build: Evenstep "
                        + VERSION
                        + Stream.of("java.vendor", "java.version", "os.name", "os.arch")
                                .map(System::getProperty)
                                .collect(Collectors.joining(" ", ", ", "")),
                "rules: " + setup.rules().variant() + ", "
                        + Text.slug(setup.rules().mode()) + ", " + setup.seats() + " seats, seed " + setup.seed()));
    }

    /** For a private state: one more line of the header, and then a keyed hash in place of each value. */
    private List<String> hashedFields(Snapshot own) {
        try {
            var hasher = new PrivateFieldHasher(new StateCodec().save(GameCallGuard.get(() -> type.create(setup))));
            var lines = new ArrayList<>(List.of("initial state: " + hasher.of(""), "", "[own fields]"));
            lines.addAll(new StateFieldDump(StateCodec.open(type, setup, own)).hashedLines(MAX_FIELDS, hasher::of));
            return lines;
        } catch (GameException e) {
            // The exception's message may quote a value.
            return List.of(
                    "",
                    "[no fields]",
                    "A state could not be loaded: "
                            + GameException.unwrap(e).getClass().getName());
        }
    }

    private List<String> fields(Snapshot own, Optional<Snapshot> other) {
        try {
            var here = new StateFieldDump(StateCodec.open(type, setup, own));
            var section = new ArrayList<>(List.of("", other.isPresent() ? "[differing fields]" : "[own fields]"));
            section.addAll(other.map(there -> new StateFieldDump(StateCodec.open(type, setup, there)))
                    .map(there -> here.differences(there, MAX_DIFFERENCES))
                    .orElseGet(() -> here.lines(MAX_FIELDS)));
            return section;
        } catch (GameException e) {
            return List.of(
                    "",
                    "[no fields]",
                    "A state could not be loaded: "
                            + Text.clean(GameException.unwrap(e).toString(), 200));
        }
    }

    /** The ending of a match whose game threw {@code when}, such as "on tick 7". */
    static Ending failureEnding(String when, int tick, OptionalLong hash, Throwable thrown) {
        return new Ending(
                Ending.Reason.GAME_ERROR,
                tick,
                hash,
                "The game failed " + when + ": " + GameFailureFormatter.describe(thrown) + ".");
    }

    /** Adds to an ending's message where its report is, if one was written. */
    static Ending pointTo(Optional<String> location, Ending ending) {
        return location.map(place ->
                        new Ending(ending.reason(), ending.tick(), ending.hash(), ending.message() + " See " + place))
                .orElse(ending);
    }

    /** Reports a step that threw. Its replay throws again, so that is the whole report. */
    Ending failedStep(Ending ending, Bytes replay) {
        return pointTo(keep(name("failure", ending.tick()) + ".replay", replay), ending);
    }

    /** Reports a game that could not be made. Without views, a replay of no ticks holds the setup that it was given. */
    Ending failedStart(Throwable thrown) {
        Ending ending = failureEnding("to start", 0, OptionalLong.empty(), thrown);
        var recentHistory = new FailureReplayBuffer(type.info(), setup);
        if (!setup.rules().mode().hasViews()) {
            recentHistory.recorder.begin(setup);
            recentHistory.recorder.end(ending);
        }
        return failure(ending, thrown, recentHistory.content());
    }

    /** Reports the stack trace of a failure that a replay may not repeat. {@code replay} may be empty. */
    Ending failure(Ending ending, Throwable thrown, Bytes replay) {
        List<String> lines = header("failure");
        lines.addAll(List.of("confirmed ticks: " + ending.tick(), "", "[exception]"));
        // A message may quote a value, which a private state must not give away.
        Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .forEach(cause -> {
                    lines.add(
                            type.info().sharesState()
                                    ? Text.clean(cause.toString(), MAX_MESSAGE_CHARACTERS)
                                    : cause.getClass().getName());
                    Stream.of(cause.getStackTrace()).forEach(frame -> lines.add("    at " + frame));
                });
        return pointTo(keep(name("failure", ending.tick()), lines, replay), ending);
    }

    private String name(String kind, int tick) {
        return kind + "-" + type.info().name() + "-"
                + HexFormat.of().toHexDigits(setup.seed()).substring(8) + "-" + tick;
    }

    /** Keeps a report, and any replay beside it. Says where the report is. */
    private Optional<String> keep(String name, List<String> lines, Bytes replay) {
        if (replay.size() > 0) {
            transport.keep(name + ".replay", replay);
        }
        return keep(name + ".txt", Bytes.of((String.join("\n", lines) + "\n").getBytes(UTF_8)));
    }

    private Optional<String> keep(String name, Bytes content) {
        Optional<String> location = transport.keep(name, content);
        location.ifPresent(events::reported);
        return location;
    }
}
