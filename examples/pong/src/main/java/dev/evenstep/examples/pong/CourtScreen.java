package dev.evenstep.examples.pong;

import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3Application;
import com.badlogic.gdx.backends.lwjgl3.Lwjgl3ApplicationConfiguration;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import java.util.function.Supplier;

/** A screen that can draw a court. */
abstract class CourtScreen extends ScreenAdapter {
    private final FitViewport viewport = new FitViewport(Court.WIDTH, Court.HEIGHT);
    private final ShapeRenderer shapes = new ShapeRenderer();
    private final SpriteBatch batch = new SpriteBatch();
    private final BitmapFont font = new BitmapFont();

    /** Shows a screen in a window, until that is closed. */
    static void open(Supplier<CourtScreen> first) {
        var config = new Lwjgl3ApplicationConfiguration();
        config.setTitle("Pong");
        config.setWindowedMode(Court.WIDTH, Court.HEIGHT);
        config.setForegroundFPS(60);
        var application = new com.badlogic.gdx.Game() {
            @Override
            public void create() {
                setScreen(first.get());
            }
        };
        new Lwjgl3Application(application, config);
    }

    /** {@code alpha} is how far time has gone into the next tick, from 0 to 1. */
    void draw(Court court, float alpha, String caption) {
        float ahead = court.pause > 0 ? 0 : alpha;
        ScreenUtils.clear(0.06f, 0.09f, 0.13f, 1);
        shapes.setProjectionMatrix(viewport.getCamera().combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        shapes.setColor(Color.SKY);
        shapes.rect(-Court.PADDLE_X - 15, court.paddles[0] - Court.REACH, 10, 2 * Court.REACH);
        shapes.setColor(Color.CORAL);
        shapes.rect(Court.PADDLE_X + 5, court.paddles[1] - Court.REACH, 10, 2 * Court.REACH);
        shapes.setColor(Color.WHITE);
        shapes.rect(court.x + ahead * court.speedX - 5, court.y + ahead * court.speedY - 5, 10, 10);
        shapes.end();
        batch.setProjectionMatrix(viewport.getCamera().combined);
        batch.begin();
        font.draw(batch, court.scores[0] + "  :  " + court.scores[1], -260, 180, 520, Align.center, true);
        font.draw(batch, caption, -260, -140, 520, Align.center, true);
        batch.end();
    }

    @Override
    public void resize(int width, int height) {
        viewport.update(width, height);
    }

    @Override
    public void hide() {
        shapes.dispose();
        batch.dispose();
        font.dispose();
    }
}
