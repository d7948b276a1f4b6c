package dev.evenstep.desktop;

import com.badlogic.gdx.graphics.Color;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.draw.Palette;

/** Faint pieces and balls that drift up behind the menus. */
final class Backdrop {
    private static final int SHAPES = 14;
    /** Each bit is a cell of a grid that is four wide. */
    private static final int[] PIECES = {0x0F, 0x33, 0x27, 0x36, 0x17};

    private static final float MARGIN = 120;

    private double time;

    void draw(GdxCanvas canvas, float seconds) {
        time += seconds;
        for (int i = 0; i < SHAPES; i++) {
            float cell = 20 + i * 7 % 22;
            // Steps of the golden ratio spread things evenly without looking regular.
            float x = (i * 0.618f % 1) * canvas.width() + 14 * (float) Math.sin(time / 3 + i) - cell;
            float y = (float) ((i * 263 + time * cell / 3) % (canvas.height() + 2 * MARGIN)) - MARGIN;
            Color colour = Palette.mix(Palette.BACKGROUND, Palette.seat(i), 0.05f);
            if (i % 4 == 3) {
                canvas.ring(x, y, cell, cell / 3, colour);
                continue;
            }
            for (int bit = 0; bit < 8; bit++) {
                if ((PIECES[i % PIECES.length] >> bit & 1) == 1) {
                    canvas.box(x + (bit & 3) * cell, y + (bit >> 2) * cell, cell - 3, cell - 3, cell / 6, colour);
                }
            }
        }
    }
}
