package dev.evenstep.cli.terminal;

import dev.evenstep.Text;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jline.utils.AttributedStyle;
import org.jline.utils.WCWidth;

/** A grid of styled characters. What falls outside is cut off, and no text can move the cursor or spill from its cell. */
final class Canvas {
    /** Stands in the second cell of a wide character. */
    private static final String CONTINUED = "";

    /** Enough for any script, and for a flag that is spelled with tags. */
    private static final int MAX_CELL_LENGTH = 16;

    private static final Map<AttributedStyle, String> CODES = new HashMap<>();

    final int width;
    final int height;

    /** For each cell, its character and any marks and joiners after it, which take no cell of their own. */
    private final String[] characters;

    private final AttributedStyle[] styles;

    Canvas(int width, int height) {
        this.width = width;
        this.height = height;
        characters = new String[width * height];
        styles = new AttributedStyle[width * height];
        Arrays.fill(characters, " ");
        Arrays.fill(styles, Palette.PLAIN);
    }

    static int widthOf(String text) {
        return text.codePoints().map(c -> Math.max(0, WCWidth.wcwidth(c))).sum();
    }

    /** {@code text}, cut to {@code columns} if it is wider. */
    static String fit(String text, int columns) {
        var kept = new StringBuilder();
        int used = 0;
        for (String character : Text.characters(text)) {
            used += widthOf(character);
            kept.append(used < columns ? character : "");
        }
        return used <= columns ? text : kept + "…";
    }

    /** Breaks {@code text} into lines of at most {@code columns}, at spaces where it can. */
    static List<String> wrap(String text, int columns) {
        var lines = new ArrayList<String>();
        int start = 0;
        int used = 0;
        int at = 0;
        for (String character : Text.characters(text)) {
            int cells = widthOf(character);
            if (used + cells > columns && at > start) {
                int space = text.lastIndexOf(' ', at);
                lines.add(text.substring(start, space > start ? space : at));
                start = space > start ? space + 1 : at;
                used = start > at ? -cells : widthOf(text.substring(start, at));
            }
            used += cells;
            at += character.length();
        }
        lines.add(text.substring(start));
        return lines;
    }

    /** Returns the column after the text. */
    int text(int x, int y, String text, AttributedStyle style) {
        int latest = -1;
        for (int c : text.codePoints().toArray()) {
            int cells = WCWidth.wcwidth(c);
            if (cells > 0) {
                latest = x >= 0 && x + cells <= width && y >= 0 && y < height ? y * width + x : -1;
                for (int i = 0; latest >= 0 && i < cells; i++) {
                    put(latest + i, i == 0 ? Character.toString(c) : CONTINUED, style);
                }
                x += cells;
            } else if (latest >= 0 && isSafeMark(characters[latest], c)) {
                characters[latest] += Character.toString(c);
            }
        }
        return x;
    }

    /** Wraps the text before the last column, and returns the row after it. */
    int paragraph(int x, int top, String text, AttributedStyle style) {
        int y = top;
        for (String line : wrap(text, Math.max(2, width - x - 1))) {
            text(x, y++, line, style);
        }
        return y;
    }

    private static boolean isSafeMark(String base, int c) {
        String marked = base + Character.toString(c);
        return marked.length() <= MAX_CELL_LENGTH
                && Text.clean(marked, MAX_CELL_LENGTH).equals(marked);
    }

    private void put(int at, String c, AttributedStyle style) {
        if (characters[at].equals(CONTINUED) && !c.equals(CONTINUED)) {
            characters[at - 1] = " ";
        }
        if (at + 1 < characters.length && characters[at + 1].equals(CONTINUED)) {
            characters[at + 1] = " ";
        }
        characters[at] = c;
        styles[at] = style;
    }

    /** Covers a part of this canvas with all of {@code other}. */
    void paste(int left, int top, Canvas other) {
        for (int at = 0; at < other.characters.length; at++) {
            text(left + at % other.width, top + at / other.width, other.characters[at], other.styles[at]);
        }
    }

    void centred(int y, String text, AttributedStyle style) {
        text(Math.max(0, (width - widthOf(text)) / 2), y, text, style);
    }

    /** Draws a message over the middle of whatever is there; the first line is its title. */
    void box(List<String> paragraphs) {
        List<String> lines = paragraphs.stream()
                .flatMap(text -> wrap(text, Math.min(64, width - 6)).stream())
                .toList();
        int inner = lines.stream().mapToInt(Canvas::widthOf).max().orElse(0) + 4;
        int top = (height - lines.size()) / 2 - 1;
        centred(top, "╭" + "─".repeat(inner) + "╮", Palette.PLAIN);
        for (int i = 0; i < lines.size(); i++) {
            centred(top + 1 + i, "│" + " ".repeat(inner) + "│", Palette.PLAIN);
            centred(top + 1 + i, lines.get(i), i == 0 ? Palette.TITLE : Palette.PLAIN);
        }
        centred(top + 1 + lines.size(), "╰" + "─".repeat(inner) + "╯", Palette.PLAIN);
    }

    /** The rows, with their colour codes. The very last cell is left out, since it makes some terminals scroll. */
    List<String> lines() {
        var lines = new ArrayList<String>();
        for (int y = 0; y < height; y++) {
            var line = new StringBuilder();
            AttributedStyle current = null;
            for (int at = y * width; at < Math.min((y + 1) * width, characters.length - 1); at++) {
                if (!styles[at].equals(current)) {
                    current = styles[at];
                    line.append(CODES.computeIfAbsent(current, Canvas::code));
                }
                line.append(characters[at]);
            }
            lines.add(line.toString());
        }
        return lines;
    }

    private static String code(AttributedStyle style) {
        return style.equals(Palette.PLAIN) ? "\u001b[0m" : "\u001b[0;" + style.toAnsi() + "m";
    }

    /** Draws a link or an invite at column {@code x}, or if it does not fit there, in pieces that fill their rows, so that it can still be copied whole. Returns the row after it. */
    int copyableText(int x, int y, String text, AttributedStyle style) {
        int row = y;
        for (int from = 0; from < text.length(); from += width) {
            text(x + text.length() <= width ? x : 0, row++, text.substring(from), style);
        }
        return row;
    }
}
