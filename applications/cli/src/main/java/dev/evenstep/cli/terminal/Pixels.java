package dev.evenstep.cli.terminal;

import java.util.Arrays;

/** A picture of square cells: each two characters wide, or on a small screen half a character high. */
final class Pixels {
    static final int NONE = -1;

    private final int width;
    private final int height;
    private final int[] colours;
    private final int[] outlines;

    Pixels(int width, int height) {
        this.width = width;
        this.height = height;
        colours = new int[width * height];
        outlines = new int[width * height];
        Arrays.fill(colours, NONE);
        Arrays.fill(outlines, NONE);
    }

    /** Colours are from the 256-colour palette, and {@code y} counts down. */
    void fill(int x, int y, int colour) {
        set(x, y, colour, NONE);
    }

    /** Marks a cell with {@code outline} over {@code colour}. */
    void set(int x, int y, int colour, int outline) {
        if (x >= 0 && x < width && y >= 0 && y < height) {
            colours[y * width + x] = colour;
            outlines[y * width + x] = outline;
        }
    }

    void draw(Canvas canvas, int left, int top, boolean large) {
        for (int y = 0; y < height; y += large ? 1 : 2) {
            for (int x = 0; x < width; x++) {
                if (large) {
                    drawLarge(canvas, left + 2 * x, top + y, y * width + x);
                } else {
                    drawSmall(canvas, left + x, top + y / 2, small(x, y), y + 1 < height ? small(x, y + 1) : NONE);
                }
            }
        }
    }

    private void drawLarge(Canvas canvas, int x, int y, int at) {
        int colour = colours[at];
        if (outlines[at] != NONE) {
            canvas.text(
                    x,
                    y,
                    outlines[at] == colour ? "  " : "[]",
                    (colour == NONE ? Palette.PLAIN : Palette.PLAIN.background(colour)).foreground(outlines[at]));
        } else if (colour != NONE) {
            canvas.text(x, y, "██", Palette.PLAIN.foreground(colour).background(colour));
        }
    }

    /** There is no room for an outline, so it becomes grey. */
    private int small(int x, int y) {
        int at = y * width + x;
        return outlines[at] == NONE || outlines[at] == colours[at] ? colours[at] : 239;
    }

    private static void drawSmall(Canvas canvas, int x, int y, int upper, int lower) {
        if (upper != NONE) {
            canvas.text(
                    x,
                    y,
                    "▀",
                    lower == NONE
                            ? Palette.PLAIN.foreground(upper)
                            : Palette.PLAIN.foreground(upper).background(lower));
        } else if (lower != NONE) {
            canvas.text(x, y, "▄", Palette.PLAIN.foreground(lower));
        }
    }

    /** Gives a cell a colour that is only a background, and so blank where there are no colours. */
    void shade(int x, int y, int colour) {
        set(x, y, colour, colour);
    }
}
