package dev.evenstep.examples.crates;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.Smoothing;
import dev.evenstep.gdx.Frame;
import dev.evenstep.gdx.Renderer;
import dev.evenstep.session.MatchPlayers;
import java.util.List;
import java.util.Optional;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Polygon;
import org.dyn4j.geometry.Transform;
import org.dyn4j.geometry.Vector2;

/** Draws the world. It only reads the game. */
final class CratesRenderer implements Renderer<Crates> {
    private static final int WIDTH = 960;
    private static final int HEIGHT = 600;
    private static final float PIXELS_PER_METRE = 36;
    private static final List<Color> SEAT_COLORS = List.of(Color.SKY, Color.CORAL);

    private final Viewport viewport = new FitViewport(WIDTH, HEIGHT);
    private final ShapeRenderer shapes = new ShapeRenderer();

    /** No body moves a metre in a tick, so a ball that is dropped in again is not seen to fly there. */
    private final Smoothing<Crates> smoothing = new Smoothing<>(1, (game, marks) -> {
        for (Body body : game.world.getBodies()) {
            Transform at = body.getTransform();
            marks.mark(body, at.getTranslationX(), at.getTranslationY()).radians(at.getRotationAngle());
        }
    });

    @Override
    public void draw(Frame<Crates> frame) {
        Crates game = frame.game();
        smoothing.update(frame.scene());
        frame.apply(viewport);
        shapes.setProjectionMatrix(viewport.getCamera().combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        game.world.getBodies().forEach(body -> draw(game, body));
        shapes.end();
        int secondsLeft =
                (frame.scene().setup().rules().tickLimit() - frame.scene().tick()) / 60;
        frame.paint((canvas, area) -> {
            float y = area.y + area.height - 40;
            canvas.text(secondsLeft + " s", area.x + area.width / 2, y, 28, Color.WHITE, Align.center);
            for (int seat = 0; seat < game.scores.length; seat++) {
                String score = frame.players().names().get(seat) + "   " + game.scores[seat];
                canvas.text(
                        score, area.x + area.width * (0.2f + 0.6f * seat), y, 28, SEAT_COLORS.get(seat), Align.center);
            }
        });
    }

    private void draw(Crates game, Body body) {
        Smoothing.Pose at = smoothing.of(body);
        int seat = game.balls.indexOf(body);
        shapes.identity();
        shapes.scale(PIXELS_PER_METRE, PIXELS_PER_METRE, 1);
        shapes.translate(at.x(), at.y(), 0);
        shapes.rotate(0, 0, 1, (float) Math.toDegrees(at.angle()));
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

    @Override
    public Optional<String> result(Crates game, MatchPlayers players) {
        return Optional.of(players.victoryByScore(game.scores));
    }

    @Override
    public void dispose() {
        shapes.dispose();
    }
}
