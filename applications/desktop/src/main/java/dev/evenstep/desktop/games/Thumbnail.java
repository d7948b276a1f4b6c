package dev.evenstep.desktop.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.desktop.draw.Canvas;
import dev.evenstep.desktop.draw.Palette;
import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Contender;

/** Draws a rival in the royale, small. Shapes and text are apart, so that a hundred of each make one batch. */
record Thumbnail(BlocksFrame frame, int seat, Rectangle field) {
    private static final int DANGER_ROWS = 16;
    private static final float NAMED_FROM_WIDTH = 60;
    private static final Color STACK = Palette.mix(Palette.BLUE, Palette.PANEL, 0.25f);
    private static final Color OUT = Palette.mix(Palette.BACKGROUND, Palette.PANEL, 0.5f);

    Contender contender() {
        return frame.game().royale().contender(seat);
    }

    Vector2 centre() {
        return field.getCenter(new Vector2());
    }

    void drawShapes() {
        Canvas canvas = frame.canvas();
        Contender contender = contender();
        if (!contender.isPlaying() && contender.place() > 1) {
            canvas.rect(field.x, field.y, field.width, field.height, OUT);
            return;
        }
        float cell = field.width / Board.COLUMNS;
        float edge = canvas.pixel();
        canvas.rect(field.x - edge, field.y - edge, field.width + 2 * edge, field.height + 2 * edge, Palette.RAISED);
        canvas.rect(field.x, field.y, field.width, field.height, Palette.WELL);
        Color stack = contender.danger() >= DANGER_ROWS ? Palette.PINK : STACK;
        for (int y = 0; y < Board.VISIBLE_ROWS; y++) {
            drawRow(y, cell, y < contender.garbageRows() ? CellSprites.GARBAGE : stack);
        }
        canvas.rect(field.x - 2, field.y, 2, cell * Math.min(Board.VISIBLE_ROWS, contender.incoming()), Palette.RED);
        for (int i = 0; i < contender.badges(); i++) {
            SharedIcons.diamond(
                    canvas,
                    field.x + (1.7f + 2.2f * i) * cell,
                    field.y + field.height - 1.7f * cell,
                    cell,
                    Palette.YELLOW);
        }
    }

    /** Each run of filled cells is one rectangle. */
    private void drawRow(int y, float cell, Color colour) {
        Contender contender = contender();
        int from = 0;
        for (int x = 0; x <= Board.COLUMNS; x++) {
            if (x == Board.COLUMNS || !contender.isFilled(x, y)) {
                if (x > from) {
                    frame.canvas().rect(field.x + from * cell, field.y + y * cell, (x - from) * cell, cell, colour);
                }
                from = x + 1;
            }
        }
    }

    void drawText() {
        Canvas canvas = frame.canvas();
        Contender contender = contender();
        if (!contender.isPlaying()) {
            Color colour = frame.matchPlayers().own().contains(contender.knockedOutBy())
                    ? Palette.GREEN
                    : contender.place() == 1 ? Palette.YELLOW : CellSprites.GARBAGE;
            canvas.text(
                    Integer.toString(contender.place()),
                    centre().x,
                    centre().y,
                    0.36f * field.width,
                    colour,
                    Align.center);
        }
        if (field.width >= NAMED_FROM_WIDTH) {
            canvas.text(
                    canvas.fit(frame.matchPlayers().names().get(seat), 12, field.width),
                    centre().x,
                    field.y - 11,
                    12,
                    Palette.DIM,
                    Align.center);
        }
    }

    void outline(Color colour) {
        frame.canvas().outline(field.x - 3, field.y - 3, field.width + 6, field.height + 6, 4, 2, colour);
    }
}
