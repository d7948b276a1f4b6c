package dev.evenstep.cli.terminal;

import dev.evenstep.games.bomber.Arena;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.bomber.Player;
import dev.evenstep.games.bomber.PowerUp;
import dev.evenstep.games.bomber.Tile;
import dev.evenstep.session.MatchPlayers;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jline.utils.AttributedStyle;

/**
 * Draws bomber's arena. A tile is four characters by two if that fits, and otherwise two by one. If even that does not
 * fit, the picture follows the player.
 */
final class ArenaPicture {
    /** No red, orange or yellow, which mean fire. */
    private static final int[] SEAT_COLOURS = {
        45, 213, 118, 141, 39, 217, 49, 183, 75, 157, 177, 123, 147, 114, 175, 152
    };

    private static final int BLACK = 16;
    private static final int WHITE = 231;
    private static final int WALL = 243;
    private static final int WARNING_TICKS = 60;

    private final Bomber game;
    private final Arena arena;
    private final MatchPlayers matchPlayers;
    private final int tick;
    private final Canvas canvas;
    /** The rows of a tile. */
    private final int scale;

    private final int left;
    private final int top;

    ArenaPicture(Bomber game, MatchPlayers matchPlayers, int tick, int columns, int rows) {
        this.game = game;
        this.matchPlayers = matchPlayers;
        this.tick = tick;
        arena = game.arena();
        // The border is always one row thick, and the bottom one may be cut off.
        int inner = arena.size() - 2;
        scale = 2 * inner + 1 <= rows && 4 * inner + 4 <= columns ? 2 : 1;
        int height = scale * inner + 2;
        canvas = new Canvas(Math.max(0, Math.min(2 * height, columns)), Math.min(height, rows));
        Player followed = game.player(followedSeat());
        left = 2 - 2 * scale - scroll(2 * scale * followed.x() / Player.UNITS, 2 * height, canvas.width);
        top = 1 - scale - (scale == 2 ? 0 : scroll(followed.y() / Player.UNITS, height, canvas.height));
    }

    private int followedSeat() {
        return Stream.concat(
                        matchPlayers.own().stream(),
                        IntStream.range(0, game.seats()).boxed())
                .filter(seat -> game.player(seat).isAlive())
                .findFirst()
                .orElse(0);
    }

    private static int scroll(int centre, int whole, int shown) {
        return Math.max(0, Math.min(centre - shown / 2, whole - shown));
    }

    /** Two characters that tell the seat's figure from the others. */
    static String badge(int seat, MatchPlayers matchPlayers) {
        if (matchPlayers.own().contains(seat)) {
            return matchPlayers.isYou(seat) ? "ME" : "P" + (matchPlayers.own().indexOf(seat) + 1);
        }
        return String.format(Locale.ROOT, "%02d", seat + 1);
    }

    static AttributedStyle style(int seat, MatchPlayers matchPlayers) {
        return ink(BLACK, matchPlayers.isYou(seat) ? WHITE : SEAT_COLOURS[seat % SEAT_COLOURS.length])
                .bold();
    }

    static String sign(PowerUp kind) {
        return kind == PowerUp.RANGE ? "+R" : kind == PowerUp.BOMB ? "+B" : "+S";
    }

    static AttributedStyle style(PowerUp kind) {
        return ink(WHITE, colour(kind)).bold();
    }

    private static int colour(PowerUp kind) {
        return kind == PowerUp.RANGE ? 127 : kind == PowerUp.BOMB ? 26 : 28;
    }

    private static AttributedStyle ink(int foreground, int background) {
        return Palette.PLAIN.foreground(foreground).background(background);
    }

    Canvas draw() {
        for (int y = 0; y < arena.size(); y++) {
            for (int x = 0; x < arena.size(); x++) {
                drawTile(x, y);
            }
        }
        // One's own figure comes last, so that no other hides it.
        Stream.concat(IntStream.range(0, game.seats()).boxed(), matchPlayers.own().stream())
                .filter(seat -> game.player(seat).isAlive())
                .forEach(this::drawPlayer);
        return canvas;
    }

    private void drawTile(int column, int row) {
        int x = left + 2 * scale * column;
        int y = top + scale * row;
        int untilWall = arena.ticksUntilWall(column, row);
        boolean doomed = untilWall < WARNING_TICKS;
        int floor = doomed ? 52 : 234;
        int flame = arena.flame(column, row);
        PowerUp found = arena.powerUp(column, row);
        if (arena.tile(column, row) == Tile.WALL) {
            sprite(x, y, "██", "████", "████", ink(WALL, WALL));
        } else if (arena.tile(column, row) == Tile.BLOCK) {
            sprite(
                    x,
                    y,
                    "▒▒",
                    "▁▁▁▕",
                    "▁▕▁▁",
                    flame > 0 ? ink(220, 160) : ink(scale == 2 ? 234 : 130, doomed ? 88 : 94));
        } else if (flame > 0) {
            sprite(x, y, "░░", "░▒▒░", "░▒▒░", flame > Arena.FLAME_TICKS / 3 ? ink(226, 208) : ink(214, 160));
        } else if (arena.fuse(column, row) > 0) {
            int colour = bombColour(arena.fuse(column, row));
            sprite(
                    x,
                    y,
                    "()",
                    "▗▟▙▖",
                    "▝██▘",
                    scale == 2 ? ink(colour, floor) : ink(BLACK, colour).bold());
        } else if (found != PowerUp.NONE) {
            sprite(x, y, "  ", "▗▄▄▖", "▐  ▌", ink(colour(found), floor));
            canvas.text(x + scale - 1, y + scale - 1, sign(found), style(found));
        } else {
            sprite(x, y, "  ", "    ", "    ", ink(floor, floor));
        }
    }

    /** It flashes, and faster near the end. */
    private static int bombColour(int fuse) {
        return fuse / (fuse < Arena.FUSE_TICKS / 3 ? 5 : 15) % 2 == 0 ? 196 : 214;
    }

    private void drawPlayer(int seat) {
        Player player = game.player(seat);
        int x = left + (2 * scale * player.x() + Player.UNITS / 2) / Player.UNITS;
        int y = top + (scale * player.y() + Player.UNITS / 2) / Player.UNITS;
        int fuse = arena.fuse(player.column(), player.row());
        AttributedStyle style = style(seat, matchPlayers);
        if (fuse > 0) {
            // The figure hides the bomb that it stands on, so it flashes for it.
            style = bombColour(fuse) == 196 ? style.background(196) : style;
        } else if (game.phase() == Bomber.Phase.COUNTDOWN && matchPlayers.own().contains(seat) && tick / 12 % 2 == 0) {
            style = style.inverse();
        }
        sprite(x, y, badge(seat, matchPlayers), " •• ", " " + badge(seat, matchPlayers) + " ", style);
    }

    private void sprite(int x, int y, String small, String upper, String lower, AttributedStyle style) {
        canvas.text(x, y, scale == 2 ? upper : small, style);
        if (scale == 2) {
            canvas.text(x, y + 1, lower, style);
        }
    }
}
