package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.link.Silence;
import dev.evenstep.log.Cell;
import dev.evenstep.log.Intake;
import dev.evenstep.log.Log;
import dev.evenstep.log.Spans;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import java.util.Arrays;
import java.util.List;

/**
 * What one member of a match with views offers for its seats. They are present or away in turn, and each turn is a
 * numbered stint: even while present, odd while away.
 */
final class OfferedInput {
    private final GameInfo game;
    private final MatchClock clock;

    /** Runs while the member's input makes no progress. */
    private final Silence idle = new Silence();

    private List<Integer> seats = List.of();
    private Log offered;
    private Spans spans;
    private Intake[] intakes = {};

    /** For each seat, a ring of what its intake had taken before each tick. */
    private int[][] takenBefore = {};

    private int stint = 1;
    private int start;
    private int lateBefore;
    private double earliness;

    OfferedInput(GameInfo game, MatchClock clock) {
        this.game = game;
        this.clock = clock;
        offered = new Log(game, 0);
        spans = new Spans(offered);
    }

    int stint() {
        return stint;
    }

    boolean isPresent() {
        return stint % 2 == 0;
    }

    void goAway() {
        stint += isPresent() ? 1 : 2;
    }

    /** The seats of the latest present stint. */
    List<Integer> seats() {
        return seats;
    }

    /** Starts a present stint on {@code tick}. The match's first is number 0. */
    void seat(List<Integer> seats, int tick, boolean first) {
        lateBefore = late();
        this.seats = seats;
        stint = first ? 0 : stint + 1;
        start = tick;
        offered = new Log(game, seats.size()).restart(tick);
        spans = new Spans(offered);
        intakes = new Intake[seats.size()];
        Arrays.setAll(intakes, column -> new Intake(offered, column));
        Arrays.stream(intakes).forEach(intake -> intake.seek(tick));
        takenBefore = new int[seats.size()][offered.reach()];
        idle.reset();
    }

    void read(Reader in, long now) throws Malformed {
        double position = clock.position(now);
        int limit = (int) Math.max(0, position) + game.maxLead() + 2 * game.tickRate();
        int room = limit;
        for (Intake intake : intakes) {
            room = Math.min(room, intake.taken() + offered.reach());
        }
        int before = offered.end();
        boolean inTime = spans.read(in, offered.allSeats(), in.varint(limit), room, false) <= limit;
        if (offered.end() > before) {
            earliness = offered.end() - 1 - position;
            idle.reset();
        }
        if (!inTime) {
            throw new Malformed("input for a tick that is too far ahead");
        }
        in.end();
    }

    /** Puts its seats' cells for {@code tick} into the log, if they are present. */
    void fill(Log log, int tick, Cell cell, long now) {
        if (!isPresent() || tick < start) {
            return;
        } else if (idle.nanos(now) > Timing.FILL_PATIENCE || tick - offered.end() > offered.reach() * 3 / 4) {
            goAway();
            return;
        }
        for (int i = 0; i < intakes.length; i++) {
            log.column(seats.get(i)).put(tick, intakes[i].gather(tick, cell));
            takenBefore[i][(tick + 1) % offered.reach()] = intakes[i].taken();
        }
    }

    /** Says what has become of a present member's input, as of a view of {@code tick}. */
    void report(Writer out, int tick) {
        out.varint(offered.end())
                .signed(Math.round(earliness * Intake.EARLINESS_UNITS))
                .varint(late());
        for (int[] ring : takenBefore) {
            out.near(offered.end(), tick <= start ? start : ring[tick % ring.length]);
        }
    }

    private int late() {
        int late = lateBefore;
        for (Intake intake : intakes) {
            late += intake.late();
        }
        return late;
    }

    void pack(Writer out) {
        out.list(seats, (to, seat) -> to.varint(seat))
                .varint(start)
                .varint(stint)
                .varint(lateBefore);
        offered.pack(out);
        Arrays.stream(intakes).forEach(intake -> intake.pack(out));
        Arrays.stream(takenBefore).flatMapToInt(Arrays::stream).forEach(out::varint);
    }

    void unpack(Reader in) throws Malformed {
        seat(in.list(Limits.LOG_SEATS, Reader::varint), in.varint(), true);
        stint = in.varint();
        lateBefore = in.varint();
        offered.unpack(in);
        for (Intake intake : intakes) {
            intake.unpack(in);
        }
        for (int[] ring : takenBefore) {
            for (int slot = 0; slot < ring.length; slot++) {
                ring[slot] = in.varint();
            }
        }
    }
}
