package dev.evenstep.cli.terminal;

import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Falling;
import dev.evenstep.games.blocks.Garbage;
import dev.evenstep.games.blocks.Piece;
import dev.evenstep.games.blocks.Tile;
import dev.evenstep.session.Wording;
import java.util.List;
import java.util.stream.IntStream;
import org.jline.utils.AttributedStyle;

/** Draws one board of blocks, with its hold, its previews, its pending garbage and its figures. */
final class BoardPicture {
    static final int LARGE_COLUMNS = 40;
    static final int SMALL_COLUMNS = 22;
    static final int SMALL_ROWS = 13;

    /** The field, and above it the rows in which pieces appear. */
    static final int ROWS = Board.VISIBLE_ROWS + 3;

    private static final int TICK_RATE = Blocks.TYPE.info().tickRate();
    private static final int GREY = 245;
    private static final int DEAD = 240;
    private static final int PENDING = 196;
    private static final int IN_FLIGHT = 220;

    private final Canvas canvas;
    private final Blocks game;
    private final Board board;
    private final int left;
    private final int top;
    private final boolean large;
    private final int side;

    BoardPicture(Canvas canvas, Blocks game, int seat, int left, int top, boolean large) {
        this.canvas = canvas;
        this.game = game;
        board = game.board(seat);
        this.left = left;
        this.top = top;
        this.large = large;
        side = large ? 9 : 5;
    }

    /** {@code callout} is a few words about the latest clear. */
    void draw(String name, boolean own, List<String> callout) {
        field().draw(canvas, left + side + 1, top, large);
        garbageBar();
        int right = left + side + 1 + (large ? 2 : 1) * Board.COLUMNS + 1;
        int y = top + row(3) + (large ? 0 : 1);
        canvas.text(left, y, "HOLD", Palette.DIM);
        Piece held = board.held();
        if (held != null) {
            piece(held, board.canHold() ? colour(held.tile()) : DEAD).draw(canvas, left, y + 1, large);
        }
        canvas.text(right, y, board.next(0) == null ? "" : "NEXT", Palette.DIM);
        for (int i = 0; i < Board.PREVIEWS; i++) {
            Piece next = board.next(i);
            if (next != null) {
                piece(next, colour(next.tile())).draw(canvas, right, y + 1 + i * (large ? 3 : 2), large);
            }
        }
        canvas.text(
                left,
                large ? top : top + row(ROWS + 1),
                Canvas.fit(name, large ? 14 : SMALL_COLUMNS - 6),
                own ? Palette.OWN : Palette.TITLE);
        String time = Wording.clock(game.ticks(), TICK_RATE);
        if (large) {
            for (int i = 0; i < callout.size(); i++) {
                canvas.text(left, top + 8 + i, callout.get(i), Palette.WARNING.bold());
            }
            goal(14);
            figure(left, 17, "LEVEL", board.level(), Palette.PLAIN);
            figure(left, 20, "SCORE", board.score(), Palette.PLAIN);
            figure(right, 20, "TIME", time, Palette.PLAIN);
        } else {
            goal(9);
            canvas.text(right, top + row(ROWS + 1), time, Palette.PLAIN);
        }
        if (game.isSwitchWarningOn()) {
            String warning =
                    large ? "   SWITCH IN " + secondsToSwitch() + "!   " : " SWITCH " + secondsToSwitch() + " ";
            canvas.text(
                    left + side + (large ? 2 : 1),
                    top + row(4),
                    warning,
                    Palette.WARNING.bold().inverse());
        }
    }

    private int row(int cells) {
        return large ? cells : cells / 2;
    }

    private int secondsToSwitch() {
        return (game.ticksUntilSwitch() + TICK_RATE - 1) / TICK_RATE;
    }

    /** The figure that matters most under the match's rule. */
    private void goal(int y) {
        switch (game.rule()) {
            case RACE -> figure(left, y, "TO GO", board.linesLeft(), Palette.OWN);
            case DIG -> figure(left, y, "BURIED", board.buriedRowsLeft(), Palette.OWN);
            case SWITCH -> figure(left, y, "SWITCH", secondsToSwitch() + " s", Palette.OWN);
            case MARATHON ->
                figure(left, y, large ? "LINES" : "SCORE", large ? board.lines() : board.score(), Palette.PLAIN);
            case GARBAGE, ROYALE -> figure(left, y, "LINES", board.lines(), Palette.PLAIN);
        }
    }

    private void figure(int x, int y, String label, Object value, AttributedStyle style) {
        canvas.text(x, top + y, label, Palette.DIM);
        canvas.text(x, top + y + 1, value.toString(), style);
    }

    private Pixels field() {
        var pixels = new Pixels(Board.COLUMNS, ROWS);
        for (int y = 0; y < ROWS; y++) {
            for (int x = 0; x < Board.COLUMNS; x++) {
                Tile tile = board.tile(x, y);
                if (tile != Tile.EMPTY) {
                    pixels.fill(x, ROWS - 1 - y, board.isAlive() ? colour(tile) : DEAD);
                } else if (y < Board.VISIBLE_ROWS) {
                    pixels.shade(x, ROWS - 1 - y, background(x, y));
                }
            }
        }
        if (!board.hasPiece()) {
            return pixels;
        }
        Falling falling = board.falling();
        int colour = colour(falling.piece().tile());
        for (int cell = 0; cell < Piece.CELLS; cell++) {
            int y = falling.y(cell) - board.ghostDistance();
            pixels.set(falling.x(cell), ROWS - 1 - y, background(falling.x(cell), y), colour);
        }
        for (int cell = 0; cell < Piece.CELLS; cell++) {
            pixels.fill(falling.x(cell), ROWS - 1 - falling.y(cell), colour);
        }
        return pixels;
    }

    /** Stripes help the eye to follow a column down. */
    private static int background(int x, int y) {
        return y >= Board.VISIBLE_ROWS ? Pixels.NONE : 234 + x % 2;
    }

    private void garbageBar() {
        Garbage garbage = board.garbage();
        int rows = Math.min(Board.VISIBLE_ROWS, garbage.pending() + garbage.inFlight());
        var bar = new Pixels(1, ROWS);
        for (int y = 0; y < rows; y++) {
            int colour = y < garbage.pending() ? PENDING : IN_FLIGHT;
            bar.fill(0, ROWS - 1 - y, colour);
            if (large) {
                canvas.text(left + side, top + ROWS - 1 - y, "▐", Palette.PLAIN.foreground(colour));
            }
        }
        if (!large) {
            bar.draw(canvas, left + side, top, false);
        }
    }

    private static Pixels piece(Piece piece, int colour) {
        int minX = IntStream.range(0, Piece.CELLS).map(piece::x).min().orElseThrow();
        int maxY = IntStream.range(0, Piece.CELLS).map(piece::y).max().orElseThrow();
        var pixels = new Pixels(4, 2);
        for (int cell = 0; cell < Piece.CELLS; cell++) {
            pixels.fill(piece.x(cell) - minX, maxY - piece.y(cell), colour);
        }
        return pixels;
    }

    private static int colour(Tile tile) {
        return switch (tile) {
            case I -> 44;
            case O -> 220;
            case T -> 135;
            case L -> 208;
            case J -> 33;
            case S -> 40;
            case Z -> 197;
            case GARBAGE, EMPTY -> GREY;
        };
    }
}
