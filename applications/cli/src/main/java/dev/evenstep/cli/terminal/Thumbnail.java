package dev.evenstep.cli.terminal;

import dev.evenstep.games.blocks.Board;
import dev.evenstep.games.blocks.Contender;
import dev.evenstep.presentation.text.RoyaleWording;
import dev.evenstep.session.Wording;
import org.jline.utils.AttributedStyle;

/** The sizes in which a rival of the royale is drawn, the largest first: the outline of its stack, over a label. */
enum Thumbnail {
    /** Two cells to a character, in half blocks. */
    MEDIUM(1, 2),
    /** Eight cells to a character, in Braille dots. */
    TINY(2, 4);

    static final AttributedStyle TARGET = Palette.PLAIN.foreground(16).background(220);
    static final AttributedStyle ATTACKER = Palette.PLAIN.foreground(231).background(160);

    private static final int DANGER_ROWS = 15;
    private static final int[][] DOTS = {{0x40, 0x04, 0x02, 0x01}, {0x80, 0x20, 0x10, 0x08}};

    /** What a rival is to the player at the screen. */
    enum Mark {
        NONE(235),
        TARGET(58),
        ATTACKER(52),
        BOTH(58);

        final int background;

        Mark(int background) {
            this.background = background;
        }
    }

    /** With the gap to the next. */
    final int columns;

    final int rows;

    Thumbnail(int cellsAcross, int cellsDown) {
        columns = Board.COLUMNS / cellsAcross + 1;
        rows = Board.VISIBLE_ROWS / cellsDown + 1;
    }

    void draw(Canvas canvas, int left, int top, Contender rival, String name, Mark mark) {
        if (this == MEDIUM) {
            drawBlocks(canvas, left, top, rival, mark);
        } else {
            drawDots(canvas, left, top, rival, mark);
        }
        if (!rival.isPlaying()) {
            String place = Wording.ordinal(rival.place());
            canvas.text(
                    left + (columns - 1 - place.length()) / 2,
                    top + (rows - 2) / 2,
                    place,
                    rival.place() == 1 ? TARGET : Palette.PLAIN.foreground(246).background(background(rival, mark)));
        }
        drawLabel(canvas, left, top + rows - 1, rival, name, mark);
    }

    private void drawBlocks(Canvas canvas, int left, int top, Contender rival, Mark mark) {
        var pixels = new Pixels(Board.COLUMNS, Board.VISIBLE_ROWS);
        for (int y = 0; y < Board.VISIBLE_ROWS; y++) {
            for (int x = 0; x < Board.COLUMNS; x++) {
                pixels.fill(
                        x,
                        Board.VISIBLE_ROWS - 1 - y,
                        rival.isFilled(x, y) ? colour(rival, y) : background(rival, mark));
            }
        }
        pixels.draw(canvas, left, top, false);
    }

    private static void drawDots(Canvas canvas, int left, int top, Contender rival, Mark mark) {
        for (int y = 0; y < Board.VISIBLE_ROWS; y += 4) {
            AttributedStyle style =
                    Palette.PLAIN.foreground(colour(rival, y + 2)).background(background(rival, mark));
            for (int x = 0; x < Board.COLUMNS; x += 2) {
                int dots = 0;
                for (int cell = 0; cell < 8; cell++) {
                    dots |= rival.isFilled(x + cell / 4, y + cell % 4) ? DOTS[cell / 4][cell % 4] : 0;
                }
                canvas.text(
                        left + x / 2,
                        top + (Board.VISIBLE_ROWS - 1 - y) / 4,
                        dots == 0 ? " " : Character.toString('⠀' + dots),
                        style);
            }
        }
    }

    private static int background(Contender rival, Mark mark) {
        return rival.isPlaying() ? mark.background : 233;
    }

    private static int colour(Contender rival, int y) {
        if (!rival.isPlaying()) {
            return 237;
        }
        return y < rival.garbageRows() ? 245 : rival.danger() >= DANGER_ROWS ? 203 : 80;
    }

    /** The marks are signs as well as colours, for a terminal that has none. */
    private void drawLabel(Canvas canvas, int x, int y, Contender rival, String name, Mark mark) {
        String sign = switch (mark) {
            case NONE -> "";
            case TARGET -> "►";
            case ATTACKER -> "!";
            case BOTH -> "►!";
        };
        String badges = this == MEDIUM || rival.badges() < 2 ? RoyaleWording.badges(rival) : "◆" + rival.badges();
        int room = columns - 1 - sign.length() - badges.length();
        String text = sign + shorten(name, room);
        AttributedStyle style = switch (mark) {
            case NONE -> rival.isPlaying() ? Palette.DIM : Palette.PLAIN.foreground(239);
            case TARGET, BOTH -> TARGET;
            case ATTACKER -> ATTACKER;
        };
        int end = canvas.text(x, y, text + " ".repeat(Math.max(0, room + sign.length() - Canvas.widthOf(text))), style);
        canvas.text(end, y, badges, mark == Mark.NONE && rival.isPlaying() ? Palette.WARNING : style);
    }

    /** Of names such as "Bot 12", it is the number that tells them apart. */
    private static String shorten(String name, int columns) {
        boolean numbered = Canvas.widthOf(name) >= columns && name.matches(".+ \\d+");
        return Canvas.fit(numbered ? name.substring(name.lastIndexOf(' ') + 1) : name, columns);
    }
}
