package dev.evenstep.play;

import dev.evenstep.GameInfo;
import dev.evenstep.log.Cell;
import dev.evenstep.log.Log;
import dev.evenstep.log.Spans;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;

/** Other members' cells that came by direct paths. They stand in for the log's until those arrive, and never after. */
public final class Hints {
    private final Log log;
    private final Log hinted;
    private final Spans spans;
    private int changed;

    Hints(GameInfo game, Log log) {
        this.log = log;
        hinted = new Log(game, log.seats());
        spans = new Spans(hinted);
    }

    /** Reads a span for each of {@code seats}. */
    public void read(Reader in, int seats, int from) throws Malformed {
        // Cells from further away would only push useful ones out of the rings.
        int reach = hinted.reach() / 2;
        if (Math.abs(from - log.end()) <= reach) {
            changed |= seats;
            spans.read(in, seats, from, log.end() + reach, false);
        }
    }

    /** The hint for {@code tick}, or else what the latest predicts. The seat must have hints beyond the log. */
    Cell best(int seat, int tick, Cell cell) {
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
