package dev.evenstep.games.blocks;

import dev.evenstep.Effect;
import dev.evenstep.Setup;
import dev.evenstep.games.Cell;
import dev.evenstep.games.Row;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A match whose positions and actions a test arranges. */
final class Table {
    final Setup setup;
    final Blocks game;
    final Board board;
    /** The same as {@link #board} if there is one seat. */
    final Board rival;

    Row last;

    private int tick;

    Table() {
        this("garbage", 2);
    }

    Table(String rule, int seats) {
        setup = Setup.of(Blocks.TYPE.rules(rule).withSeats(seats), 7);
        game = Blocks.TYPE.create(setup);
        board = game.board(0);
        rival = game.board(seats - 1);
    }

    /** Gives a board a freshly spawned piece, and a stack drawn from the top row down with # for a filled cell. */
    static void arrange(Board board, Piece piece, String... picture) {
        board.stack.copyFrom(new Stack());
        for (int y = 0; y < picture.length; y++) {
            for (int x = 0; x < Board.COLUMNS; x++) {
                if (picture[picture.length - 1 - y].charAt(x) == '#') {
                    board.stack.fill(x, y, Tile.GARBAGE);
                }
            }
        }
        board.falling().spawn(piece, board.stack);
        board.gravity.spawned(board.falling());
    }

    /** Sets up a hard drop that clears four lines and leaves one cell. */
    static void arrangeFourLines(Board board) {
        String row = "#####.####";
        arrange(board, Piece.I, "#.........", row, row, row, row);
        board.apply(Action.CW);
    }

    /** One tick, in which seat 0 acts. */
    void play(Action... actions) {
        step(encode(actions), encode());
    }

    void playBoth(Action... actions) {
        step(encode(actions), encode(actions));
    }

    void idle(int ticks) {
        IntStream.range(0, ticks).forEach(i -> play());
    }

    /** Takes seat 0's piece down to the stack without using up a tick. */
    void lower() {
        while (board.ghostDistance() > 0) {
            board.apply(Action.SOFT_DROP);
        }
    }

    void step(byte[]... cells) {
        last = new Row(tick++, cells);
        game.step(last);
    }

    byte[] encode(Action... actions) {
        var cell = new Cell(setup, 0, tick, 0, Action.PER_TICK);
        Arrays.stream(actions).forEach(action -> action.write(cell));
        return cell.bytes();
    }

    /** The values of the latest tick's effects of one kind. */
    List<Long> values(int kind) {
        return last.effects.stream()
                .filter(e -> e.kind() == kind)
                .map(Effect::value)
                .toList();
    }

    Clear clear() {
        return Clear.unpack(values(Blocks.CLEAR).get(0));
    }
}
