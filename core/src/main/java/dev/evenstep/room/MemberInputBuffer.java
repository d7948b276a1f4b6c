package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.Limits;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.LateInputMerger;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import dev.evenstep.protocol.PresenceEpoch;
import dev.evenstep.protocol.RoomViewHeader;
import dev.evenstep.time.IdleTimer;
import java.util.Arrays;
import java.util.List;

/** The input that one member of a match with views has given for its seats, in its latest {@link PresenceEpoch}. */
final class MemberInputBuffer {
    private final GameInfo game;
    private final MatchClock clock;

    /** Runs while the member's input makes no progress. */
    private final IdleTimer idle = new IdleTimer();

    private List<Integer> seats = List.of();
    private InputLog offered;
    private InputCodec spans;
    private LateInputMerger[] mergers = {};

    /** For each seat, a ring of what its merger had taken before each tick. */
    private int[][] takenBefore = {};

    private int epoch = PresenceEpoch.FIRST_AWAY;
    private int start;
    private int lateBefore;
    private double earliness;

    MemberInputBuffer(GameInfo game, MatchClock clock) {
        this.game = game;
        this.clock = clock;
        offered = new InputLog(game, 0);
        spans = new InputCodec(offered);
    }

    int epoch() {
        return epoch;
    }

    boolean isPresent() {
        return PresenceEpoch.isPresent(epoch);
    }

    void goAway() {
        epoch = PresenceEpoch.nextAway(epoch);
    }

    /** The seats of the latest present epoch. */
    List<Integer> seats() {
        return seats;
    }

    /** Starts a present epoch on {@code tick}. The match's first is number 0. */
    void seat(List<Integer> seats, int tick, boolean first) {
        lateBefore = late();
        this.seats = seats;
        epoch = first ? PresenceEpoch.FIRST_PRESENT : epoch + 1;
        start = tick;
        offered = new InputLog(game, seats.size()).restart(tick);
        spans = new InputCodec(offered);
        mergers = new LateInputMerger[seats.size()];
        Arrays.setAll(mergers, column -> new LateInputMerger(offered, column));
        Arrays.stream(mergers).forEach(merger -> merger.seek(tick));
        takenBefore = new int[seats.size()][offered.reach()];
        idle.reset();
    }

    void read(ByteReader in, long now) throws MalformedException {
        double position = clock.position(now);
        int limit = (int) Math.max(0, position) + game.maxLead() + 2 * game.tickRate();
        int room = limit;
        for (LateInputMerger merger : mergers) {
            room = Math.min(room, merger.taken() + offered.reach());
        }
        int before = offered.end();
        boolean inTime = spans.read(in, offered.allSeats(), in.varint(limit), room, false) <= limit;
        if (offered.end() > before) {
            earliness = offered.end() - 1 - position;
            idle.reset();
        }
        if (!inTime) {
            throw new MalformedException("input for a tick that is too far ahead");
        }
        in.end();
    }

    /** Puts its seats' cells for {@code tick} into the log, if they are present. */
    void fill(InputLog log, int tick, InputCell cell, long now) {
        if (!isPresent() || tick < start) {
            return;
        } else if (idle.nanos(now) > SeatPresenceTracker.FILL_TIMEOUT
                || tick - offered.end() > offered.reach() * 3 / 4) {
            goAway();
            return;
        }
        for (int i = 0; i < mergers.length; i++) {
            log.column(seats.get(i)).put(tick, mergers[i].gather(tick, cell));
            takenBefore[i][(tick + 1) % offered.reach()] = mergers[i].taken();
        }
    }

    /** Says what has become of a present member's input, as of a view of {@code tick}. */
    void report(RoomViewHeader header, int tick) {
        header.seatCount = seats.size();
        header.receivedTick = offered.end();
        header.earliness = Math.round(earliness * LateInputMerger.EARLINESS_UNITS);
        header.lateInputs = late();
        for (int i = 0; i < takenBefore.length; i++) {
            header.firstExcludedTick[i] = tick <= start ? start : takenBefore[i][tick % offered.reach()];
        }
    }

    private int late() {
        int late = lateBefore;
        for (LateInputMerger merger : mergers) {
            late += merger.late();
        }
        return late;
    }

    void pack(ByteWriter out) {
        out.list(seats, (to, seat) -> to.varint(seat))
                .varint(start)
                .varint(epoch)
                .varint(lateBefore);
        offered.pack(out);
        Arrays.stream(mergers).forEach(merger -> merger.pack(out));
        Arrays.stream(takenBefore).flatMapToInt(Arrays::stream).forEach(out::varint);
    }

    void unpack(ByteReader in) throws MalformedException {
        seat(in.list(Limits.LOG_SEATS, ByteReader::varint), in.varint(), true);
        epoch = in.varint();
        lateBefore = in.varint();
        offered.unpack(in);
        for (LateInputMerger merger : mergers) {
            merger.unpack(in);
        }
        for (int[] ring : takenBefore) {
            for (int slot = 0; slot < ring.length; slot++) {
                ring[slot] = in.varint();
            }
        }
    }
}
