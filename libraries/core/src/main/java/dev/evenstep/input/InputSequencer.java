package dev.evenstep.input;

import dev.evenstep.GameInfo;
import dev.evenstep.Late;
import dev.evenstep.Rules;
import dev.evenstep.protocol.Message.InputEnded;
import dev.evenstep.time.MatchClock;
import dev.evenstep.time.Nanos;
import dev.evenstep.time.Timeouts;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns the input that members offer into the match's one log, in every mode. A cell in the log is final, and a row is confirmed
 * once it has every seat's. A seat that nobody is present in gets cells that say that it is away.
 */
public final class InputSequencer {
    /** A seat that has been idle this long is filled as the clock reaches each tick, without any grace. */
    private static final long GRACE_TIMEOUT = 250 * Nanos.MILLI;

    private final GameInfo game;
    private final Rules rules;
    private final MatchClock clock;
    private final InputLog log;
    private final InputCell cell;
    private final List<MemberInputBuffer> buffers = new ArrayList<>();

    /** For each seat, whether a present member has filled it in the current pass. */
    private final boolean[] present;

    /** The input that a member's copy of the game's bot gives for seats that are away. Nobody waits for it. */
    private final MemberInputBuffer bots;

    private int unpredictedCells;
    private int epochChanges;

    public InputSequencer(GameInfo game, Rules rules, MatchClock clock) {
        this.game = game;
        this.rules = rules;
        this.clock = clock;
        log = new InputLog(game, rules.seats());
        cell = log.newCell();
        present = new boolean[rules.seats()];
        bots = new MemberInputBuffer(game, clock, ended -> {}, () -> {});
    }

    public InputLog log() {
        return log;
    }

    /** A count that rises whenever a member's presence changes. */
    public int epochChanges() {
        return epochChanges;
    }

    /** A buffer for one more member, which is away at first. */
    public MemberInputBuffer newBuffer(Consumer<InputEnded> onEnded) {
        var buffer = new MemberInputBuffer(game, clock, onEnded, () -> epochChanges++);
        buffers.add(buffer);
        return buffer;
    }

    public void remove(MemberInputBuffer buffer) {
        buffers.remove(buffer);
    }

    /** Starts a present epoch, on a tick that the member can hear of and still give input for in time. */
    public void beginEpoch(MemberInputBuffer buffer, List<Integer> seats, double oneWayNanos, long now) {
        double roundTrip = Math.min(Nanos.toTicks(2 * oneWayNanos, game.tickRate()), game.maxLead());
        int soonest = buffer.isPresent() ? 0 : (int) Math.ceil(clock.position(now) + roundTrip) + 1;
        buffer.beginNextEpoch(
                seats,
                Math.max(Math.min(soonest, clock.stopTick()), log.select(seats).furthest()));
        if (!Collections.disjoint(seats, bots.seats())) {
            bots.goAway();
        }
    }

    /** It is away until {@link #beginBotEpoch}, and again as soon as one of its seats has its player back. */
    public MemberInputBuffer bots() {
        return bots;
    }

    /** Takes the bots' input for seats that nobody is present in, and returns from which tick. */
    public int beginBotEpoch(int epoch, List<Integer> seats) {
        int tick = log.select(seats).furthest();
        bots.begin(epoch, seats, tick);
        return tick;
    }

    /** The seats that no member is present in. */
    public List<Integer> awaySeats() {
        var away = new ArrayList<>(IntStream.range(0, log.seats()).boxed().toList());
        buffers.stream().filter(MemberInputBuffer::isPresent).forEach(buffer -> away.removeAll(buffer.seats()));
        return away;
    }

    /** The first tick for which no member has a cell of another's yet, leaving out those of seats that are away. */
    public int furthestPresentTick() {
        Stream<MemberInputBuffer> all = buffers.stream().filter(MemberInputBuffer::isPresent);
        return all.mapToInt(buffer -> log.select(buffer.seats()).furthest()).reduce(log.end(), Math::max);
    }

    /** A count that rises whenever another member's seat gets a cell that differs from its prediction. */
    public int unpredictedCellsOfOthers(MemberInputBuffer own) {
        return unpredictedCells - own.unpredictedCells();
    }

    /** With views: confirms the next row with whatever input has come, so that nobody waits for anybody. */
    public void sequenceNextRow(long now) {
        int end = log.end() + 1;
        for (int i = 0; i < buffers.size(); i++) {
            MemberInputBuffer buffer = buffers.get(i);
            if (buffer.isPresent()) {
                sequence(buffer, end, end - 1, buffer.idleNanos(end - 1, now));
            }
        }
        markOthersAway(end);
    }

    /**
     * In lockstep and rollback: takes all input as it comes, ahead of the clock. Under FILL it also predicts what is overdue, and
     * returns when the next cell will be.
     */
    public long sequenceAllInput(long now) {
        long wake = Nanos.NEVER;
        int furthest = -1;
        for (int i = 0; i < buffers.size(); i++) {
            MemberInputBuffer buffer = buffers.get(i);
            if (!buffer.isPresent()) {
                continue;
            }
            long idle = buffer.idleNanos(log.end(), now);
            double grace = Math.min(buffer.graceTicks(), idle > GRACE_TIMEOUT ? 0 : rules.window());
            int deadline = rules.late() == Late.FILL ? (int) Math.floor(clock.unstoppedPosition(now) - grace) + 1 : 0;
            sequence(buffer, Math.min(clock.stopTick(), Math.max(deadline, buffer.receivedTick())), log.end(), idle);
            if (buffer.isPresent()) {
                int end = log.column(buffer.seats().get(0)).end();
                furthest = Math.max(furthest, end);
                wake = Math.min(
                        wake,
                        rules.late() == Late.FILL && end < clock.stopTick()
                                ? clock.nanosAt(end + grace) + Nanos.MICRO
                                : wake);
            }
        }
        // Away cells run ahead, so that nobody waits for them. With nobody there, the match stands still.
        int awayEnd = Math.max(furthest, Math.min(clock.stopTick(), (int) clock.position(now) + awayLead(game)));
        if (furthest >= 0 && bots.isPresent()) {
            unpredictedCells += bots.moveInto(log, Math.min(clock.stopTick(), awayEnd), cell);
        }
        markOthersAway(furthest < 0 ? 0 : Math.min(clock.stopTick(), awayEnd));
        return wake;
    }

    /** How many ticks ahead of the clock the cells of a seat that is away are fixed. */
    public static int awayLead(GameInfo game) {
        return game.maxLead() / 2;
    }

    /** Takes a present member's cells before {@code end}, and then makes it away if it has been idle too long or is too far behind. */
    private void sequence(MemberInputBuffer buffer, int end, int confirmedTick, long idleNanos) {
        unpredictedCells += buffer.moveInto(log, end, cell);
        // It goes away while a quarter of the ring is left, so the cells that it still lacks have not been overwritten.
        if (idleNanos > Timeouts.input(rules) || confirmedTick - buffer.receivedTick() > log.reach() * 3 / 4) {
            buffer.goAway();
        }
        for (int i = 0; i < buffer.seats().size(); i++) {
            present[buffer.seats().get(i)] = buffer.isPresent();
        }
    }

    private void markOthersAway(int end) {
        cell.markAway();
        for (int seat = 0; seat < present.length; seat++) {
            SeatInputRing column = log.column(seat);
            while (!present[seat] && column.end() < end) {
                unpredictedCells += column.isAway(column.end() - 1) ? 0 : 1;
                column.append(cell);
            }
            present[seat] = false;
        }
    }
}
