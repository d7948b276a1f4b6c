package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.log.Cell;
import dev.evenstep.log.Column;
import dev.evenstep.log.Intake;
import dev.evenstep.log.Journal;
import dev.evenstep.log.Log;
import dev.evenstep.log.Spans;
import dev.evenstep.wire.Malformed;
import dev.evenstep.wire.Reader;
import dev.evenstep.wire.Writer;
import java.util.Arrays;

/**
 * Turns the input that seats offer into the log. A cell in the log is final, and a row is confirmed once it has every
 * seat's.
 */
final class Sequencer {
    private final Log log;
    private final Log offered;
    private final Spans spans;
    private final Journal journal;
    private final Cell cell;
    private final Cell scratch;
    private final Intake[] intakes;
    private int confirmed;
    private int news;

    Sequencer(GameInfo game, int seats, Journal journal) {
        log = new Log(game, seats);
        offered = new Log(game, seats);
        spans = new Spans(offered);
        this.journal = journal;
        cell = log.newCell();
        scratch = log.newCell();
        intakes = new Intake[seats];
        Arrays.setAll(intakes, seat -> new Intake(offered, seat));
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
        for (int seat = 0; seat < intakes.length; seat++) {
            sum += Log.includes(seats, seat) ? intakes[seat].late() : 0;
        }
        return sum;
    }

    /** Reads the input of {@code seats} for ticks before {@code limit}; returns false if there was more. */
    boolean offer(Reader in, int seats, int from, int limit) throws Malformed {
        int room = limit;
        for (int seat = 0; seat < intakes.length; seat++) {
            room = Log.includes(seats, seat) ? Math.min(room, intakes[seat].taken() + offered.reach()) : room;
        }
        return spans.read(in, seats, from, room, false) <= limit;
    }

    /** Moves the input of {@code seats} into the log, and fills what is missing before {@code deadline}. */
    void sequence(int seats, int deadline) {
        for (int seat = 0; seat < intakes.length; seat++) {
            Column column = log.column(seat);
            while (Log.includes(seats, seat)
                    && column.end() < Math.max(deadline, offered.column(seat).end())) {
                if (column.predict(cell).isAway()) {
                    cell.clear();
                }
                intakes[seat].absorb(column.end(), cell);
                append(seat);
            }
        }
    }

    /** Sets aside what {@code seats} have offered, and takes their input again from {@code soonest} or the first open tick. */
    void restart(int seats, int soonest) {
        int tick = Math.max(soonest, log.furthest(seats));
        away(seats, tick);
        for (int seat = 0; seat < intakes.length; seat++) {
            if (Log.includes(seats, seat)) {
                offered.column(seat).restart(tick);
                intakes[seat].seek(tick);
            }
        }
    }

    /** Marks {@code seats} away up to {@code end}. */
    void away(int seats, int end) {
        cell.markAway();
        for (int seat = 0; seat < intakes.length; seat++) {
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

    private void append(int seat) {
        Column column = log.column(seat);
        column.append(cell);
        if (column.isNews(column.end() - 1, scratch)) {
            news |= 1 << seat;
        }
    }

    void pack(Writer out) {
        log.pack(out);
        offered.pack(out);
        Arrays.stream(intakes).forEach(intake -> intake.pack(out));
    }

    void unpack(Reader in) throws Malformed {
        log.unpack(in);
        offered.unpack(in);
        for (Intake intake : intakes) {
            intake.unpack(in);
        }
        confirmed = log.end();
    }
}
