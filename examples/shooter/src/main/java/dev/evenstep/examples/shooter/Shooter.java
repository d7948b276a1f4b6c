package dev.evenstep.examples.shooter;

import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Entities;
import dev.evenstep.Entity;
import dev.evenstep.EntityGame;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Interest;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import dev.evenstep.View;
import java.util.List;

/** Heroes hunt each other and the monsters among walls. Each sees only what is near, and what no wall hides. */
final class Shooter implements EntityGame {
    static final GameType<Shooter> TYPE = GameType.builder("shooter", Shooter::new)
            .input(InputFormat.held(3).withLag())
            .modes(Mode.AUTHORITATIVE, Mode.ELECTED, Mode.ROLLBACK)
            .seats(2, 16)
            .bot(ShooterBot::new)
            .build();

    /** An effect of the hero who fired. Its payload is how far the shot went, in tenths. */
    static final int SHOT = 0;

    /** An effect of the hero who has scored. Its value is how many points. */
    static final int SCORED = 1;

    static final int GOAL = 100;
    static final float SIGHT = 22;

    private static final int MONSTERS = 30;
    private static final int RIFLE_DAMAGE = 20;
    private static final int ROCKET_DAMAGE = 70;

    final Entities<Body> things = new Entities<>();
    final Hero[] heroes;
    final int[] scores;

    Shooter(Setup setup) {
        heroes = new Hero[setup.seats()];
        scores = new int[setup.seats()];
        var dice = new Dice(setup.seed());
        for (int seat = 0; seat < heroes.length; seat++) {
            heroes[seat] = things.add(new Hero());
            heroes[seat].owner(seat);
            heroes[seat].respawn(dice);
        }
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < heroes.length; seat++) {
            int shooter = seat;
            heroes[seat].act(tick, things).ifPresent(target -> hurt(target, RIFLE_DAMAGE, shooter, tick));
        }
        for (Rocket rocket : things.of(Rocket.class)) {
            if (!rocket.fly(things)) {
                things.current()
                        .near(rocket, Rocket.BLAST)
                        .forEach(body -> hurt(body, ROCKET_DAMAGE, rocket.owner(), tick));
            }
        }
        List<Monster> monsters = things.of(Monster.class);
        monsters.forEach(monster -> monster.hunt(tick, things).ifPresent(hero -> hurt(hero, 1, Entity.NONE, tick)));
        if (monsters.size() < MONSTERS && tick.number() % 20 == 0) {
            things.add(new Monster()).position.set(Walls.freePlace(tick.random()));
        }
    }

    private void hurt(Body body, int damage, int attacker, Tick tick) {
        body.health -= damage;
        if (body.health > 0 || body instanceof Rocket || !body.isAlive()) {
            return;
        }
        if (body instanceof Hero hero) {
            hero.respawn(tick.random());
        } else {
            things.remove(body);
        }
        if (attacker != Entity.NONE && attacker != body.owner()) {
            int points = body instanceof Hero ? 5 : 1;
            scores[attacker] += points;
            tick.emit(SCORED, attacker, points);
            if (scores[attacker] >= GOAL) {
                tick.finish();
            }
        }
    }

    @Override
    public Entities<Body> entities() {
        return things;
    }

    @Override
    public void interest(int seat, Interest sees) {
        Vector2 eye = heroes[seat].position;
        sees.predictsItsOwn().near(heroes[seat], SIGHT, other -> Walls.isClear(eye, ((Body) other).position));
    }

    @Override
    public void spectatorInterest(Interest sees) {
        sees.all();
    }

    @Override
    public void predict(Tick tick, List<Integer> seats) {
        for (int seat : seats) {
            heroes[seat].act(tick, things);
            things.of(Rocket.class).stream()
                    .filter(rocket -> rocket.owner() == seat)
                    .forEach(rocket -> rocket.fly(things));
        }
    }

    /** A shot is heard as far as its hero could be seen. */
    @Override
    public boolean hears(Effect effect, int seat) {
        return seat == SPECTATOR
                || seat == effect.seat()
                || (effect.kind() == SHOT && heroes[seat].position.dst(heroes[effect.seat()].position) < SIGHT);
    }

    @Override
    public int parts() {
        return 1;
    }

    @Override
    public void part(int part, View view) {
        view.ints("scores", scores);
    }
}
