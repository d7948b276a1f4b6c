package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.games.bomber.PowerUp;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;

/** How bomber's figures and things look. Each is placed by its centre, and fits a tile of the given size. */
final class BomberSprites {
    private static final Color SHADOW = Palette.fade(Palette.WELL, 0.45f);
    private static final Color WOOD = Palette.mix(Palette.ORANGE, Palette.PANEL, 0.36f);
    private static final Color GRAIN = Palette.mix(Palette.ORANGE, Palette.PANEL, 0.62f);
    private static final Color STONE = Palette.mix(Palette.LINE, Palette.DIM, 0.22f);

    private BomberSprites() {}

    static void wall(Canvas canvas, float x, float y, float size) {
        float side = size - canvas.pixel();
        float edge = canvas.snap(size / 7);
        canvas.rect(x - size / 2, y - size / 2, side, side, Palette.LINE);
        canvas.rect(x - size / 2, y - size / 2 + edge, side, side - edge, STONE);
        canvas.rect(
                x - size / 2,
                y - size / 2 + side - canvas.pixel(),
                side,
                canvas.pixel(),
                Palette.fade(Palette.DIM, 0.5f));
    }

    static void crate(Canvas canvas, float x, float y, float size) {
        float half = 0.45f * size;
        canvas.box(x - half, y - half, 2 * half, 2 * half, size / 9, GRAIN);
        canvas.box(x - half, y - 0.32f * size, 2 * half, 0.77f * size, size / 9, WOOD);
        for (float plank : new float[] {-0.08f, 0.18f}) {
            canvas.rect(
                    x - 0.33f * size,
                    canvas.snap(y + plank * size),
                    0.66f * size,
                    Math.max(canvas.pixel(), canvas.snap(size / 24)),
                    GRAIN);
        }
    }

    /** It reddens and throbs faster as {@code burnt} goes from 0 to 1. */
    static void bomb(Canvas canvas, float x, float y, float size, float burnt) {
        float radius = size * (0.35f + 0.03f * MathUtils.sin(45 * burnt * burnt));
        canvas.line(x, y, x + 0.26f * size, y + 0.36f * size, size / 12, Palette.DIM);
        canvas.circle(x, y, radius, Palette.mix(Palette.DIM, Palette.RED, 2 * burnt));
        canvas.circle(x, y, radius * 0.86f, Palette.mix(Palette.WELL, Palette.RED, burnt * burnt * burnt));
        canvas.circle(x - radius / 3, y + radius / 3, radius / 5, Palette.fade(Palette.TEXT, 0.7f));
        SharedIcons.diamond(
                canvas,
                x + 0.28f * size,
                y + 0.39f * size,
                size * (0.12f + 0.03f * MathUtils.sin(120 * burnt)),
                Palette.YELLOW);
    }

    static Color colour(PowerUp kind) {
        return kind == PowerUp.RANGE ? Palette.PINK : kind == PowerUp.BOMB ? Palette.BLUE : Palette.GREEN;
    }

    static void powerUp(Canvas canvas, float x, float y, float size, PowerUp kind) {
        float unit = size / 10;
        Color colour = colour(kind);
        canvas.box(
                x - 3.8f * unit,
                y - 3.8f * unit,
                7.6f * unit,
                7.6f * unit,
                2 * unit,
                Palette.mix(Palette.WELL, colour, 0.2f));
        canvas.outline(x - 3.8f * unit, y - 3.8f * unit, 7.6f * unit, 7.6f * unit, 2 * unit, unit / 2, colour);
        switch (kind) {
            case RANGE -> {
                canvas.circle(x, y - 0.7f * unit, 1.7f * unit, colour);
                canvas.polygon(
                        colour,
                        x - 1.5f * unit,
                        y + 0.1f * unit,
                        x + 1.5f * unit,
                        y + 0.1f * unit,
                        x + 0.3f * unit,
                        y + 2.7f * unit);
                canvas.circle(x, y - unit, 0.8f * unit, Palette.TEXT);
            }
            case BOMB -> {
                canvas.line(x, y, x + 1.7f * unit, y + 1.9f * unit, 0.7f * unit, Palette.TEXT);
                canvas.circle(x - 0.2f * unit, y - 0.4f * unit, 1.9f * unit, colour);
            }
            case SPEED -> {
                for (float tip : new float[] {x, x + 2 * unit}) {
                    canvas.line(tip - 1.6f * unit, y + 1.7f * unit, tip, y, 0.8f * unit, colour);
                    canvas.line(tip - 1.6f * unit, y - 1.7f * unit, tip, y, 0.8f * unit, colour);
                }
            }
            case NONE -> {}
        }
    }

    /** It looks along its heading, and its feet follow {@code stride}, from -1 to 1. */
    static void figure(Canvas canvas, Vector2 at, float size, Color colour, Vector2 heading, float stride) {
        float unit = size / 10;
        canvas.box(at.x - 3.6f * unit, at.y - 4.8f * unit, 7.2f * unit, 2.4f * unit, size, SHADOW);
        float faceX = at.x + heading.x * unit;
        float faceY = at.y + (0.9f + heading.y) * unit;
        for (int side : new int[] {-1, 1}) {
            canvas.circle(
                    at.x + side * 1.8f * unit,
                    at.y + (0.6f * side * stride - 3.1f) * unit,
                    1.3f * unit,
                    Palette.mix(colour, Palette.WELL, 0.35f));
        }
        canvas.circle(at.x, at.y + 0.5f * unit, 3.8f * unit, colour);
        canvas.box(faceX - 2.5f * unit, faceY - 1.4f * unit, 5 * unit, 2.8f * unit, size, Palette.WELL);
        canvas.circle(faceX - 1.1f * unit, faceY, 0.65f * unit, Palette.TEXT);
        canvas.circle(faceX + 1.1f * unit, faceY, 0.65f * unit, Palette.TEXT);
    }
}
