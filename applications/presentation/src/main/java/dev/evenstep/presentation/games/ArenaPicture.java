package dev.evenstep.presentation.games;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Rectangle;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Effect;
import dev.evenstep.Scene;
import dev.evenstep.Smoothing;
import dev.evenstep.Text;
import dev.evenstep.games.bomber.Arena;
import dev.evenstep.games.bomber.Bomber;
import dev.evenstep.games.bomber.Player;
import dev.evenstep.games.bomber.PowerUp;
import dev.evenstep.games.bomber.Tile;
import dev.evenstep.gdx.draw.Canvas;
import dev.evenstep.gdx.draw.Palette;
import dev.evenstep.presentation.games.RecentCues.Cue;
import dev.evenstep.session.MatchPlayers;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** Draws bomber's arena, with its figures and what was cued in it. Places are in tiles, with y down. */
final class ArenaPicture {
    static final List<PowerUp> POWER_UPS = List.of(PowerUp.values());

    private static final int WARNING_TICKS = 90;
    private static final Color CHEQUER = Palette.mix(Palette.PANEL, Palette.RAISED, 0.4f);
    private static final List<Color> FIRE = List.of(Palette.RED, Palette.ORANGE, Palette.YELLOW, Palette.TEXT);

    private final Canvas canvas;
    private final Bomber game;
    private final Arena arena;
    private final MatchPlayers matchPlayers;
    private final RecentCues<Vector2> cues;
    private final float alpha;
    private final float tile;
    private final float left;
    private final float top;

    ArenaPicture(
            Canvas canvas, Rectangle square, Scene<Bomber> scene, MatchPlayers matchPlayers, RecentCues<Vector2> cues) {
        this.canvas = canvas;
        this.matchPlayers = matchPlayers;
        this.cues = cues;
        game = scene.game();
        arena = game.arena();
        alpha = game.phase() == Bomber.Phase.PLAYING ? scene.alpha() : 0;
        tile = canvas.snap(square.width / arena.size() - canvas.pixel() / 2);
        float margin = (square.width - tile * arena.size()) / 2;
        float shake = tile / 14 * cues.shake(Bomber.EXPLOSION, Effect.NO_SEAT, 0.3f);
        left = canvas.snap(square.x + margin + shake);
        top = canvas.snap(square.y + square.height - margin);
    }

    private Vector2 at(float column, float row) {
        return new Vector2(left + (column + 0.5f) * tile, top - (row + 0.5f) * tile);
    }

    private Vector2 at(Vector2 place) {
        return at(place.x, place.y);
    }

    /** Each seat is the key of a mark. */
    void draw(Smoothing<Bomber> figures) {
        eachTile(this::drawTile);
        for (int layer = 0; layer < FIRE.size(); layer++) {
            int heat = layer;
            eachTile((column, row) -> drawFlame(column, row, heat));
        }
        // One's own figures come last, so that no other hides them.
        IntStream.range(0, game.seats())
                .boxed()
                .filter(seat -> game.player(seat).isAlive())
                .sorted(Comparator.comparing(matchPlayers.own()::contains))
                .forEach(seat -> drawFigure(seat, figures.of(seat)));
        cues.of(Bomber.EXPLOSION, 0.5f).forEach(this::drawExplosion);
        cues.of(Bomber.DEATH, 1).forEach(this::drawDeath);
        cues.of(Bomber.POWER_UP, 0.9f).forEach(this::drawPowerUp);
    }

    private void eachTile(BiConsumer<Integer, Integer> drawing) {
        for (int row = 0; row < arena.size(); row++) {
            for (int column = 0; column < arena.size(); column++) {
                drawing.accept(column, row);
            }
        }
    }

    private void drawTile(int column, int row) {
        Vector2 at = at(column, row);
        if (arena.tile(column, row) == Tile.WALL) {
            BomberSprites.wall(canvas, at.x, at.y, tile);
            return;
        }
        float doom = Math.max(0, 1 - (float) arena.ticksUntilWall(column, row) / WARNING_TICKS);
        Color floor = Palette.mix((column + row) % 2 == 0 ? CHEQUER : Palette.PANEL, Palette.RED, 0.6f * doom);
        canvas.rect(at.x - tile / 2, at.y - tile / 2, tile, tile, floor);
        if (arena.tile(column, row) == Tile.BLOCK) {
            int flame = arena.flame(column, row);
            BomberSprites.crate(
                    canvas, at.x, at.y, flame == 0 ? tile : tile * (0.6f + 0.4f * flame / Arena.FLAME_TICKS));
        } else if (arena.fuse(column, row) > 0) {
            BomberSprites.bomb(canvas, at.x, at.y, tile, 1 - (arena.fuse(column, row) - alpha) / Arena.FUSE_TICKS);
        } else if (arena.powerUp(column, row) != PowerUp.NONE) {
            BomberSprites.powerUp(canvas, at.x, at.y, tile, arena.powerUp(column, row));
        }
    }

    /** A flame joins those to its right and below, and is narrower in each hotter layer. */
    private void drawFlame(int column, int row, int heat) {
        if (!burns(column, row)) {
            return;
        }
        float life = (arena.flame(column, row) - alpha) / Arena.FLAME_TICKS;
        float width = tile * (0.45f + 0.45f * (float) Math.sqrt(life)) * (1 - 0.26f * heat);
        Vector2 at = at(column, row);
        canvas.circle(at.x, at.y, width / 2, FIRE.get(heat));
        if (burns(column + 1, row)) {
            canvas.rect(at.x, at.y - width / 2, tile, width, FIRE.get(heat));
        }
        if (burns(column, row + 1)) {
            canvas.rect(at.x - width / 2, at.y - tile, width, tile, FIRE.get(heat));
        }
    }

    private boolean burns(int column, int row) {
        return arena.tile(column, row) != Tile.WALL && arena.flame(column, row) > 0;
    }

    private void drawFigure(int seat, Smoothing.Pose pose) {
        var place = new Vector2(pose.x(), pose.y());
        Vector2 at = at(place);
        Vector2 heading = new Vector2(pose.velocityX(), -pose.velocityY()).nor();
        boolean own = matchPlayers.own().contains(seat);
        if (own) {
            canvas.circle(at.x, at.y, 0.38f * tile + 14, Palette.fade(Palette.TEXT, 0.16f));
            canvas.circle(at.x, at.y + tile / 20, 0.38f * tile + 3, Palette.TEXT);
        }
        float stride = heading.isZero() ? 0 : MathUtils.sin(MathUtils.PI2 * (place.x + place.y));
        BomberSprites.figure(canvas, at, tile, Palette.seat(seat), heading, stride);
        Player player = game.player(seat);
        if (arena.fuse(player.column(), player.row()) > 0) {
            // The figure hides the bomb that it stands on.
            canvas.ring(at.x, at.y, 0.56f * tile, tile / 14, Palette.RED);
        }
        if (own && game.phase() == Bomber.Phase.PLAYING) {
            // A name would hide the tile above.
            SharedIcons.arrow(canvas, at.x, at.y + 0.55f * tile);
        } else if (own) {
            SharedIcons.marker(canvas, matchPlayers, seat, at.x, at.y + 0.52f * tile);
        }
        if (own && game.phase() == Bomber.Phase.COUNTDOWN) {
            float closing = game.ticksLeft() % 40 / 40f;
            canvas.ring(at.x, at.y, 0.6f * tile + 70 * closing, 3, Palette.fade(Palette.TEXT, 1 - closing));
        }
    }

    private void drawExplosion(Cue<Vector2> cue) {
        int place = (int) cue.effect().value();
        int row = place / arena.size();
        Vector2 at = at(place % arena.size(), row);
        SharedIcons.ripple(canvas, cue, at.x, at.y, 1.5f * tile, Palette.YELLOW);
        SharedIcons.sparks(canvas, cue, at.x, at.y, 2 * tile, 14, Palette.ORANGE);
    }

    private void drawDeath(Cue<Vector2> cue) {
        Vector2 at = at(cue.place());
        Color colour = Palette.seat(cue.effect().seat());
        SharedIcons.ripple(canvas, cue, at.x, at.y, 2 * tile, colour);
        SharedIcons.sparks(canvas, cue, at.x, at.y, 2.5f * tile, 26, colour);
    }

    private void drawPowerUp(Cue<Vector2> cue) {
        Vector2 at = at(cue.place());
        PowerUp kind = POWER_UPS.get((int) cue.effect().value());
        SharedIcons.ripple(canvas, cue, at.x, at.y, tile, BomberSprites.colour(kind));
        if (matchPlayers.own().contains(cue.effect().seat())) {
            SharedIcons.pill(
                    canvas,
                    "+ " + Text.slug(kind),
                    at.x,
                    at.y + tile + 44 - 24 * cue.strength(),
                    14,
                    Palette.fade(BomberSprites.colour(kind), cue.opacity()),
                    Palette.fade(Palette.WELL, cue.opacity()));
        }
    }
}
