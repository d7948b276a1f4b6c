package dev.evenstep.games.asteroids;

import dev.evenstep.Dice;
import dev.evenstep.Entities;
import dev.evenstep.EntityGame;
import dev.evenstep.EntityQuery;
import dev.evenstep.Fields;
import dev.evenstep.GameType;
import dev.evenstep.Interest;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.Tick;
import java.util.List;

/**
 * 250 rocks that everyone watches and nobody steers, for ever. The bundled games are not woven, so it writes by hand the {@code fields} and
 * the {@code sent} that the weaver would write.
 */
public final class Asteroids implements EntityGame {
    public static final GameType<Asteroids> TYPE = GameType.builder("asteroids", Asteroids::new)
            .seats(1, 64)
            .modes(Mode.AUTHORITATIVE, Mode.ELECTED, Mode.ROLLBACK)
            .bot((setup, seat) -> (game, input) -> {})
            .build();

    private static final int ROCKS = 250;

    /** In one tick, two rocks come less than this much closer. */
    private static final double APPROACH = 0.3;

    private final Entities<Rock> rocks = new Entities<>(List.of(Rock::new));
    private int collisions;

    private Asteroids(Setup setup) {
        var dice = new Dice(setup.seed());
        for (int i = 0; i < ROCKS; i++) {
            rocks.add(new Rock()).scatter(dice);
        }
    }

    @Override
    public void step(Tick tick) {
        rocks.forEach(Rock::move);
        EntityQuery<Rock> query = rocks.current();
        for (Rock rock : rocks) {
            for (Rock other : query.near(rock, rock.radius() + APPROACH)) {
                if (rock.id() < other.id() && rock.bounceOff(other, tick.random())) {
                    collisions++;
                }
            }
        }
    }

    /** So far. A member with views is not told. */
    public int collisions() {
        return collisions;
    }

    @Override
    public void fields(Fields f) {
        collisions = f.int32("collisions", collisions);
        f.object("rocks", rocks);
    }

    @Override
    public Entities<Rock> entities() {
        return rocks;
    }

    @Override
    public void interest(int seat, Interest sees) {
        sees.all();
    }

    @Override
    public void spectatorInterest(Interest sees) {
        sees.all();
    }
}
