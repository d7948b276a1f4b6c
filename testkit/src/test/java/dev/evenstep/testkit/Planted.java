package dev.evenstep.testkit;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Harmless;
import dev.evenstep.Intermittent;
import dev.evenstep.Memory;
import dev.evenstep.State;
import dev.evenstep.Tick;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dyn4j.geometry.Vector2;

/** Small games with one fault each. */
@SuppressWarnings("all")
final class Planted {
    /** A tick that no test reaches. */
    static final int FAR = 1_000_000;

    private Planted() {}

    abstract static class Base implements Game {
        long sum;

        @Override
        public void step(Tick tick) {
            sum = sum * 31 + tick.input(0).getByte() + value(tick);
        }

        abstract long value(Tick tick);

        @Override
        public void fields(Fields f) {
            sum = f.int64("sum", sum);
        }
    }

    /** Its fault never runs, so only the bytecode can show it. */
    abstract static class Dormant extends Base {
        @Override
        long value(Tick tick) {
            return tick.number() == FAR ? fault(tick) : 0;
        }

        abstract long fault(Tick tick);
    }

    enum Suit {
        HEARTS,
        SPADES
    }

    record Card(int rank) {}

    static final class Unit implements State {
        int x;
        int health;

        @Override
        public void fields(Fields f) {
            x = f.int32("x", x);
        }
    }

    static final class NanoTime extends Base {
        @Override
        long value(Tick tick) {
            return System.nanoTime();
        }
    }

    static final class ClockBehindAnInterface extends Dormant {
        interface Source {
            long read();
        }

        static final class Wall implements Source {
            @Override
            public long read() {
                return Instant.now().toEpochMilli();
            }
        }

        final Source source = new Wall();

        @Override
        long fault(Tick tick) {
            return source.read();
        }
    }

    static final class ClockInConstructor extends Dormant {
        ClockInConstructor() {
            sum = System.nanoTime();
        }

        @Override
        long fault(Tick tick) {
            return 0;
        }
    }

    static final class ClockInFields extends Dormant {
        @Override
        long fault(Tick tick) {
            return 0;
        }

        @Override
        public void fields(Fields f) {
            sum = f.int64("sum", sum == FAR ? System.currentTimeMillis() : sum);
        }
    }

    static final class Unseeded extends Dormant {
        @Override
        long fault(Tick tick) {
            return new Random().nextInt();
        }
    }

    static final class RandomByReference extends Dormant {
        @Override
        long fault(Tick tick) {
            return Stream.generate(Math::random).findFirst().orElseThrow().longValue();
        }
    }

    static final class StaticCounter extends Base {
        static int nextId;

        @Override
        long value(Tick tick) {
            return nextId++;
        }
    }

    static final class StaticArray extends Dormant {
        static final int[][] GRID = new int[2][2];

        @Override
        long fault(Tick tick) {
            return bump(GRID[1]);
        }

        static int bump(int[] row) {
            return row[0]++;
        }
    }

    static final class StaticGenerator extends Dormant {
        static final Random SHARED = new Random(1);

        @Override
        long fault(Tick tick) {
            return SHARED.nextInt();
        }
    }

    static final class StaticObject extends Dormant {
        static final Vector2 WIND = new Vector2();

        @Override
        long fault(Tick tick) {
            return (long) WIND.add(1, 1).x;
        }
    }

    static final class Threaded extends Dormant {
        @Override
        long fault(Tick tick) {
            new Thread(() -> sum++).start();
            return 0;
        }
    }

    static final class Parallel extends Dormant {
        @Override
        long fault(Tick tick) {
            return IntStream.range(0, 9).parallel().findAny().orElseThrow();
        }
    }

    static final class ReadsAFile extends Dormant {
        @Override
        long fault(Tick tick) {
            return Files.exists(Path.of("level")) ? 1 : 0;
        }
    }

    static final class PrintsInAStoredLambda extends Dormant {
        final Runnable announce = () -> System.out.println("Goal");

        @Override
        long fault(Tick tick) {
            announce.run();
            return 0;
        }
    }

    static final class IteratesAHashMap extends Dormant {
        final Map<String, Integer> prices = new HashMap<>();

        @Override
        long fault(Tick tick) {
            return first(prices.values());
        }

        static int first(Iterable<Integer> all) {
            return all.iterator().next();
        }
    }

    static final class CopiesAHashSet extends Dormant {
        @Override
        long fault(Tick tick) {
            return new ArrayList<>(Stream.of(1, 2).collect(Collectors.toSet())).get(0);
        }
    }

    static final class IteratesANestedSet extends Dormant {
        @Override
        long fault(Tick tick) {
            Map<Integer, Set<Suit>> hands = new TreeMap<>();
            hands.computeIfAbsent(0, seat -> new HashSet<>()).add(Suit.HEARTS);
            return hands.get(0).iterator().next().ordinal();
        }
    }

    static final class IteratesSetOf extends Dormant {
        static final Set<Integer> PRIMES = Set.of(2, 3, 5);

        @Override
        long fault(Tick tick) {
            return PRIMES.stream().findFirst().orElseThrow();
        }
    }

    static final class IteratesMapOf extends Dormant {
        @Override
        long fault(Tick tick) {
            Map.of(1, 2, 3, 4).forEach((key, value) -> sum = key);
            return 0;
        }
    }

    static final class IdentityHash extends Dormant {
        @Override
        long fault(Tick tick) {
            return new Unit().hashCode();
        }
    }

    static final class EnumHash extends Base {
        static final GameType<EnumHash> TYPE =
                GameType.builder("enum-hash", setup -> new EnumHash()).build();

        @Override
        long value(Tick tick) {
            return tick.number() < 7 ? 0 : Suit.SPADES.hashCode();
        }
    }

    static final class EnumInObjectsHash extends Dormant {
        final Suit suit = Suit.HEARTS;

        @Override
        long fault(Tick tick) {
            return Objects.hash(sum, suit);
        }
    }

    static final class RecordHash extends Dormant {
        @Override
        long fault(Tick tick) {
            return new Card(3).hashCode();
        }
    }

    static final class Sine extends Dormant {
        @Override
        long fault(Tick tick) {
            return (long) Math.sin(sum);
        }
    }

    static final class TableOfPowers extends Dormant {
        static final double[] POWERS = new double[4];

        static {
            for (int i = 0; i < POWERS.length; i++) {
                POWERS[i] = Math.pow(1.1, i);
            }
        }

        @Override
        long fault(Tick tick) {
            return (long) POWERS[1];
        }
    }

    static final class AngleInAnotherJar extends Dormant {
        @Override
        long fault(Tick tick) {
            return (long) new Vector2(sum, 1).getDirection();
        }
    }

    static final class BlankReason extends Dormant {
        @Harmless(" ")
        @Override
        long fault(Tick tick) {
            return System.nanoTime();
        }
    }

    static final class Throws extends Base {
        @Override
        long value(Tick tick) {
            return 1 / (5 - tick.number());
        }
    }

    static final class ForgetsLastInput extends Base {
        int last;
        int scratch;

        @Override
        long value(Tick tick) {
            scratch = tick.input(1).getByte();
            int pressed = scratch & ~last;
            last = scratch;
            return pressed;
        }
    }

    static final class ForgetsNested extends Base {
        final Unit hero = new Unit();

        @Override
        long value(Tick tick) {
            return hero.health--;
        }

        @Override
        public void fields(Fields f) {
            super.fields(f);
            f.object("hero", hero);
        }
    }

    /** No hash ever differs, since only the drawing would read the health. */
    static final class ForgetsInAList extends Base {
        final List<Unit> units = new ArrayList<>(List.of(new Unit()));

        @Override
        long value(Tick tick) {
            units.forEach(unit -> unit.health--);
            return 0;
        }

        @Override
        public void fields(Fields f) {
            super.fields(f);
            f.list("units", units, Unit::new);
        }
    }

    static final class ForgetsInAListThatStaysEmpty extends Dormant {
        final List<Unit> units = new ArrayList<>();

        @Override
        long fault(Tick tick) {
            units.add(new Unit());
            for (Unit unit : units) {
                unit.x += unit.health++;
            }
            return 0;
        }

        @Override
        public void fields(Fields f) {
            super.fields(f);
            f.list("units", units, Unit::new);
        }
    }

    static final class ForgetsARareFlag extends Base {
        boolean armed;

        @Override
        long value(Tick tick) {
            if (tick.number() == FAR) {
                armed = true;
            }
            return armed ? 1 : 0;
        }
    }

    static final class ForgetsAPendingFlag extends Base {
        boolean pending;

        @Override
        long value(Tick tick) {
            if (pending) {
                sum++;
                pending = false;
            }
            if (tick.number() == FAR) {
                pending = true;
            }
            return 0;
        }
    }

    static final class ForgetsWhatIsOnlyDrawn extends Dormant {
        int winner;

        @Override
        long fault(Tick tick) {
            winner = tick.input(0).getByte();
            return 0;
        }
    }

    static final class ForgetsARareArray extends Dormant {
        final int[] goals = new int[2];

        @Override
        long fault(Tick tick) {
            return goals[1]++;
        }
    }

    static final class ForgetsAHistory extends Base {
        final List<Integer> history = new ArrayList<>();

        @Override
        long value(Tick tick) {
            history.add(tick.number());
            return 0;
        }
    }

    static final class ForgetsAGenerator extends Base {
        final Random seeded = new Random(1);

        @Override
        long value(Tick tick) {
            return seeded.nextInt();
        }
    }

    static final class ForgetsItsDice extends Base {
        final Dice dice = new Dice(1);

        @Override
        long value(Tick tick) {
            return dice.nextInt(6);
        }
    }

    static final class ForgetsItsMemory extends Base {
        final Memory ram = new Memory(64);

        @Override
        long value(Tick tick) {
            ram.putInt(0, ram.getInt(0) + 1);
            return 0;
        }
    }

    static final class ForgetsALibrarysObject extends Base {
        final Vector2 ball = new Vector2();

        @Override
        long value(Tick tick) {
            return (long) ball.add(1, 0).x;
        }
    }

    static final class DoesNotAssign extends Base {
        @Override
        long value(Tick tick) {
            return 1;
        }

        @Override
        public void fields(Fields f) {
            f.int64("sum", sum);
        }
    }

    static final class EmitsFromForgottenState extends Base {
        int beat;

        @Override
        long value(Tick tick) {
            tick.emit(1, beat++);
            return 0;
        }
    }

    static final class IsNeverSaved extends Base implements Intermittent {
        @Override
        long value(Tick tick) {
            return 0;
        }

        @Override
        public boolean canBeSaved() {
            return false;
        }
    }

    /** A restore in the middle of a frame leaves the half of it that was done. */
    static final class KeepsHalfAFrame extends Base implements Intermittent {
        int phase;
        int latch;

        @Override
        long value(Tick tick) {
            latch += tick.input(1).getByte();
            phase = (phase + 1) % 4;
            int done = phase == 0 ? latch : 0;
            latch -= done;
            return done;
        }

        @Override
        public boolean canBeSaved() {
            return phase == 0;
        }

        @Override
        public void fields(Fields f) {
            super.fields(f);
            phase = f.int32("phase", phase);
        }
    }
}
