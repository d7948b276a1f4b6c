package dev.evenstep.cli.terminal;

import dev.evenstep.session.QrModules;
import java.util.List;

/** A link's QR code in half-blocks. It is black on white whatever the terminal's theme, since not every camera reads the reverse. */
public final class QrPicture {
    private static final int BLACK = 16;
    private static final int WHITE = 231;

    final int columns;
    final int rows;

    private final QrModules modules;

    QrPicture(String link) {
        modules = new QrModules(link);
        columns = modules.size();
        rows = (columns + 1) / 2;
    }

    /** Its rows, with their colour codes, for a terminal that scrolls. */
    public static List<String> lines(String link) {
        var picture = new QrPicture(link);
        // Plain cells at the end of each row put the colours back.
        var canvas = new Canvas(picture.columns + 4, picture.rows);
        picture.draw(canvas, 2, 0);
        return canvas.lines();
    }

    void draw(Canvas canvas, int left, int top) {
        for (int row = 0; row < rows; row++) {
            for (int x = 0; x < columns; x++) {
                int halves = (modules.isDark(x, 2 * row) ? 1 : 0) + (modules.isDark(x, 2 * row + 1) ? 2 : 0);
                canvas.text(
                        left + x,
                        top + row,
                        " ▀▄█".substring(halves, halves + 1),
                        Palette.PLAIN.foreground(BLACK).background(WHITE));
            }
        }
    }
}
