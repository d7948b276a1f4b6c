package dev.evenstep.examples.starter;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Align;
import com.badlogic.gdx.utils.viewport.FitViewport;
import com.badlogic.gdx.utils.viewport.Viewport;
import dev.evenstep.Effect;
import dev.evenstep.Smoothing;
import dev.evenstep.gdx.Frame;
import dev.evenstep.gdx.Renderer;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.session.MatchPlayers;
import java.util.List;
import java.util.Optional;

/** Draws a match or a replay. It only reads the game. */
final class CoinRushRenderer implements Renderer<CoinRush> {
    private static final List<Color> SEAT_COLORS = List.of(Color.SKY, Color.CORAL, Color.LIME, Color.VIOLET);
    private static final Color FLOOR = Color.valueOf("1d2440");
    private static final float SWELL_SECONDS = 0.2f;

    private final Viewport viewport = new FitViewport(CoinRush.WIDTH, CoinRush.HEIGHT);
    private final ShapeRenderer shapes = new ShapeRenderer();

    /** For each seat, how much longer its runner is drawn swollen by a coin. */
    private final float[] swelling = new float[SEAT_COLORS.size()];

    /** Gives each runner's place between two ticks, and eases out the jumps that a wrong guess would cause. */
    private final Smoothing<CoinRush> smoothing = new Smoothing<>(Runner.TOP_SPEED, (game, marks) -> {
        for (int seat = 0; seat < game.runners.size; seat++) {
            Runner runner = game.runners.get(seat);
            marks.mark(runner, runner.position.x, runner.position.y);
        }
    });

    @Override
    public void draw(Frame<CoinRush> frame) {
        CoinRush game = frame.game();
        smoothing.update(frame.scene());
        frame.apply(viewport, true);
        shapes.setProjectionMatrix(viewport.getCamera().combined);
        shapes.begin(ShapeRenderer.ShapeType.Filled);
        shapes.setColor(FLOOR);
        shapes.rect(0, 0, CoinRush.WIDTH, CoinRush.HEIGHT);
        shapes.setColor(Color.GOLD);
        for (Vector2 coin : game.coins) {
            shapes.circle(coin.x, coin.y, CoinRush.COIN_RADIUS, 24);
        }
        for (int seat = 0; seat < game.runners.size; seat++) {
            Smoothing.Pose at = smoothing.of(game.runners.get(seat));
            swelling[seat] = Math.max(0, swelling[seat] - frame.seconds());
            shapes.setColor(SEAT_COLORS.get(seat));
            shapes.circle(at.x(), at.y(), Runner.RADIUS + 40 * swelling[seat], 40);
            if (frame.players().isYou(seat)) {
                shapes.setColor(Color.WHITE);
                shapes.circle(at.x(), at.y(), 6, 16);
            }
        }
        shapes.end();
        frame.paint((canvas, area) -> drawScores(canvas, area, game, frame.players()));
    }

    private static void drawScores(Canvas canvas, Rectangle area, CoinRush game, MatchPlayers players) {
        float middle = area.x + area.width / 2;
        float y = area.y + area.height - 30;
        canvas.text(
                Integer.toString(game.ticksLeft / CoinRush.TICKS_PER_SECOND), middle, y, 30, Color.WHITE, Align.center);
        for (int seat = 0; seat < game.scores.length; seat++) {
            float x = middle + (seat % 2 == 0 ? -1 : 1) * (seat < 2 ? 140 : 330);
            String name = canvas.fit(players.names().get(seat), 22, 140);
            canvas.text(name + ":  " + game.scores[seat], x, y, 22, SEAT_COLORS.get(seat), Align.center);
        }
    }

    /** An effect that the game has emitted. This is the place to play a sound too. */
    @Override
    public void cue(Effect effect) {
        if (effect.kind() == CoinRush.COIN_TAKEN) {
            swelling[effect.seat()] = SWELL_SECONDS;
        }
    }

    @Override
    public Optional<String> result(CoinRush game, MatchPlayers players) {
        return Optional.of(players.victoryByScore(game.scores));
    }

    @Override
    public void dispose() {
        shapes.dispose();
    }
}
