package dev.evenstep.presentation.games;

import com.badlogic.gdx.math.Rectangle;
import dev.evenstep.games.blocks.Board;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Lays a royale's small boards out on both sides of the large one, as large as they fit. */
final class RivalBoardSlots {
    // A slot in cells, with its margins.
    private static final float SLOT_WIDTH = 11.5f;
    private static final float SLOT_HEIGHT = 23;
    private static final float LARGEST_CELL = 14;

    private RivalBoardSlots() {}

    /** The field of each board. A cell is a whole number of pixels, so that all cells look alike. */
    static List<Rectangle> layOut(Rectangle area, float gap, int count, float pixel) {
        float width = (area.width - gap) / 2;
        int perWing = Math.max(1, (count + 1) / 2);
        int columns = IntStream.rangeClosed(1, perWing)
                .boxed()
                .max(Comparator.comparing(tried -> cell(width, area.height, perWing, tried)))
                .orElseThrow();
        int rows = rows(perWing, columns);
        float cell = pixel * Math.max(1, (int) (cell(width, area.height, perWing, columns) / pixel));
        List<Rectangle> fields = new ArrayList<>();
        for (int wing = 0; wing < 2; wing++) {
            int boards = wing == 0 ? count - count / 2 : count / 2;
            for (int row = 0; row < rows; row++) {
                // The rows share the boards out evenly, so that none is left with one or two.
                int inRow = boards * (row + 1) / rows - boards * row / rows;
                float apart = width / Math.max(inRow, Math.round((float) boards / rows));
                float y = area.y + area.height * (1 - (row + 0.5f) / rows) - 10 * cell;
                for (int column = 0; column < inRow; column++) {
                    float x =
                            area.x + wing * (width + gap) + width / 2 + (column - (inRow - 1) / 2f) * apart - 5 * cell;
                    fields.add(new Rectangle(
                            Math.round(x / pixel) * pixel,
                            Math.round(y / pixel) * pixel,
                            Board.COLUMNS * cell,
                            Board.VISIBLE_ROWS * cell));
                }
            }
        }
        return fields;
    }

    private static int rows(int boards, int columns) {
        return (boards + columns - 1) / columns;
    }

    private static float cell(float width, float height, int boards, int columns) {
        return Math.min(
                LARGEST_CELL, Math.min(width / columns / SLOT_WIDTH, height / rows(boards, columns) / SLOT_HEIGHT));
    }
}
