package dev.evenstep.examples.pong;

import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.audio.Sound;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.Effect;
import dev.evenstep.Smoothing;
import dev.evenstep.gdx.Frame;
import dev.evenstep.gdx.Renderer;
import dev.evenstep.session.MatchPlayers;
import java.util.List;
import java.util.Optional;

/** Draws a court, and plays its sounds. */
final class PongRenderer implements Renderer<Pong> {
    private static final int BALL = 2;

    private final Viewport viewport = new FitViewport(Court.WIDTH, Court.HEIGHT);
    private final ShapeRenderer shapes = new ShapeRenderer();
    private final Sound bounce = Gdx.audio.newSound(Gdx.files.internal("bounce.wav"));
    private final Sound point = Gdx.audio.newSound(Gdx.files.internal("point.wav"));
    private final Smoothing<Pong> smoothing = new Smoothing<>(Court.TOP_SPEED, (game, marks) -> {
        marks.mark(0, -Court.PADDLE_X - 10, game.court.paddles[0]);
        marks.mark(1, Court.PADDLE_X + 10, game.court.paddles[1]);
        marks.mark(BALL, game.court.x, game.court.y);
    });

    @Override
    public void draw(Frame<Pong> frame) {
        smoothing.update(frame.scene());
        frame.apply(viewport);
        shapes.setProjectionMatrix(viewport.getCamera().combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        shapes.setColor(0.09f, 0.13f, 0.19f, 1);
        shapes.rect(-Court.WIDTH / 2f, -Court.HEIGHT / 2f, Court.WIDTH, Court.HEIGHT);
        bar(smoothing.of(0), Court.REACH, Color.SKY);
        bar(smoothing.of(1), Court.REACH, Color.CORAL);
        bar(smoothing.of(BALL), 5, Color.WHITE);
        shapes.end();

        List<String> names = frame.players().names();
        int[] scores = frame.game().court.scores;
        frame.paint((canvas, area) -> {
            float middle = area.x + area.width / 2;
            float y = area.y + area.height - 40;
            canvas.text(names.get(0) + "   " + scores[0], middle - 20, y, 28, Color.SKY, Align.right);
            canvas.text(scores[1] + "   " + names.get(1), middle + 20, y, 28, Color.CORAL, Align.left);
        });
    }

    private void bar(Smoothing.Pose centre, float reach, Color color) {
        shapes.setColor(color);
        shapes.rect(centre.x() - 5, centre.y() - reach, 10, 2 * reach);
    }

    /** It comes at once, perhaps on a wrong guess, which suits a sound. */
    @Override
    public void cue(Effect effect) {
        if (effect.kind() != Pong.WIN) {
            (effect.kind() == Pong.BOUNCE ? bounce : point).play();
        }
    }

    /** It comes when it is certain, which suits whatever cannot be taken back. */
    @Override
    public void confirmed(Effect effect) {
        if (effect.kind() == Pong.WIN) {
            System.out.println(effect.seat() == 0 ? "Left wins." : "Right wins.");
        }
    }

    @Override
    public Optional<String> result(Pong game, MatchPlayers players) {
        return Optional.of(players.victoryByScore(game.court.scores));
    }

    @Override
    public void dispose() {
        shapes.dispose();
        bounce.dispose();
        point.dispose();
    }
}
