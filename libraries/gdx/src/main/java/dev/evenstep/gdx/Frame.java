package dev.evenstep.gdx;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.Game;
import dev.evenstep.Scene;
import dev.evenstep.gdx.draw.GdxCanvas;
import dev.evenstep.gdx.draw.Painter;
import dev.evenstep.session.MatchPlayers;

/** What a {@link Renderer} is to draw now, and where. */
public final class Frame<G extends Game> {
    private final Scene<G> scene;
    private final MatchPlayers players;
    private final float seconds;
    private final GdxCanvas canvas;
    private final Rectangle area;

    Frame(Scene<G> scene, MatchPlayers players, float seconds, GdxCanvas canvas, Rectangle area) {
        this.scene = scene;
        this.players = players;
        this.seconds = seconds;
        this.canvas = canvas;
        this.area = area;
    }

    /** The state to draw. Each match has a new object, so do not keep it. */
    public G game() {
        return scene.game();
    }

    /** The live match or the replay, with its tick and how far the clock is into the next. */
    public Scene<G> scene() {
        return scene;
    }

    /** The seats' names, and which are played at this screen. */
    public MatchPlayers players() {
        return players;
    }

    /** The time since the last frame, for animations. It is 0 while the game is paused. */
    public float seconds() {
        return seconds;
    }

    /** As {@link #apply(Viewport, boolean)}, and leaves the camera where it is. */
    public void apply(Viewport viewport) {
        apply(viewport, false);
    }

    /** Fits a viewport into the part of the window that the screens leave free, and applies it. Call it before drawing, in each frame. */
    public void apply(Viewport viewport, boolean centreCamera) {
        float pixels = Gdx.graphics.getHeight() / canvas.height();
        viewport.update(Math.round(area.width * pixels), Math.round(area.height * pixels), centreCamera);
        viewport.setScreenPosition(
                viewport.getScreenX() + Math.round(area.x * pixels),
                viewport.getScreenY() + Math.round(area.y * pixels));
        viewport.apply();
    }

    /** Draws smooth shapes and text into that part with the screens' own canvas, which needs no batch or font of yours. */
    public void paint(Painter painter) {
        canvas.begin();
        painter.paint(canvas, area);
        canvas.end();
    }
}
