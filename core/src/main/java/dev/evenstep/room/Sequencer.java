package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.log.Cell;
import dev.evenstep.log.Column;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Spans;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;

/**
 * Turns the input that seats offer into the log. A cell in the log is final, and a row is confirmed once it has every
 * seat's. Input that comes after its cell was filled goes into the next open one.
 */
final class Sequencer {
    private final Log log;
    private final Log offered;
    private final Spans spans;
    private final Journal journal;
    private final Cell cell;
    private final Cell scratch;

    /** For each seat, the first tick of offered input that has not gone into the log. */
    private final int[] taken;

    private final int[] late;
    private int confirmed;
    private int news;

    Sequencer(GameInfo game, int seats, Journal journal) {
        log = new Log(game, seats);
        offered = new Log(game, seats);
        spans = new Spans(offered);
        this.journal = journal;
        cell = log.newCell();
        scratch = log.newCell();
        taken = new int[seats];
        late = new int[seats];
    }

    Log log() {
        return log;
    }

    /** The first tick for which one of {@code seats} has offered no input. */
    int received(int seats) {
        return offered.end(seats);
    }

    /** How many inputs of {@code seats} were moved to a later tick. */
    int late(int seats) {
        int sum = 0;
        for (int seat = 0; seat < late.length; seat++) {
            sum += Log.includes(seats, seat) ? late[seat] : 0;
        }
        return sum;
    }

    /** Reads the input of {@code seats} for ticks before {@code limit}; returns false if there was more. */
    boolean offer(Reader in, int seats, int from, int limit) throws Malformed {
        int room = limit;
        for (int seat = 0; seat < taken.length; seat++) {
            room = Log.includes(seats, seat) ? Math.min(room, taken[seat] + offered.reach()) : room;
        }
        return spans.read(in, seats, from, room, false) <= limit;
    }

    /** Moves the input of {@code seats} into the log, and fills what is missing before {@code deadline}. */
    void sequence(int seats, int deadline) {
        for (int seat = 0; seat < taken.length; seat++) {
            Column column = log.column(seat);
            while (Log.includes(seats, seat)
                    && column.end() < Math.max(deadline, offered.column(seat).end())) {
                gather(seat, column);
                append(seat);
            }
        }
    }

    /** Sets aside what {@code seats} have offered, and takes their input again from {@code soonest} or the first open tick. */
    void restart(int seats, int soonest) {
        int tick = Math.max(soonest, log.furthest(seats));
        away(seats, tick);
        for (int seat = 0; seat < taken.length; seat++) {
            if (Log.includes(seats, seat)) {
                offered.column(seat).restart(tick);
                taken[seat] = tick;
            }
        }
    }

    /** Marks {@code seats} away up to {@code end}. */
    void away(int seats, int end) {
        cell.markAway();
        for (int seat = 0; seat < taken.length; seat++) {
            while (Log.includes(seats, seat) && log.column(seat).end() < end) {
                append(seat);
            }
        }
    }

    /** Returns the seats that have had an unpredicted cell since the last call. */
    int confirm() {
        for (int end = log.end(); confirmed < end; confirmed++) {
            journal.row(confirmed, log);
        }
        int seats = news;
        news = 0;
        return seats;
    }

    /** Makes the seat's next cell from its prediction and all of its input that is due. */
    private void gather(int seat, Column column) {
        Column input = offered.column(seat);
        if (column.predict(cell).isAway()) {
            cell.clear();
        }
        int due = Math.min(column.end() + 1, input.end());
        for (; taken[seat] < due && cell.absorb(input.get(taken[seat], scratch)); taken[seat]++) {
            if (taken[seat] < column.end() && input.isNews(taken[seat], scratch)) {
                late[seat]++;
            }
        }
    }

    private void append(int seat) {
        Column column = log.column(seat);
        column.append(cell);
        if (column.isNews(column.end() - 1, scratch)) {
            news |= 1 << seat;
        }
    }
}
