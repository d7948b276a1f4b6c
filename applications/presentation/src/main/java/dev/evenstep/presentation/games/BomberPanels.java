package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.Text;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.bomber.Player;
import dev.evenstep.games.bomber.PowerUp;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.session.MatchPlayers;
import dev.evenstep.session.Wording;
import java.util.List;

/** Draws what stands beside bomber's arena: the round and one's own power-ups, and everyone's wins. */
record BomberPanels(Canvas canvas, Bomber game, MatchPlayers matchPlayers) {
    static final float STRIP_HEIGHT = 34;

    private static final int TICK_RATE = Bomber.TYPE.info().tickRate();
    private static final float PAD = 18;
    private static final float ROUND_HEIGHT = 160;
    private static final float KIT_HEIGHT = 176;

    void drawStatus(Rectangle column) {
        float x = column.x + column.width / 2;
        float top = column.y + column.height;
        canvas.box(column.x, top - ROUND_HEIGHT, column.width, ROUND_HEIGHT, 12, Palette.PANEL);
        canvas.text("Round " + game.round(), x, top - 32, 26, Palette.TEXT, Align.center);
        canvas.text("First to " + Bomber.WINS_NEEDED + " wins", x, top - 60, 14, Palette.DIM, Align.center);
        int ticks = game.ticksLeft() + TICK_RATE - 1;
        switch (game.phase()) {
            case WAITING -> drawClock("WAITING FOR PLAYERS", "…", x, top, Palette.DIM);
            case COUNTDOWN -> drawClock("GET READY", Integer.toString(ticks / TICK_RATE), x, top, Palette.YELLOW);
            case PLAYING -> {
                boolean calm = game.ticksLeft() > 0;
                drawClock(
                        calm ? "WALLS CLOSE IN" : "THE WALLS ARE CLOSING",
                        Wording.clock(ticks, TICK_RATE),
                        x,
                        top,
                        calm ? Palette.ACCENT : Palette.RED);
            }
            case RESULT, OVER -> drawClock("", game.isOver() ? "Match over" : "Round over", x, top + 10, Palette.DIM);
        }
        top -= ROUND_HEIGHT + 12;
        for (int seat : matchPlayers.own()) {
            drawKit(seat, new Rectangle(column.x, top - KIT_HEIGHT, column.width, KIT_HEIGHT));
            top -= KIT_HEIGHT + 12;
        }
    }

    /** In place of both panels: the time that is left, and each player's wins. */
    void drawStrip(Rectangle strip) {
        float y = strip.y + strip.height / 2;
        int ticks = game.ticksLeft() + TICK_RATE - 1;
        String clock = switch (game.phase()) {
            case COUNTDOWN -> "Ready " + ticks / TICK_RATE;
            case PLAYING -> Wording.clock(ticks, TICK_RATE);
            case WAITING, RESULT, OVER -> "Round " + game.round();
        };
        boolean closing = game.phase() == Bomber.Phase.PLAYING && game.ticksLeft() <= 0;
        canvas.text(clock, strip.x + 4, y, 17, closing ? Palette.RED : Palette.ACCENT, Align.left);

        float each = Math.min(54, (strip.width - 80) / game.seats());
        for (int seat = 0; seat < game.seats(); seat++) {
            float x = strip.x + strip.width - (game.seats() - seat) * each;
            if (matchPlayers.own().contains(seat)) {
                canvas.box(x, strip.y + 3, each, strip.height - 6, 8, Palette.RAISED);
            }
            BomberSprites.figure(canvas, new Vector2(x + 0.3f * each, y), 0.46f * each, colour(seat), Vector2.Zero, 0);
            canvas.text(
                    Integer.toString(game.player(seat).wins()),
                    x + 0.74f * each,
                    y,
                    Math.max(10, 0.32f * each),
                    Palette.YELLOW,
                    Align.center);
        }
    }

    private void drawClock(String label, String value, float x, float top, Color colour) {
        canvas.text(label, x, top - 98, 12, Palette.DIM, Align.center);
        canvas.text(value, x, top - 128, 30, colour, Align.center);
    }

    private void drawKit(int seat, Rectangle panel) {
        Player player = game.player(seat);
        float x = panel.x + PAD;
        float right = panel.x + panel.width - PAD;
        float y = panel.y + panel.height - 30;
        canvas.box(panel.x, panel.y, panel.width, panel.height, 12, Palette.PANEL);
        BomberSprites.figure(canvas, new Vector2(x + 16, y), 36, colour(seat), Vector2.Zero, 0);
        String note = player.isAlive()
                ? matchPlayers.names().get(seat)
                : player.isInRound() ? "Out this round" : "In next round";
        canvas.text(
                canvas.fit(note, 18, right - x - 44),
                x + 44,
                y,
                18,
                player.isAlive() ? Palette.TEXT : Palette.RED,
                Align.left);
        for (PowerUp kind : List.of(PowerUp.RANGE, PowerUp.BOMB, PowerUp.SPEED)) {
            y -= 39;
            BomberSprites.powerUp(canvas, x + 16, y, 38, kind);
            canvas.text(Text.slug(kind), x + 44, y, 16, Palette.DIM, Align.left);
            canvas.text(level(player, kind), right, y, 20, Palette.TEXT, Align.right);
        }
    }

    private static String level(Player player, PowerUp kind) {
        int tenths = Math.round(10f * player.speed() * TICK_RATE / Player.UNITS);
        return kind == PowerUp.SPEED
                ? tenths / 10 + "." + tenths % 10
                : Integer.toString(kind == PowerUp.RANGE ? player.range() : player.bombs());
    }

    private Color colour(int seat) {
        return game.player(seat).isAlive() ? Palette.seat(seat) : Palette.LINE;
    }

    void drawScores(Rectangle column) {
        float row = Math.min(44, (column.height - 16) / game.seats());
        float first = column.y + column.height - 8 - row / 2;
        float right = column.x + column.width - PAD;
        canvas.box(
                column.x,
                first - (game.seats() - 0.5f) * row - 8,
                column.width,
                game.seats() * row + 16,
                12,
                Palette.PANEL);
        for (int seat = 0; seat < game.seats(); seat++) {
            float y = first - seat * row;
            if (matchPlayers.own().contains(seat)) {
                canvas.box(column.x + 6, y - row / 2, column.width - 12, row, 8, Palette.RAISED);
            }
            BomberSprites.figure(canvas, new Vector2(column.x + 30, y), 0.8f * row, colour(seat), Vector2.Zero, 0);
            for (int win = 0; win < Bomber.WINS_NEEDED; win++) {
                SharedIcons.diamond(
                        canvas,
                        right - 6 - 17 * (Bomber.WINS_NEEDED - 1 - win),
                        y,
                        7,
                        win < game.player(seat).wins() ? Palette.YELLOW : Palette.LINE);
            }
        }
        float size = Math.min(17, 0.56f * row);
        for (int seat = 0; seat < game.seats(); seat++) {
            canvas.text(
                    canvas.fit(matchPlayers.names().get(seat), size, column.width - 130),
                    column.x + 54,
                    first - seat * row,
                    size,
                    game.player(seat).isAlive() ? Palette.TEXT : Palette.DIM,
                    Align.left);
        }
    }
}
