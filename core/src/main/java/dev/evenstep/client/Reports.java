package dev.evenstep.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Events;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.log.Cell;
import dev.evenstep.log.Log;
import dev.evenstep.log.Snapshot;
import dev.evenstep.play.FieldList;
import dev.evenstep.play.StateCodec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes what a developer needs to find the cause of a desync or of a failure, in the format of docs/desyncs.md. */
final class Reports<G extends Game> {
    /** Not read from the jar's manifest, which in a shaded game is the game's. A test holds it to the build's. */
    static final String VERSION = "0.1.0-SNAPSHOT";

    private static final int MOST_DIFFERENCES = 500;

    // Two members' own fields are compared later, and a difference may be anywhere among them.
    private static final int MOST_FIELDS = 100_000;

    // A larger replay is only kept beside the report.
    private static final int MOST_REPLAY_BYTES = 1 << 20;

    private final GameType<G> type;
    private final Setup setup;
    private final Transport transport;
    private final Events events;
    private @Nullable Desync desync;
    private final List<String> rows = new ArrayList<>();

    Reports(GameType<G> type, Setup setup, Transport transport, Events events) {
        this.type = type;
        this.setup = setup;
        this.transport = transport;
        this.events = events;
    }

    /** The desync that is waiting for its report. */
    Optional<Desync> pending() {
        return Optional.ofNullable(desync);
    }

    /** Begins a report. It takes the rows now, while the log still has them. */
    void open(Desync desync, Log log) {
        this.desync = desync;
        rows.clear();
        Cell cell = log.newCell();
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
        var lines = new ArrayList<>(List.of(
                "Evenstep desync report, version 1",
                "game: " + (game.name() + " " + game.version() + " " + game.fingerprint()).strip(),
                "build: Evenstep "
                        + VERSION
                        + Stream.of("java.vendor", "java.version", "os.name", "os.arch")
                                .map(System::getProperty)
                                .collect(Collectors.joining(" ", ", ", "")),
                "rules: " + setup.rules().variant() + ", "
                        + Text.slug(setup.rules().mode()) + ", " + setup.seats() + " seats, seed " + setup.seed(),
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
        } else if (replay.size() <= MOST_REPLAY_BYTES) {
            lines.addAll(List.of("", "[replay]"));
            Base64.getMimeEncoder().encodeToString(replay.toArray()).lines().forEach(lines::add);
        }
        String name = name("desync", found.tick());
        if (replay.size() > 0) {
            transport.keep(name + ".replay", replay);
        }
        return keep(name + ".txt", Bytes.of((String.join("\n", lines) + "\n").getBytes(UTF_8)));
    }

    /** For a private state: one more line of the header, and then a keyed hash in place of each value. */
    private List<String> hashedFields(Snapshot own) {
        try {
            var hasher = new KeyedHash(new StateCodec().save(type.create(setup)));
            var lines = new ArrayList<>(List.of("initial state: " + hasher.of(""), "", "[own fields]"));
            lines.addAll(new FieldList(StateCodec.open(type, setup, own)).hashedLines(MOST_FIELDS, hasher::of));
            return lines;
        } catch (RuntimeException e) {
            // The exception's message may quote a value.
            return List.of(
                    "",
                    "[no fields]",
                    "A state could not be loaded: " + e.getClass().getName());
        }
    }

    private List<String> fields(Snapshot own, Optional<Snapshot> other) {
        try {
            var here = new FieldList(StateCodec.open(type, setup, own));
            var section = new ArrayList<>(List.of("", other.isPresent() ? "[differing fields]" : "[own fields]"));
            section.addAll(other.map(there -> new FieldList(StateCodec.open(type, setup, there)))
                    .map(there -> here.differences(there, MOST_DIFFERENCES))
                    .orElseGet(() -> here.lines(MOST_FIELDS)));
            return section;
        } catch (RuntimeException e) {
            return List.of("", "[no fields]", "A state could not be loaded: " + Text.clean(e.toString(), 200));
        }
    }

    /** Keeps the replay that ends with the game's failure, if there is one, and says where. */
    Optional<String> failure(int tick, Bytes replay) {
        return replay.size() == 0 ? Optional.empty() : keep(name("failure", tick) + ".replay", replay);
    }

    private String name(String kind, int tick) {
        return kind + "-" + type.info().name() + "-"
                + HexFormat.of().toHexDigits(setup.seed()).substring(8) + "-" + tick;
    }

    private Optional<String> keep(String name, Bytes content) {
        Optional<String> location = transport.keep(name, content);
        location.ifPresent(events::reported);
        return location;
    }
}
