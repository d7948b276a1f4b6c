package dev.evenstep.desktop;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import dev.evenstep.Lobby;
import dev.evenstep.Rules;
import dev.evenstep.Stats;
import dev.evenstep.Text;
import dev.evenstep.presentation.draw.Canvas;
import dev.evenstep.presentation.draw.Palette;
import dev.evenstep.session.RoomSession;
import dev.evenstep.session.Wording;

/** A strip of a member's {@link Stats}, with a graph of how deep its recent rollbacks were. */
final class NetOverlay {
    static final float HEIGHT = 52;

    private static final int SAMPLES = 60;
    private static final float SAMPLE_SECONDS = 0.25f;
    private static final float BAR_WIDTH = 4;

    private final RoomSession<?> roomSession;
    private final BadLinkSwitch badLink;
    private final int[] depths = new int[SAMPLES];
    private float sinceSample;

    NetOverlay(RoomSession<?> roomSession, BadLinkSwitch badLink) {
        this.roomSession = roomSession;
        this.badLink = badLink;
    }

    void update(float seconds) {
        sinceSample += seconds;
        if (sinceSample >= SAMPLE_SECONDS) {
            sinceSample -= SAMPLE_SECONDS;
            System.arraycopy(depths, 1, depths, 0, SAMPLES - 1);
            depths[SAMPLES - 1] = roomSession.net().stats().recentRollback();
        }
    }

    void draw(Canvas canvas, Rectangle area) {
        Stats stats = roomSession.net().stats();
        Rules rules = roomSession.net().setup().rules();
        canvas.rect(area.x, area.y, area.width, area.height, Palette.PANEL);
        var at = new Vector2(area.x + 16, area.y);
        figure(canvas, at, 100, "Ping", Math.round(stats.rttMillis()) + " ms", grade(stats.rttMillis(), 80, 160));
        String path = Wording.path(stats.path()) + (roomSession.isHost() ? ", host" : "");
        figure(canvas, at, 120, "Path", path, stats.path() == Stats.Path.TCP ? Palette.YELLOW : Palette.TEXT);
        figure(canvas, at, 100, "Delay", stats.delay() + (stats.delay() == 1 ? " tick" : " ticks"), Palette.TEXT);
        figure(canvas, at, 80, "Loss", Math.round(stats.loss() * 100) + "%", grade(stats.loss(), 0.02, 0.1));
        figure(canvas, at, 140, "Mode", Text.slug(rules.mode()), Palette.TEXT);
        if (rules.mode().hasViews()) {
            figure(
                    canvas,
                    at,
                    350,
                    "Simulated by",
                    roomSession.net().authority().map(Lobby.Member::name).orElse("the room"),
                    Palette.TEXT);
        } else {
            figure(
                    canvas,
                    at,
                    80,
                    "Rollback",
                    Integer.toString(stats.recentRollback()),
                    depthColour(stats.recentRollback()));
            drawGraph(canvas, at, Math.max(1, rules.window()));
        }
        if (!roomSession.isHost()) {
            figure(
                    canvas,
                    at,
                    0,
                    "Bad link (F4)",
                    badLink.isOn() ? BadLinkSwitch.DESCRIPTION : "off",
                    badLink.isOn() ? Palette.YELLOW : Palette.TEXT);
        }
    }

    /** Moves {@code at} on by {@code width}. */
    private static void figure(Canvas canvas, Vector2 at, float width, String title, String value, Color colour) {
        canvas.text(title, at.x, at.y + 38, 13, Palette.DIM, Align.left);
        canvas.text(value, at.x, at.y + 17, 18, colour, Align.left);
        at.x += width;
    }

    private void drawGraph(Canvas canvas, Vector2 at, int window) {
        canvas.box(at.x - 4, at.y + 6, SAMPLES * BAR_WIDTH + 7, HEIGHT - 12, 5, Palette.WELL);
        for (int i = 0; i < SAMPLES; i++) {
            float height = 2 + (HEIGHT - 22) * Math.min(1, (float) depths[i] / window);
            canvas.rect(at.x + i * BAR_WIDTH, at.y + 10, BAR_WIDTH - 1, height, depthColour(depths[i]));
        }
        at.x += SAMPLES * BAR_WIDTH + 30;
    }

    private static Color depthColour(int depth) {
        return grade(depth, 4, 7);
    }

    private static Color grade(double value, double fair, double bad) {
        return value < fair ? Palette.GREEN : value < bad ? Palette.YELLOW : Palette.RED;
    }
}
