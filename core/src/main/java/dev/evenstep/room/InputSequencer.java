package dev.evenstep.room;

import dev.evenstep.GameInfo;
import dev.evenstep.input.HistoryListener;
import dev.evenstep.input.InputCell;
import dev.evenstep.input.InputCodec;
import dev.evenstep.input.InputLog;
import dev.evenstep.input.LateInputMerger;
import dev.evenstep.input.SeatInputRing;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.util.Arrays;

/**
 * Turns the input that seats offer into the log. A cell in the log is final, and a row is confirmed once it has every
 * seat's.
 */
final class InputSequencer {
    private final InputLog log;
    private final InputLog offered;
    private final InputCodec spans;
    private final HistoryListener history;
    private final InputCell cell;
    private final InputCell scratch;
    private final LateInputMerger[] mergers;
    private int confirmed;
    private int news;

    InputSequencer(GameInfo game, int seats, HistoryListener history) {
        log = new InputLog(game, seats);
        offered = new InputLog(game, seats);
        spans = new InputCodec(offered);
        this.history = history;
        cell = log.newCell();
        scratch = log.newCell();
        mergers = new LateInputMerger[seats];
        Arrays.setAll(mergers, seat -> new LateInputMerger(offered, seat));
    }

    InputLog log() {
        return log;
    }

    /** The first tick for which one of {@code seats} has offered no input. */
    int received(int seats) {
        return offered.end(seats);
    }

    /** How many inputs of {@code seats} were moved to a later tick. */
    int late(int seats) {
        int sum = 0;
        for (int seat = 0; seat < mergers.length; seat++) {
            sum += InputLog.includes(seats, seat) ? mergers[seat].late() : 0;
        }
        return sum;
    }

    /** Reads the input of {@code seats} for ticks before {@code limit}; returns false if there was more. */
    boolean offer(ByteReader in, int seats, int from, int limit) throws MalformedException {
        int room = limit;
        for (int seat = 0; seat < mergers.length; seat++) {
            room = InputLog.includes(seats, seat) ? Math.min(room, mergers[seat].taken() + offered.reach()) : room;
        }
        return spans.read(in, seats, from, room, false) <= limit;
    }

    /** Moves the input of {@code seats} into the log, and fills what is missing before {@code deadline}. */
    void sequence(int seats, int deadline) {
        for (int seat = 0; seat < mergers.length; seat++) {
            SeatInputRing column = log.column(seat);
            while (InputLog.includes(seats, seat)
                    && column.end() < Math.max(deadline, offered.column(seat).end())) {
                if (column.predict(cell).isAway()) {
                    cell.clear();
                }
                mergers[seat].absorb(column.end(), cell);
                append(seat);
            }
        }
    }

    /** Sets aside what {@code seats} have offered, and takes their input again from {@code soonest} or the first open tick. */
    void restart(int seats, int soonest) {
        int tick = Math.max(soonest, log.furthest(seats));
        away(seats, tick);
        for (int seat = 0; seat < mergers.length; seat++) {
            if (InputLog.includes(seats, seat)) {
                offered.column(seat).restart(tick);
                mergers[seat].seek(tick);
            }
        }
    }

    /** Marks {@code seats} away up to {@code end}. */
    void away(int seats, int end) {
        cell.markAway();
        for (int seat = 0; seat < mergers.length; seat++) {
            while (InputLog.includes(seats, seat) && log.column(seat).end() < end) {
                append(seat);
            }
        }
    }

    /** Returns the seats that have had an unpredicted cell since the last call. */
    int confirm() {
        for (int end = log.end(); confirmed < end; confirmed++) {
            history.row(confirmed, log);
        }
        int seats = news;
        news = 0;
        return seats;
    }

    private void append(int seat) {
        SeatInputRing column = log.column(seat);
        column.append(cell);
        if (column.isNews(column.end() - 1, scratch)) {
            news |= 1 << seat;
        }
    }

    void pack(ByteWriter out) {
        log.pack(out);
        offered.pack(out);
        Arrays.stream(mergers).forEach(merger -> merger.pack(out));
    }

    void unpack(ByteReader in) throws MalformedException {
        log.unpack(in);
        offered.unpack(in);
        for (LateInputMerger merger : mergers) {
            merger.unpack(in);
        }
        confirmed = log.end();
    }
}
