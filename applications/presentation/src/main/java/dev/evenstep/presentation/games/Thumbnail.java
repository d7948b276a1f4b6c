package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Contender;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import java.util.Collection;
import java.util.List;

/** Draws a rival in the royale, small. A hundred of them are drawn a layer at a time, since a change of colour or texture costs more than a shape. */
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

    static void drawAll(Collection<Thumbnail> all) {
        List<Thumbnail> boards = all.stream().filter(one -> !one.isOut()).toList();
        all.stream().filter(Thumbnail::isOut).forEach(one -> one.fill(0, OUT));
        boards.forEach(one -> one.fill(one.frame.canvas().pixel(), Palette.RAISED));
        boards.forEach(one -> one.fill(0, Palette.WELL));
        boards.forEach(Thumbnail::drawStack);
        all.forEach(Thumbnail::drawText);
    }

    private boolean isOut() {
        return !contender().isPlaying() && contender().place() > 1;
    }

    private void fill(float margin, Color colour) {
        frame.canvas()
                .rect(field.x - margin, field.y - margin, field.width + 2 * margin, field.height + 2 * margin, colour);
    }

    private void drawStack() {
        Canvas canvas = frame.canvas();
        Contender contender = contender();
        float cell = field.width / Board.COLUMNS;
        Color stack = contender.danger() >= DANGER_ROWS ? Palette.PINK : STACK;
        for (int y = 0; y < Math.min(contender.height(), Board.VISIBLE_ROWS); y++) {
            drawRow(contender, y, cell, y < contender.garbageRows() ? CellSprites.GARBAGE : stack);
        }
        if (contender.incoming() > 0) {
            canvas.rect(
                    field.x - 2, field.y, 2, cell * Math.min(Board.VISIBLE_ROWS, contender.incoming()), Palette.RED);
        }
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
    private void drawRow(Contender contender, int y, float cell, Color colour) {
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

    private void drawText() {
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
