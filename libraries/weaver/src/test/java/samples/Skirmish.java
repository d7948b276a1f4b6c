package samples;

import com.badlogic.gdx.math.Quaternion;
import com.badlogic.gdx.math.Vector2;
import dev.evenstep.Dice;
import dev.evenstep.Entities;
import dev.evenstep.Entity;
import dev.evenstep.EntityGame;
import dev.evenstep.GameType;
import dev.evenstep.InputFormat;
import dev.evenstep.Interest;
import dev.evenstep.Mode;
import dev.evenstep.Sent;
import dev.evenstep.Setup;
import dev.evenstep.Smooth;
import dev.evenstep.Tick;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * Heroes on a line, 30 apart, who see 20 far. Even and odd seats are teams. A beacon circles beside the first hero, and scouts come and go.
 * A hero's input moves it by a tenth to the left or the right, and fires a bolt.
 */
public final class Skirmish implements EntityGame {
    public static final GameType<Skirmish> TYPE = GameType.builder("skirmish", Skirmish::new)
            .input(InputFormat.held(1).withLag())
            .modes(Mode.AUTHORITATIVE, Mode.ELECTED, Mode.ROLLBACK)
            .seats(2, 4)
            .bot((setup, seat) -> (game, input) -> {
                long keys = Dice.mix(1000L * seat + input.tick() / 20);
                input.putBits((keys & 1) != 0, (keys & 2) != 0, (keys & 4) != 0);
            })
            .build();

    /** From then on a wind moves the first hero, which that member cannot predict. */
    public static final int GUST_TICK = 400;

    /** From then on nothing changes, unless a hero is moved. */
    public static final int CALM_TICK = 900;

    /** It sees its own hero as it does any other. */
    public static final int UNPREDICTED_SEAT = 3;

    public enum Mood {
        CALM,
        ANGRY
    }

    public static class Unit extends Entity {
        @Sent(precision = 0.01)
        @Smooth(fastest = 2)
        public final Vector2 position = new Vector2();

        public float radius = 0.5f;
    }

    public static final class Hero extends Unit {
        @Sent(to = Sent.Audience.OWNER)
        public int reload;

        @Sent(to = Sent.Audience.OWNER)
        public long gold;

        @Sent(to = Sent.Audience.TEAM, precision = 0.5)
        public double mana;

        @Sent
        public Mood mood;

        @Sent
        public boolean isBrave;

        public int secret;
    }

    public static final class Bolt extends Unit {
        @Sent
        public short ticksLeft = 40;

        private Bolt() {}

        Bolt(Hero hero) {
            owner(hero.owner());
            position.set(hero.position);
        }
    }

    public static final class Beacon extends Unit {
        @Sent(precision = 1)
        @Smooth(fullTurn = 360)
        public float bearing;

        @Sent(precision = 0.001)
        @Smooth
        public final Quaternion attitude = new Quaternion();

        /** The last hero, whom the first does not see. */
        @Sent
        public Hero far;

        @Sent
        public Unit near;
    }

    /** Its objects are pooled. */
    public static final class Scout extends Unit {}

    public final Entities<Unit> units = new Entities<>();
    public final Hero[] heroes;
    public final Beacon beacon = units.add(new Beacon());
    private final Deque<Scout> pool = new ArrayDeque<>();
    private int age;

    Skirmish(Setup setup) {
        heroes = new Hero[setup.seats()];
        for (int seat = 0; seat < heroes.length; seat++) {
            heroes[seat] = units.add(new Hero());
            heroes[seat].owner(seat);
            heroes[seat].team(seat % 2);
            heroes[seat].position.x = 30 * seat;
        }
    }

    @Override
    public void step(Tick tick) {
        for (Hero hero : heroes) {
            control(hero, tick);
            hero.gold = (1L << 40) + hero.owner();
            hero.mana = 10.2;
            hero.mood = Mood.ANGRY;
            hero.isBrave = true;
            hero.secret = 7;
        }
        if (++age < CALM_TICK) {
            moveTheRest(tick);
        }
    }

    private void moveTheRest(Tick tick) {
        heroes[0].position.y += age == GUST_TICK ? 1 : 0;
        // It goes right for two seconds, and jumps back.
        beacon.position.set(age % 120 / 10f, 5);
        beacon.bearing = age * 7 % 360;
        beacon.attitude.set(new Quaternion().setFromAxis(1, 2, 3, age));
        beacon.near = heroes[0];
        beacon.far = heroes[heroes.length - 1];

        for (Scout scout : units.of(Scout.class)) {
            scout.position.x += 0.5f;
            boolean isShot = units.asSeenBy(tick, 0)
                    .raycast(heroes[0], Math.PI / 2, 3)
                    .filter(hit -> hit.entity() == scout)
                    .isPresent();
            if (isShot || scout.position.x > 30 * heroes.length) {
                units.remove(scout);
                pool.push(scout);
            }
        }
        if (age % 10 == 0) {
            Scout scout = units.add(pool.isEmpty() ? new Scout() : pool.pop());
            scout.position.set(-25, 10 * (float) tick.random().nextDouble());
        }
    }

    private void control(Hero hero, Tick tick) {
        boolean[] keys = tick.input(hero.owner()).getBits(3);
        hero.position.x += (keys[1] ? 0.1f : 0) - (keys[0] ? 0.1f : 0);
        for (Unit own : units.ownedBy(hero.owner())) {
            if (own instanceof Bolt bolt) {
                bolt.position.y -= 0.3f;
                if (--bolt.ticksLeft == 0) {
                    units.remove(bolt);
                }
            }
        }
        hero.reload = Math.max(0, hero.reload - 1);
        if (keys[2] && hero.reload == 0) {
            hero.reload = 15;
            units.add(new Bolt(hero));
        }
    }

    @Override
    public void predict(Tick tick, List<Integer> seats) {
        seats.stream().filter(seat -> seat != UNPREDICTED_SEAT).forEach(seat -> control(heroes[seat], tick));
    }

    @Override
    public Entities<Unit> entities() {
        return units;
    }

    @Override
    public void interest(int seat, Interest sees) {
        if (seat != UNPREDICTED_SEAT) {
            sees.predictsItsOwn();
        }
        sees.near(heroes[seat], 20).onTeam(seat % 2).always(heroes[Math.min(seat + 1, heroes.length - 1)]);
        sees.always(seat == 0 && heroes.length > 2 ? heroes[2] : null);
    }

    @Override
    public void spectatorInterest(Interest sees) {
        sees.all();
    }
}
