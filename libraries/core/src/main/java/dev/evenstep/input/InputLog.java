package dev.evenstep.input;

import dev.evenstep.GameInfo;
import dev.evenstep.InputFormat;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The recent rows of a match's input: a column for each seat, and a row for each tick. */
public final class InputLog {
    private static final int HISTORY_SECONDS = 8;

    private final InputFormat format;
    private final SeatInputRing[] columns;
    private final int capacity;
    private final byte[] rows;
    private final CommandLog commands;

    public InputLog(GameInfo game, int seats) {
        this(game, seats, 0);
    }

    /** A log whose {@link #reach} is longer by {@code extraTicks}. */
    public InputLog(GameInfo game, int seats, int extraTicks) {
        this(game, seats, extraTicks, new CommandLog());
    }

    /** A log with cells of its own, which shares its commands with another. */
    public InputLog(GameInfo game, int seats, CommandLog commands) {
        this(game, seats, 0, commands);
    }

    private InputLog(GameInfo game, int seats, int extraTicks, CommandLog commands) {
        this.commands = commands;
        format = game.input();
        capacity = capacity(game, extraTicks);
        columns = new SeatInputRing[seats];
        rows = new byte[capacity * seats * SeatInputRing.slotBytes(format)];
        Arrays.setAll(columns, seat -> new SeatInputRing(rows, capacity, seat, format));
    }

    private InputLog(InputLog whole, List<Integer> seats) {
        format = whole.format;
        capacity = whole.capacity;
        rows = whole.rows;
        commands = whole.commands;
        columns = seats.stream().map(whole::column).toArray(SeatInputRing[]::new);
    }

    private static int capacity(GameInfo game, int extraTicks) {
        return Integer.highestOneBit(HISTORY_SECONDS * game.tickRate() + 2 * extraTicks - 1) << 1;
    }

    /** The memory that a log of so many seats takes. */
    public static long bytes(GameInfo game, int seats) {
        return (long) capacity(game, 0) * seats * SeatInputRing.slotBytes(game.input());
    }

    /** A log that shares the columns of {@code seats} with this one, and numbers them from 0 in that order. */
    public InputLog select(List<Integer> seats) {
        return new InputLog(this, seats);
    }

    /** Selects all seats but these. */
    public InputLog without(List<Integer> seats) {
        IntStream others = IntStream.range(0, seats()).filter(seat -> !seats.contains(seat));
        return select(others.boxed().toList());
    }

    /** Forgets every command, and see {@link SeatInputRing#restart}. */
    public InputLog restart(int tick) {
        commands.clear();
        return restartCells(tick);
    }

    /** The same, but it keeps the commands. */
    public InputLog restartCells(int tick) {
        Arrays.stream(columns).forEach(column -> column.restart(tick));
        return this;
    }

    public int seats() {
        return columns.length;
    }

    public SeatInputRing column(int seat) {
        return columns[seat];
    }

    public CommandLog commands() {
        return commands;
    }

    /** Forgets the commands that are further behind {@code tick} than its cells {@link #reach}. */
    public void forgetCommandsBehind(int tick) {
        commands.forgetBefore(tick - reach());
    }

    public InputCell newCell() {
        return new InputCell(format);
    }

    /** How many ticks either side of the present are sure to stay in the rings: at least four seconds. */
    public int reach() {
        return capacity / 2;
    }

    /** The first row that lacks a cell; {@link Integer#MAX_VALUE} without columns. */
    public int end() {
        int end = Integer.MAX_VALUE;
        for (SeatInputRing column : columns) {
            end = Math.min(end, column.end());
        }
        return end;
    }

    /** The end of the longest column. */
    public int furthest() {
        int end = 0;
        for (SeatInputRing column : columns) {
            end = Math.max(end, column.end());
        }
        return end;
    }

    /** Forgets the cells and the commands from {@code tick} on. */
    public void truncate(int tick) {
        Arrays.stream(columns).forEach(column -> column.truncate(tick));
        commands.truncate(tick);
    }
}
