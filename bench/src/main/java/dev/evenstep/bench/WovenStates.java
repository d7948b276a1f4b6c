package dev.evenstep.bench;

import dev.evenstep.Dice;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.dyn4j.dynamics.Body;
import org.dyn4j.geometry.Convex;
import org.dyn4j.geometry.Geometry;
import org.dyn4j.geometry.MassType;
import org.dyn4j.geometry.Vector2;
import org.dyn4j.world.World;
import org.jspecify.annotations.Nullable;

/** The games whose state {@link AutomaticSave} saves. None has a {@code fields}. */
public final class WovenStates {
    private WovenStates() {}

    /** {@code pile}, or a number of units. */
    public static GameType<Game> type(String state) {
        return GameType.<Game>builder(
                        "saved", setup -> state.equals("pile") ? new Pile() : new Army(Integer.parseInt(state)))
                .build();
    }

    static final class Vector {
        float x;
        float y;
    }

    static class Unit {
        Vector position = new Vector();
        Vector velocity = new Vector();

        @Nullable
        Unit target;

        int health = 100;
    }

    static final class Archer extends Unit {
        int arrows = 20;
    }

    /** Units of two classes, each with two vectors and a target. No field is final, so a save must store them all. */
    static final class Army implements Game {
        List<Unit> units = new ArrayList<>();

        Army() {}

        Army(int size) {
            var dice = new Dice(1);
            IntStream.range(0, size).forEach(i -> units.add(i % 2 == 0 ? new Unit() : new Archer()));
            // A target comes earlier in the list, since Kryo recurses.
            IntStream.range(1, size).forEach(i -> units.get(i).target = units.get(dice.nextInt(i)));
        }

        @Override
        public void step(Tick tick) {
            for (Unit unit : units) {
                Unit target = unit.target;
                if (target != null) {
                    unit.velocity.x = (target.position.x - unit.position.x) / 100 + 1;
                    target.health -= unit instanceof Archer archer ? archer.arrows : 1;
                }
                unit.position.x += unit.velocity.x;
                unit.position.y += unit.velocity.y;
            }
        }
    }

    /** 200 circles and squares in a box, of which one is kicked on each tick. */
    static final class Pile implements Game {
        private static final int WALLS = 3;
        private final World<Body> world = new World<>();

        Pile() {
            add(Geometry.createRectangle(22, 1), MassType.INFINITE, 0, -0.5);
            add(Geometry.createRectangle(1, 200), MassType.INFINITE, -10.5, 100);
            add(Geometry.createRectangle(1, 200), MassType.INFINITE, 10.5, 100);
            for (int i = 0; i < 200; i++) {
                int row = i / 20;
                add(
                        i % 2 == 0 ? Geometry.createCircle(0.4) : Geometry.createSquare(0.8),
                        MassType.NORMAL,
                        i % 20 * 0.95 - 9 + row % 2 * 0.2,
                        row + 0.5);
            }
        }

        private void add(Convex shape, MassType mass, double x, double y) {
            var body = new Body();
            body.addFixture(shape);
            body.setMass(mass);
            body.translate(x, y);
            world.addBody(body);
        }

        @Override
        public void step(Tick tick) {
            world.getBody(WALLS + tick.random().nextInt(200))
                    .applyImpulse(new Vector2(tick.random().nextDouble() - 0.5, 1));
            world.step(1);
        }
    }
}
