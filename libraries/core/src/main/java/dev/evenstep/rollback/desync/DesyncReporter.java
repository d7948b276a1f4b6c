package dev.evenstep.rollback.desync;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Desync;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Setup;
import dev.evenstep.Text;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.SeatInputRing;
import dev.evenstep.match.ReportWriter;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.GameException;
import dev.evenstep.state.Snapshot;
import dev.evenstep.state.StateCodec;
import dev.evenstep.state.StateFieldDump;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Gathers what a developer needs to find the cause of a desync: the input since the last agreement, and the fields that differ. */
public final class DesyncReporter<G extends Game> {
    private static final int MAX_DIFFERENCES = 500;
    private static final int BASE64_LINE = 76;

    // Two members' own fields are compared later, and a difference may be anywhere among them.
    private static final int MAX_FIELDS = 100_000;

    // A larger replay is only kept beside the report.
    private static final int MAX_REPLAY_BYTES = 1 << 20;

    private final GameType<G> type;
    private final Setup setup;
    private final ReportWriter writer;
    private final List<String> rows = new ArrayList<>();
    private @Nullable Desync desync;

    public DesyncReporter(GameType<G> type, Setup setup, ReportWriter writer) {
        this.type = type;
        this.setup = setup;
        this.writer = writer;
    }

    /** The desync that is waiting for its report. */
    public Optional<Desync> pending() {
        return Optional.ofNullable(desync);
    }

    /** Begins a report. It takes the rows now, while the log still has them. */
    public void open(Desync desync, InputLog log) {
        this.desync = desync;
        rows.clear();
        InputCell cell = log.newCell();
        for (int tick = Math.max(desync.agreedTick(), log.end() - log.reach()); tick < log.end(); tick++) {
            var row = new StringBuilder().append(tick);
            for (int seat = 0; seat < log.seats(); seat++) {
                SeatInputRing column = log.column(seat);
                String text = column.has(tick) ? column.get(tick, cell).toString() : "?";
                row.append(' ').append(text.isEmpty() ? "-" : text);
            }
            rows.add(row.toString());
        }
    }

    /** Writes the pending report, with the differences from {@code other} if there is one, and says where. */
    public Optional<String> write(Snapshot own, Optional<Snapshot> other, List<Integer> seats, Bytes replay) {
        Desync found = requireNonNull(desync);
        desync = null;
        var lines = new ArrayList<>(List.of(
                "own seats: " + seats,
                "verdict: " + (found.blamed().isPresent() ? "this member differs from the majority" : "no majority"),
                "last agreed tick: " + found.agreedTick(),
                "first differing tick: " + found.tick(),
                "fields taken at tick: " + own.tick()));
        try {
            lines.addAll(type.info().sharesState() ? fields(own, other) : hashedFields(own));
        } catch (GameException e) {
            Throwable cause = GameException.unwrap(e);
            // The exception's message may quote a private value.
            String kind = cause.getClass().getName();
            String why = type.info().sharesState() ? cause.toString() : kind;
            lines.addAll(List.of("", "[no fields]", "A state could not be loaded: " + Text.clean(why, 200)));
        }
        lines.addAll(List.of("", "[log]"));
        lines.addAll(rows);
        if (replay.size() == 0) {
            lines.addAll(List.of("", "[no replay]", "The match was too long to keep from its first tick."));
        } else if (replay.size() <= MAX_REPLAY_BYTES) {
            lines.addAll(List.of("", "[replay]"));
            String base64 = Base64.getEncoder().encodeToString(replay.toArray());
            for (int from = 0; from < base64.length(); from += BASE64_LINE) {
                lines.add(base64.substring(from, Math.min(base64.length(), from + BASE64_LINE)));
            }
        }
        return writer.write("desync", found.tick(), lines, replay);
    }

    /** For a private state: one more line of the header, and then a keyed hash in place of each value. */
    private List<String> hashedFields(Snapshot own) {
        var hasher = new PrivateFieldHasher(new StateCodec().save(GameCallGuard.get(() -> type.create(setup))));
        var lines = new ArrayList<>(List.of("initial state: " + hasher.of(""), "", "[own fields]"));
        lines.addAll(new StateFieldDump(StateCodec.open(type, setup, own)).hashedLines(MAX_FIELDS, hasher::of));
        return lines;
    }

    private List<String> fields(Snapshot own, Optional<Snapshot> other) {
        var here = new StateFieldDump(StateCodec.open(type, setup, own));
        var section = new ArrayList<>(List.of("", other.isPresent() ? "[differing fields]" : "[own fields]"));
        section.addAll(other.map(there -> new StateFieldDump(StateCodec.open(type, setup, there)))
                .map(there -> here.differences(there, MAX_DIFFERENCES))
                .orElseGet(() -> here.lines(MAX_FIELDS)));
        return section;
    }
}
