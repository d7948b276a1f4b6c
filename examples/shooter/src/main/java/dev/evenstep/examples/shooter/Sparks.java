package dev.evenstep.examples.shooter;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.glutils.ShapeRenderer;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Effect;
import dev.evenstep.Entity;
import dev.evenstep.Events;
import java.util.ArrayList;
import java.util.List;

/** The tracers and bursts that fade on the screen. They come from the match's events, and are no part of the game. */
final class Sparks implements Events {
    private static final float SECONDS = 0.25f;

    /** A line, or where its ends are the same a disc. */
    private record Spark(Vector2 from, Vector2 to, float size, Color color, float bornAt) {}

    private final List<Effect> shots = new ArrayList<>();
    private final List<Body> gone = new ArrayList<>();
    private final List<Spark> sparks = new ArrayList<>();
    private float now;

    @Override
    public void cue(Effect effect) {
        if (effect.kind() == Shooter.SHOT) {
            shots.add(effect);
        }
    }

    @Override
    public void left(Entity entity) {
        gone.add((Body) entity);
    }

    void draw(Shooter game, Vector2 eye, ShapeRenderer shapes, float seconds) {
        now += seconds;
        for (Body body : gone) {
            Vector2 place = body.position.cpy();
            // What has left in plain sight has died.
            if (place.dst(eye) < Shooter.SIGHT && Walls.isWellClear(eye, place)) {
                sparks.add(new Spark(
                        place,
                        place,
                        body instanceof Rocket ? Rocket.BLAST : 1,
                        body instanceof Rocket ? Color.ORANGE : Color.OLIVE,
                        now));
            }
        }
        gone.clear();
        for (Effect shot : shots) {
            Hero hero = game.heroes[shot.seat()];
            Vector2 way = new Vector2(Byte.toUnsignedInt(shot.payload().toArray()[0]) / 10f, 0).rotateRad(hero.aim);
            if (hero.isAlive()) {
                sparks.add(new Spark(hero.position.cpy(), way.add(hero.position), 0.12f, Color.GOLD, now));
            }
        }
        shots.clear();
        sparks.removeIf(spark -> now - spark.bornAt > SECONDS);
        for (Spark spark : sparks) {
            shapes.setColor(spark.color.r, spark.color.g, spark.color.b, 1 - (now - spark.bornAt) / SECONDS);
            if (spark.from.equals(spark.to)) {
                shapes.circle(spark.from.x, spark.from.y, spark.size, 24);
            } else {
                shapes.rectLine(spark.from, spark.to, spark.size);
            }
        }
    }
}
