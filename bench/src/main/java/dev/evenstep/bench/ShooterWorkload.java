package dev.evenstep.bench;

import dev.evenstep.Controls;
import dev.evenstep.Dice;
import dev.evenstep.Entities;
import dev.evenstep.Entity;
import dev.evenstep.EntityGame;
import dev.evenstep.EntityQuery;
import dev.evenstep.GameType;
import dev.evenstep.Input;
import dev.evenstep.InputFormat;
import dev.evenstep.InputWriter;
import dev.evenstep.Interest;
import dev.evenstep.Mode;
import dev.evenstep.Sent;
import dev.evenstep.Setup;
import dev.evenstep.Smooth;
import dev.evenstep.Tick;
import java.util.List;
import java.util.Optional;

/**
 * A woven game in which each player runs about among monsters, and fires four perfectly aimed shots a second. A monster lives for 10 to 30
 * seconds, and every 1 to 3 seconds turns to a new heading at 4 radians a second. The world's size keeps about 120 in each player's sight.
 */
final class ShooterWorkload implements EntityGame {
    /** What the authority's game does, for whoever measures it. The simulator's own copy of the game repeats each call. */
    interface Observer {
        default void onShot(int seat, int shot, boolean hit) {}

        default void onDeath(int id) {}

        /** The game has had that many {@code ticks}. {@code nanos} is the time that its own code has taken, as apart from the engine's. */
        default void onMoved(int ticks, long nanos) {}
    }

    private static final float SIGHT = 30;
    /** In a circle of that radius, were they spread evenly. They are thinner at the edges, and are seen a little further once seen. */
    private static final double SEEN = 96;

    private static final float FULL_TURN = (float) (2 * Math.PI);

    static Observer observer = new Observer() {};

    static class Walker extends Entity {
        @Sent(precision = 0.05)
        @Smooth
        float x;

        @Sent(precision = 0.05)
        @Smooth
        float y;

        @Sent(precision = 0.05)
        @Smooth(fullTurn = 2 * Math.PI)
        float heading;

        @Sent
        int health = 100;

        final float radius = 0.5f;
    }

    static final class Monster extends Walker {
        float speedX;
        float speedY;
        float speed;
        float turnLeft;
        int ticksToTurn;
        int ticksToLive;
    }

    static final class Hero extends Walker {
        @Sent(to = Sent.Audience.OWNER)
        int shots;
    }

    /** A member reads from it which moment it is drawing. */
    static final class Clock extends Entity {
        @Sent(precision = 0.01)
        @Smooth
        double tick;
    }

    final Entities<Entity> things = new Entities<>();
    final Clock clock = things.add(new Clock());
    final Hero[] heroes;
    private final float side;

    private ShooterWorkload(Setup setup, int monsters) {
        side = (float) Math.sqrt(monsters / SEEN * Math.PI) * SIGHT;
        var dice = new Dice(setup.seed());
        heroes = new Hero[setup.seats()];
        for (int seat = 0; seat < heroes.length; seat++) {
            heroes[seat] = things.add(new Hero());
            heroes[seat].owner(seat);
            heroes[seat].x = SIGHT + (float) dice.nextDouble() * (side - 2 * SIGHT);
            heroes[seat].y = SIGHT + (float) dice.nextDouble() * (side - 2 * SIGHT);
        }
        for (int i = 0; i < monsters; i++) {
            spawn(dice).ticksToLive = 1 + dice.nextInt(1800);
        }
    }

    static GameType<ShooterWorkload> type(int monsters) {
        return GameType.builder("shooter-workload", setup -> new ShooterWorkload(setup, monsters))
                .input(InputFormat.held(8).withLag())
                .modes(Mode.AUTHORITATIVE)
                .seats(1, 128)
                .bot(Marksman::new)
                .build();
    }

    private Monster spawn(Dice dice) {
        Monster monster = things.add(new Monster());
        monster.x = (float) dice.nextDouble() * side;
        monster.y = (float) dice.nextDouble() * side;
        monster.speed = (2 + 3 * (float) dice.nextDouble()) / 60;
        monster.ticksToTurn = dice.nextInt(120);
        monster.ticksToLive = 600 + dice.nextInt(1200);
        head(monster, (float) dice.nextDouble() * FULL_TURN);
        return monster;
    }

    private static void head(Monster monster, float heading) {
        monster.heading = heading;
        monster.speedX = monster.speed * (float) Math.cos(heading);
        monster.speedY = monster.speed * (float) Math.sin(heading);
    }

    @Override
    public void step(Tick tick) {
        for (Hero hero : heroes) {
            fire(hero, tick);
            run(hero, tick);
        }
        long began = System.nanoTime();
        for (Entity thing : things) {
            if (thing instanceof Monster monster) {
                move(monster, tick.random());
            }
        }
        clock.tick++;
        observer.onMoved(tick.number() + 1, System.nanoTime() - began);
    }

    private void fire(Hero hero, Tick tick) {
        Input input = tick.input(hero.owner());
        input.getByte();
        if ((byte) hero.shots == input.getByte()) {
            return;
        }
        double aim = input.getShort() * FULL_TURN / 65_536.0;
        int target = input.getInt();
        Optional<EntityQuery.Hit<Entity>> hit = things.asSeenBy(tick, hero.owner())
                .raycast(hero.x, hero.y, 0, Math.cos(aim), Math.sin(aim), 0, 2 * SIGHT, each -> each.id() == target);
        hit.ifPresent(each -> ((Walker) each.entity()).health -= 10);
        if (hit.isPresent() || things.withId(target).isPresent()) {
            observer.onShot(hero.owner(), tick.number(), hit.isPresent());
        }
    }

    private void run(Hero hero, Tick tick) {
        Input input = tick.input(hero.owner());
        hero.heading = input.getByte() * FULL_TURN / 8;
        hero.shots = input.getByte();
        hero.x = Math.max(SIGHT, Math.min(hero.x + 0.1f * (float) Math.cos(hero.heading), side - SIGHT));
        hero.y = Math.max(SIGHT, Math.min(hero.y + 0.1f * (float) Math.sin(hero.heading), side - SIGHT));
    }

    private void move(Monster monster, Dice dice) {
        if (--monster.ticksToTurn <= 0) {
            monster.ticksToTurn = 60 + dice.nextInt(120);
            monster.turnLeft = ((float) dice.nextDouble() - 0.5f) * FULL_TURN;
        }
        if (monster.turnLeft != 0) {
            float turn = Math.max(-4f / 60, Math.min(monster.turnLeft, 4f / 60));
            monster.turnLeft -= turn;
            head(monster, monster.heading + turn);
        }
        monster.x += monster.speedX;
        monster.y += monster.speedY;
        if (--monster.ticksToLive == 0 || Math.min(monster.x, monster.y) < 0 || Math.max(monster.x, monster.y) > side) {
            things.remove(monster);
            observer.onDeath(monster.id());
            spawn(dice);
        }
    }

    @Override
    public Entities<Entity> entities() {
        return things;
    }

    @Override
    public void interest(int seat, Interest sees) {
        sees.near(heroes[seat], SIGHT).predicts(heroes[seat]).always(clock);
    }

    @Override
    public void spectatorInterest(Interest sees) {
        sees.always(clock);
    }

    @Override
    public void predict(Tick tick, List<Integer> seats) {
        seats.forEach(seat -> run(heroes[seat], tick));
    }

    /** Aims at the very centre of a monster, as its own copy has that. Its input names the target, only so that hits can be counted. */
    private static final class Marksman implements Controls<ShooterWorkload> {
        private final Dice dice;
        private int direction;
        private int shots;
        private int aim;
        private int target;

        Marksman(Setup setup, int seat) {
            dice = new Dice(seat);
        }

        @Override
        public void read(ShooterWorkload game, InputWriter input) {
            direction = dice.nextInt(45) == 0 ? dice.nextInt(8) : direction;
            Hero own = game.heroes[input.seat()];
            if ((input.tick() + input.seat()) % 15 == 0) {
                List<Entity> near = game.things.current().near(own, 25);
                near.removeIf(each -> !(each instanceof Monster));
                if (!near.isEmpty()) {
                    Entity chosen = near.get(dice.nextInt(near.size()));
                    aim = (int) Math.round(Math.atan2(chosen.y() - own.y, chosen.x() - own.x) / FULL_TURN * 65_536);
                    target = chosen.id();
                    shots++;
                }
            }
            input.putByte(direction);
            input.putByte(shots);
            input.putShort(aim);
            input.putInt(target);
        }
    }
}
