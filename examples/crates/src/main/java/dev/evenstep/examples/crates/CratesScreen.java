package dev.evenstep.examples.crates;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.Input.Keys;
import com.badlogic.gdx.ScreenAdapter;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.g2d.BitmapFont;
import com.badlogic.gdx.graphics.g2d.SpriteBatch;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.ScreenUtils;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.InputWriter;
import dev.evenstep.Netplay;
import dev.evenstep.Refusal;
import java.util.List;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Polygon;
import org.dyn4j.geometry.Vector2;

/** Updates the match, and draws its world. It only reads the game. */
final class CratesScreen extends ScreenAdapter {
    static final int WIDTH = 960;
    static final int HEIGHT = 600;
    private static final float PIXELS_PER_METRE = 36;
    private static final List<Color> SEAT_COLORS = List.of(Color.SKY, Color.CORAL);

    private final Netplay<Crates> net;
    private final Viewport viewport = new FitViewport(WIDTH, HEIGHT);
    private final ShapeRenderer shapes = new ShapeRenderer();
    private final SpriteBatch batch = new SpriteBatch();
    private final BitmapFont font = new BitmapFont();

    CratesScreen(Netplay<Crates> net) {
        this.net = net;
        font.getData().setScale(2);
    }

    static void readKeys(Crates game, InputWriter input) {
        input.putByte(held(Keys.LEFT, Crates.LEFT)
                | held(Keys.RIGHT, Crates.RIGHT)
                | held(Keys.UP, Crates.JUMP)
                | held(Keys.DOWN, Crates.SLAM));
    }

    private static int held(int key, int bit) {
        return Gdx.input.isKeyPressed(key) ? bit : 0;
    }

    @Override
    public void resize(int width, int height) {
        viewport.update(width, height);
    }

    @Override
    public void render(float seconds) {
        net.update();
        if (net.phase() == Netplay.Phase.LOBBY && Gdx.input.isKeyJustPressed(Keys.SPACE)) {
            net.rematch();
        }
        Crates game = net.game();
        ScreenUtils.clear(0.08f, 0.09f, 0.14f, 1);
        shapes.setProjectionMatrix(viewport.getCamera().combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        game.world.getBodies().forEach(body -> draw(game, body));
        shapes.end();

        batch.setProjectionMatrix(viewport.getCamera().combined);
        batch.begin();
        for (int seat = 0; seat < game.scores.length; seat++) {
            write(
                    (net.seats().indexOf(seat) == 0 ? "You: " : "") + game.scores[seat],
                    SEAT_COLORS.get(seat),
                    760 * seat - 380,
                    280);
        }
        write(caption(game), Color.WHITE, 0, -220);
        batch.end();
    }

    private void draw(Crates game, Body body) {
        int seat = game.balls.indexOf(body);
        shapes.identity();
        shapes.scale(PIXELS_PER_METRE, PIXELS_PER_METRE, 1);
        shapes.translate(
                (float) body.getTransform().getTranslationX(),
                (float) body.getTransform().getTranslationY(),
                0);
        shapes.rotate(0, 0, 1, (float) Math.toDegrees(body.getTransform().getRotationAngle()));
        if (body.getFixture(0).getShape() instanceof Polygon polygon) {
            shapes.setColor(game.crates.contains(body) ? Color.TAN : Color.SLATE);
            Vector2[] corners = polygon.getVertices();
            for (int i = 2; i < corners.length; i++) {
                shapes.triangle(
                        (float) corners[0].x,
                        (float) corners[0].y,
                        (float) corners[i - 1].x,
                        (float) corners[i - 1].y,
                        (float) corners[i].x,
                        (float) corners[i].y);
            }
        } else {
            float radius = (float) body.getFixture(0).getShape().getRadius();
            shapes.setColor(SEAT_COLORS.get(seat));
            shapes.circle(0, 0, radius, 32);
            shapes.setColor(Color.WHITE);
            shapes.circle(radius / 2, 0, radius / 5, 12);
        }
    }

    private void write(String text, Color color, float x, float y) {
        font.setColor(color);
        font.draw(batch, text, x, y, 0, Align.center, false);
    }

    private String result(Crates game) {
        int seat = net.seats().isEmpty() ? 0 : net.seats().get(0);
        int lead = game.scores[seat] - game.scores[1 - seat];
        return lead > 0 ? "You win!" : lead < 0 ? "You lose." : "A draw.";
    }

    private String caption(Crates game) {
        return switch (net.phase()) {
            case COUNTDOWN -> "Arrows roll, jump and slam. " + (net.countdown().toSeconds() + 1);
            case PLAYING -> (net.setup().rules().tickLimit() - net.tick()) / 60 + " s";
            case LOBBY -> net.ending().isEmpty() ? "Waiting for a rival" : result(game) + " Space plays again";
            case CLOSED -> net.refusal().map(Refusal::message).orElse("");
            default -> "Connecting...";
        };
    }
}
