package dev.evenstep.desktop.games;

import com.badlogic.gdx.math.Rectangle;
import dev.evenstep.games.blocks.Board;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Lays a royale's small boards out on both sides of the large one, as large as they fit. */
final class Wings {
    // A slot in cells, with its margins.
    private static final float SLOT_WIDTH = 11.5f;
    private static final float SLOT_HEIGHT = 23;
    private static final float LARGEST_CELL = 14;

    private Wings() {}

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
        for (int slot = 0; slot < count; slot++) {
            int wing = slot / perWing;
            int row = slot % perWing / columns;
            int inRow = Math.min(columns, Math.min(perWing, count - wing * perWing) - row * columns);
            float column = slot % perWing % columns + (columns - inRow + 1) / 2f;
            float x = area.x + wing * (width + gap) + column * width / columns - 5 * cell;
            float y = area.y + area.height * (1 - (row + 0.5f) / rows) - 10 * cell;
            fields.add(new Rectangle(
                    Math.round(x / pixel) * pixel,
                    Math.round(y / pixel) * pixel,
                    Board.COLUMNS * cell,
                    Board.VISIBLE_ROWS * cell));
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
