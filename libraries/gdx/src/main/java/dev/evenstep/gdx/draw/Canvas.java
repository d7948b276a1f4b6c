package dev.evenstep.gdx.draw;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.utils.Align;

/**
 * Draws shapes and text, in units that do not depend on the screen's resolution. As everywhere in libGDX, y points up, and a box is
 * placed by its lower left corner.
 */
public interface Canvas {
    /** The size of one of the screen's pixels. */
    float pixel();

    /** The nearest edge between pixels. */
    default float snap(float units) {
        return Math.round(units / pixel()) * pixel();
    }

    /** With square corners and hard edges: the cheapest thing to draw. */
    void rect(float x, float y, float width, float height, Color colour);

    /** With round corners. A radius that is too large for the box gives round ends. */
    void box(float x, float y, float width, float height, float radius, Color colour);

    /** The edge of a {@link #box}, drawn inwards. */
    void outline(float x, float y, float width, float height, float radius, float thickness, Color colour);

    /** Placed by its centre. */
    default void circle(float x, float y, float radius, Color colour) {
        box(x - radius, y - radius, 2 * radius, 2 * radius, radius, colour);
    }

    /** The edge of a {@link #circle}, drawn inwards. */
    default void ring(float x, float y, float radius, float thickness, Color colour) {
        outline(x - radius, y - radius, 2 * radius, 2 * radius, radius, thickness, colour);
    }

    /** With round ends. */
    void line(float x1, float y1, float x2, float y2, float thickness, Color colour);

    /** Fills a convex shape, given as the x and y of each corner, anticlockwise. */
    void polygon(Color colour, float... corners);

    /** A triangle round a centre, which points right at 0 degrees and up at 90. */
    default void arrowHead(float x, float y, float radius, float degrees, Color colour) {
        var corners = new float[6];
        for (int i = 0; i < 3; i++) {
            corners[2 * i] = x + radius * MathUtils.cosDeg(degrees + 120 * i);
            corners[2 * i + 1] = y + radius * MathUtils.sinDeg(degrees + 120 * i);
        }
        polygon(colour, corners);
    }

    /**
     * Draws one line, with the middle of its capitals at {@code y}.
     *
     * @param align {@link Align#left}, {@link Align#center} or {@link Align#right}: the part of the text that is at {@code x}
     */
    void text(String text, float x, float y, float size, Color colour, int align);

    float textWidth(String text, float size);

    /** The text, cut short with an ellipsis if it is wider than {@code width}. */
    default String fit(String text, float size, float width) {
        String shown = text;
        for (int end = text.length(); end > 0 && textWidth(shown, size) > width; ) {
            end = text.offsetByCodePoints(end, -1);
            shown = text.substring(0, end) + "…";
        }
        return shown;
    }
}
