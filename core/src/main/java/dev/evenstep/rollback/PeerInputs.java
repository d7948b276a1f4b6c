package dev.evenstep.rollback;

import dev.evenstep.GameInfo;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.MalformedException;

/** Other members' cells that came by direct paths. They stand in for the log's until those arrive, and never after. */
public final class PeerInputs {
    private final InputLog log;
    private final InputLog hinted;
    private final InputCodec spans;
    private int changed;

    PeerInputs(GameInfo game, InputLog log) {
        this.log = log;
        hinted = new InputLog(game, log.seats());
        spans = new InputCodec(hinted);
    }

    /** Reads a span for each of {@code seats}. */
    public void read(ByteReader in, int seats, int from) throws MalformedException {
        // Cells from further away would only push useful ones out of the rings.
        int reach = hinted.reach() / 2;
        if (Math.abs(from - log.end()) <= reach) {
            changed |= seats;
            spans.read(in, seats, from, log.end() + reach, false);
        }
    }

    /** The hint for {@code tick}, or else what the latest predicts. The seat must have hints beyond the log. */
    InputCell best(int seat, int tick, InputCell cell) {
        int latest = end(seat) - 1;
        hinted.column(seat).get(Math.min(tick, latest), cell);
        if (tick > latest) {
            cell.predictNext();
        }
        return cell;
    }

    /** The first tick for which neither the log nor a hint has the seat's cell. */
    int end(int seat) {
        int end = log.column(seat).end();
        while (hinted.column(seat).has(end)) {
            end++;
        }
        return end;
    }

    /** Returns the seats that have had hints since the last call. */
    int takeChanged() {
        int seats = changed;
        changed = 0;
        return seats;
    }
}
