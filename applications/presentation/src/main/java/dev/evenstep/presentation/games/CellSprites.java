package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import dev.evenstep.games.blocks.Clear;
import dev.evenstep.games.blocks.Piece;
import dev.evenstep.games.blocks.Spin;
import dev.evenstep.games.blocks.Tile;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import java.util.stream.IntStream;

/** How the cells and pieces of blocks look. */
final class CellSprites {
    static final Color GARBAGE = Palette.mix(Palette.LINE, Palette.DIM, 0.4f);

    private static final Color SHINE = Palette.fade(Palette.TEXT, 0.3f);
    private static final Color SHADE = Palette.fade(Palette.WELL, 0.22f);

    private CellSprites() {}

    static Color colour(Tile tile) {
        return switch (tile) {
            case I -> Palette.CYAN;
            case O -> Palette.YELLOW;
            case T -> Palette.PURPLE;
            case L -> Palette.ORANGE;
            case J -> Palette.BLUE;
            case S -> Palette.GREEN;
            case Z -> Palette.RED;
            case GARBAGE, EMPTY -> GARBAGE;
        };
    }

    static Color colour(Clear clear) {
        if (clear.spin() != Spin.NONE) {
            return Palette.PURPLE;
        }
        return clear.allClear() ? Palette.YELLOW : clear.lines() == 4 ? Palette.CYAN : Palette.GREEN;
    }

    static void cell(Canvas canvas, float x, float y, float size, Color colour) {
        float side = size - canvas.pixel();
        float edge = canvas.snap(size / 8);
        canvas.box(x, y, side, side, edge, colour);
        canvas.rect(x + edge, y + side - 2 * edge, side - 2 * edge, edge, SHINE);
        canvas.rect(x, y, side, edge, SHADE);
    }

    /** A piece as it spawns, placed by its centre. */
    static void piece(Canvas canvas, Piece piece, float x, float y, float size, Color colour) {
        var columns = IntStream.range(0, Piece.CELLS).map(piece::x).summaryStatistics();
        var rows = IntStream.range(0, Piece.CELLS).map(piece::y).summaryStatistics();
        float left = canvas.snap(x - size * (columns.getMin() + columns.getMax() + 1) / 2);
        float bottom = canvas.snap(y - size * (rows.getMin() + rows.getMax() + 1) / 2);
        for (int cell = 0; cell < Piece.CELLS; cell++) {
            cell(canvas, left + size * piece.x(cell), bottom + size * piece.y(cell), size, colour);
        }
    }
}
