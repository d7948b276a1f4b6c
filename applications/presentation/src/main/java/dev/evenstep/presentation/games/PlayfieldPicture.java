package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.GridPoint2;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.games.blocks.Blocks;
import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Clear;
import dev.evenstep.games.blocks.Falling;
import dev.evenstep.games.blocks.Garbage;
import dev.evenstep.games.blocks.Piece;
import dev.evenstep.games.blocks.Tile;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.presentation.games.RecentCues.Cue;
import java.util.List;
import java.util.stream.IntStream;

/** Draws one board's field: the stack, the piece and its ghost, the garbage that is coming, and what was cued on it. */
final class PlayfieldPicture {
    /** In cells: the name, the field, and the rows in which pieces appear. */
    static final float HEIGHT = 25.3f;

    private static final float MIN_NAME_SIZE = 10;
    private static final int SHOWN_ROWS = Board.VISIBLE_ROWS + 3;
    private static final int DANGER_ROW = 15;
    private static final List<Piece> PIECES = List.of(Piece.values());

    final int seat;
    final float cell;
    /** The field, at rest. */
    final Rectangle bounds;

    private final BlocksFrame frame;
    private final Canvas canvas;
    private final RecentCues<GhostPiece> cues;
    private final Board board;
    private final float left;
    private final float bottom;

    /** Placed by the centre of all that it draws. */
    PlayfieldPicture(BlocksFrame frame, int seat, float x, float y, float wantedCell) {
        this.frame = frame;
        this.seat = seat;
        canvas = frame.canvas();
        cues = frame.cues();
        board = frame.game().board(seat);
        cell = canvas.snap(wantedCell - canvas.pixel() / 2);
        bounds = new Rectangle(
                canvas.snap(x - 5 * cell),
                canvas.snap(y - 10.75f * cell),
                Board.COLUMNS * cell,
                Board.VISIBLE_ROWS * cell);
        float shake = cues.shake(Blocks.LANDED, seat, 0.35f) + 2 * cues.shake(Blocks.TOP_OUT, seat, 0.6f);
        left = bounds.x + canvas.snap(0.3f * cell * shake);
        bottom = bounds.y - canvas.snap(0.15f * cell * cues.strength(Blocks.LOCK, seat, 0.2f));
    }

    Vector2 centre() {
        return bounds.getCenter(new Vector2());
    }

    void draw() {
        drawBack();
        drawStack();
        if (board.hasPiece() && board.isAlive()) {
            drawPiece();
        }
        drawGarbage();
        cues.latest(Blocks.LOCK, seat, 0.25f).ifPresent(this::drawLock);
        cues.latest(Blocks.CLEAR, seat, 0.55f).ifPresent(this::drawClear);
        cues.latest(Blocks.LANDED, seat, 0.4f)
                .ifPresent(cue -> flash((int) cue.effect().value(), Palette.RED, cue.strength()));
        cues.latest(Blocks.TOP_OUT, seat, 1).ifPresent(cue -> {
            flash(Board.VISIBLE_ROWS, Palette.RED, 0.7f * cue.strength());
            SharedIcons.sparks(canvas, cue, centre().x, bottom + 16 * cell, 9 * cell, 50, Palette.RED);
        });

        boolean own = frame.matchPlayers().own().contains(seat);
        float size = Math.max(MIN_NAME_SIZE, 0.62f * cell);
        String name = canvas.fit(frame.matchPlayers().names().get(seat), size, 8 * cell);
        SharedIcons.pill(
                canvas,
                name,
                centre().x,
                bounds.y - size / 0.62f,
                size,
                own ? Palette.ACCENT : Palette.RAISED,
                own ? Palette.WELL : Palette.TEXT);
    }

    private void drawBack() {
        boolean high = IntStream.range(0, Board.COLUMNS).anyMatch(x -> board.tile(x, DANGER_ROW) != Tile.EMPTY);
        Color edge = high && board.isAlive() ? Palette.RED : Palette.LINE;
        canvas.rect(left, bottom, bounds.width, bounds.height, Palette.WELL);
        canvas.outline(left - 4, bottom - 4, bounds.width + 7, bounds.height + 7, 6, 2, edge);
        for (int x = 1; x < Board.COLUMNS; x++) {
            canvas.rect(left + x * cell - canvas.pixel(), bottom, canvas.pixel(), bounds.height, Palette.PANEL);
        }
        for (int y = 1; y < Board.VISIBLE_ROWS; y++) {
            canvas.rect(left, bottom + y * cell - canvas.pixel(), bounds.width, canvas.pixel(), Palette.PANEL);
        }
    }

    private void drawStack() {
        for (int y = 0; y < SHOWN_ROWS; y++) {
            for (int x = 0; x < Board.COLUMNS; x++) {
                Tile tile = board.tile(x, y);
                if (tile != Tile.EMPTY) {
                    Color colour = board.isAlive() ? CellSprites.colour(tile) : Palette.LINE;
                    CellSprites.cell(canvas, left + x * cell, bottom + y * cell, cell, colour);
                }
            }
        }
    }

    private void drawPiece() {
        Falling falling = board.falling();
        Color colour = CellSprites.colour(falling.piece().tile());
        float side = cell - canvas.pixel();
        for (GridPoint2 ghost : GhostPiece.of(frame.game(), seat).cells()) {
            float x = left + ghost.x * cell;
            float y = bottom + ghost.y * cell;
            canvas.box(x, y, side, side, cell / 8, Palette.fade(colour, 0.14f));
            canvas.outline(x, y, side, side, cell / 8, cell / 14, Palette.fade(colour, 0.7f));
        }
        for (int i = 0; i < Piece.CELLS; i++) {
            CellSprites.cell(canvas, left + falling.x(i) * cell, bottom + falling.y(i) * cell, cell, colour);
        }
    }

    /** Pending rows are red, and those in flight yellow. */
    private void drawGarbage() {
        Garbage garbage = board.garbage();
        int rows = Math.min(Board.VISIBLE_ROWS, garbage.pending() + garbage.inFlight());
        for (int y = 0; y < rows; y++) {
            Color colour = y < garbage.pending() ? Palette.RED : Palette.YELLOW;
            canvas.box(bounds.x - 6 - 0.36f * cell, bounds.y + y * cell, 0.36f * cell, cell - 2, 2, colour);
        }
        cues.latest(Blocks.CANCELLED, seat, 0.5f)
                .ifPresent(cue -> SharedIcons.sparks(
                        canvas, cue, bounds.x - cell / 2, bounds.y + (rows + 1) * cell, 2 * cell, 14, Palette.GREEN));
    }

    private void drawLock(Cue<GhostPiece> cue) {
        Tile locked = PIECES.get((int) cue.effect().value()).tile();
        for (GridPoint2 at : cue.place().cells()) {
            if (at.y < SHOWN_ROWS && board.tile(at.x, at.y) == locked) {
                canvas.rect(
                        left + at.x * cell,
                        bottom + at.y * cell,
                        cell,
                        cell,
                        Palette.fade(Palette.TEXT, 0.7f * cue.strength()));
            }
        }
    }

    private void drawClear(Cue<GhostPiece> cue) {
        Clear clear = Clear.unpack(cue.effect().value());
        for (int row : cue.place().rows(clear.lines())) {
            float y = bottom + (row + 0.5f) * cell;
            float height = cell * cue.strength();
            canvas.rect(left, y - height / 2, bounds.width, height, Palette.fade(Palette.TEXT, cue.strength()));
            for (int x = 1; x < Board.COLUMNS; x += 2) {
                SharedIcons.sparks(
                        canvas, cue, left + x * cell, y, 2.2f * cell, 3 + (x + row) % 4, CellSprites.colour(clear));
            }
        }
    }

    private void flash(int rows, Color colour, float strength) {
        canvas.rect(left, bottom, bounds.width, rows * cell, Palette.fade(colour, strength));
    }
}
