package dev.evenstep.gdx.draw;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import java.util.List;

/** The colours of the default skin and of the bundled games. libGDX's colours are mutable, so never change one of these. */
public final class Palette {
    public static final Color BACKGROUND = Color.valueOf("0f1222");
    /** Darker than the background: a board, or a field to type in. */
    public static final Color WELL = Color.valueOf("090b17");

    public static final Color PANEL = Color.valueOf("1a1f38");
    public static final Color RAISED = Color.valueOf("282f52");
    public static final Color LINE = Color.valueOf("3b4470");
    public static final Color DIM = Color.valueOf("939cc4");
    public static final Color TEXT = Color.valueOf("f1f3fc");

    public static final Color CYAN = Color.valueOf("45d6e6");
    public static final Color BLUE = Color.valueOf("5b8cff");
    public static final Color PURPLE = Color.valueOf("b07cff");
    public static final Color PINK = Color.valueOf("ff7ac2");
    public static final Color RED = Color.valueOf("ff5d6c");
    public static final Color ORANGE = Color.valueOf("ff9f45");
    public static final Color YELLOW = Color.valueOf("ffd84d");
    public static final Color GREEN = Color.valueOf("5fdc8b");

    public static final Color ACCENT = CYAN;

    private static final List<Color> SEATS = List.of(CYAN, ORANGE, GREEN, PINK, YELLOW, PURPLE, BLUE, RED);

    private Palette() {}

    public static Color seat(int seat) {
        return SEATS.get(seat % SEATS.size());
    }

    /** A see-through copy. */
    public static Color fade(Color colour, float alpha) {
        return new Color(colour.r, colour.g, colour.b, colour.a * MathUtils.clamp(alpha, 0, 1));
    }

    /** A new colour, {@code share} of the way from one to the other. */
    public static Color mix(Color from, Color to, float share) {
        return from.cpy().lerp(to, share);
    }
}
