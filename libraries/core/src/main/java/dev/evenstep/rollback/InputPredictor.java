package dev.evenstep.rollback;

import dev.evenstep.GameInfo;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.SeatInputRing;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the cell that each seat is simulated with on each tick, and later finds the first tick for which the choice was wrong. In
 * order of preference a cell comes from the log, from this member's own input, from a direct path, or from prediction.
 */
public final class InputPredictor {

    private final GameInfo game;
    private final InputLog log;
    /** The cells that this member has given for a seat; null for a seat that is not its own. */
    private final IntFunction<@Nullable SeatInputRing> own;

    private final InputCell cell;

    /** The cells, real or predicted, that each simulated tick last ran on. */
    private final InputLog used;

    /** For each seat, the first tick whose used cell has not been compared with the log's. */
    private final int[] compared;

    /** For each seat, whether a direct path has brought cells since the last comparison. */
    private final boolean[] hasNewPeerInput;

    /** Cells from direct paths, once there are any. They stand in for the log's until those arrive, and never after. */
    private @Nullable InputLog peerInput;

    private @Nullable InputCodec peerCodec;

    /** For run-ahead, the predictor whose choices this one takes. Any of those may change in any frame. */
    private @Nullable InputPredictor leader;

    InputPredictor(GameInfo game, InputLog log, IntFunction<@Nullable SeatInputRing> own, int startTick) {
        this.game = game;
        this.log = log;
        this.own = own;
        cell = log.newCell();
        used = new InputLog(game, log.seats(), log.commands());
        compared = new int[log.seats()];
        hasNewPeerInput = new boolean[log.seats()];
        Arrays.fill(compared, startTick);
    }

    void follow(InputPredictor leader) {
        this.leader = leader;
    }

    /** The first row with a cell that would have to be predicted. */
    public int known() {
        int known = Integer.MAX_VALUE;
        for (int seat = 0; seat < log.seats(); seat++) {
            SeatInputRing given = own.apply(seat);
            known = Math.min(known, Math.max(given == null ? 0 : given.end(), endWithPeerInput(seat)));
        }
        return known;
    }

    /** Returns a log that has the best row there is for {@code tick}. */
    InputLog choose(int tick) {
        for (int seat = 0; seat < log.seats(); seat++) {
            used.column(seat).put(tick, bestCell(seat, tick));
            if (compared[seat] == tick && tick < log.column(seat).end()) {
                // It is the log's own cell, so it cannot turn out wrong.
                compared[seat]++;
            }
        }
        return used;
    }

    /** The first of the {@code simulated} ticks that would now get another row, or {@code simulated} if none would. */
    int firstMispredicted(int simulated) {
        int wrong = simulated;
        for (int seat = 0; seat < log.seats(); seat++) {
            int end = Math.min(log.column(seat).end(), simulated);
            boolean mayPredictOtherwise = hasNewPeerInput[seat] || leader != null;
            for (int tick = compared[seat]; tick < Math.min(mayPredictOtherwise ? simulated : end, wrong); tick++) {
                if (!used.column(seat).matches(tick, bestCell(seat, tick))) {
                    wrong = tick;
                }
            }
            compared[seat] = end;
            hasNewPeerInput[seat] = false;
        }
        return wrong;
    }

    void recompareFrom(int tick) {
        Arrays.setAll(compared, seat -> Math.min(compared[seat], tick));
    }

    /** Reads a span for each of {@code seats}, which has come by a direct path. */
    void readPeerInput(ByteReader in, List<Integer> seats, int from) throws MalformedException {
        if (peerCodec == null) {
            peerInput = new InputLog(game, log.seats());
            peerCodec = new InputCodec(peerInput);
        }
        // Cells from further away would only push useful ones out of the rings.
        int reach = used.reach() / 2;
        for (int i = 0; i < seats.size() && Math.abs(from - log.end()) <= reach; i++) {
            int seat = seats.get(i);
            if (seat >= log.seats() || own.apply(seat) != null) {
                throw new MalformedException("input for a seat that is not the sender's");
            }
            hasNewPeerInput[seat] = true;
            peerCodec.readSpan(in, seat, from, log.end() + reach, false);
        }
    }

    private int endWithPeerInput(int seat) {
        int end = log.column(seat).end();
        while (peerInput != null && peerInput.column(seat).has(end)) {
            end++;
        }
        return end;
    }

    private InputCell bestCell(int seat, int tick) {
        SeatInputRing column = log.column(seat);
        SeatInputRing given = own.apply(seat);
        if (tick < column.end()) {
            return column.get(tick, cell);
        } else if (given != null && given.has(tick)) {
            return given.get(tick, cell);
        } else if (leader != null) {
            boolean isBeyondOwn = given != null && given.end() > column.end() && tick >= given.end();
            return isBeyondOwn ? given.predict(cell) : leader.bestCell(seat, tick);
        }
        int latest = endWithPeerInput(seat) - 1;
        SeatInputRing source = peerInput != null && latest >= column.end() ? peerInput.column(seat) : column;
        source.get(Math.min(tick, latest), cell);
        if (tick > latest) {
            cell.predictNext();
        }
        return cell;
    }
}
