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
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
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
    /** A restore into a fresh object leaves its loop without an end. It stops once the check has given it up. */
    static final class HangsWhenRestored implements Game {
        int head;
        int tail;
        int sum;

        @Override
        public void step(Tick tick) {
            tail = 2 * tick.number() + 2;
            tail -= head == 2 * tick.number() ? 0 : tail + 1;
            do {
                sum += head++ & 1;
                head &= Short.MAX_VALUE;
            } while (head != tail && !Thread.interrupted());
        }

        @Override
        public void fields(Fields f) {
            sum = f.int32("sum", sum);
        }
    }

    static final class CountsItsSaves implements Game {
        int saves;

        @Override
        public void step(Tick tick) {}

        @Override
        public void fields(Fields f) {
            saves = f.int32("saves", saves) + 1;
        }
    }

    /** Its units are listed, and one is also reached by a field that is not. */
    static final class ForgetsASecondReference implements Game {
        static final class Counter implements State {
            int count;

            @Override
            public void fields(Fields f) {
                count = f.int32("count", count);
            }
        }

        final List<Counter> counters = new ArrayList<>(List.of(new Counter()));
        Counter leader = counters.get(0);

        @Override
        public void step(Tick tick) {
            counters.set(0, new Counter());
            counters.get(0).count = ++leader.count;
            leader = tick.number() % 3 == 0 ? counters.get(0) : leader;
        }

        @Override
        public void fields(Fields f) {
            f.list("counters", counters, Counter::new);
        }
    }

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

    static final class SavesTheWrongField extends Base {
        int x;
        int y;

        @Override
        long value(Tick tick) {
            x++;
            y += 2;
            return y;
        }

        @Override
        public void fields(Fields f) {
            super.fields(f);
            x = f.int32("x", x);
            y = f.int32("y", x);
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

    static final class MaxOfAHashMap extends Dormant {
        @Override
        long fault(Tick tick) {
            return Collections.max(Map.of(1, 0, 2, 0).entrySet(), Map.Entry.comparingByValue())
                    .getKey();
        }
    }

    static final class QueuesASet extends Dormant {
        @Override
        long fault(Tick tick) {
            return new PriorityQueue<>(Set.of(1, 2, 3)).toArray(new Integer[0])[1];
        }
    }

    static final class FlattensSets extends Dormant {
        @Override
        long fault(Tick tick) {
            return Stream.of(Set.of(1, 2)).flatMap(Set::stream).findFirst().orElseThrow();
        }
    }

    static final class SuppliesAHashSet extends Dormant {
        @Override
        long fault(Tick tick) {
            Supplier<Set<Suit>> maker = HashSet::new;
            return maker.get().iterator().next().ordinal();
        }
    }

    static final class RemovesAtRandom extends Dormant {
        @Override
        long fault(Tick tick) {
            return new HashSet<>(List.of(Suit.values()))
                            .removeIf(suit -> tick.random().nextInt(2) == 0)
                    ? 1
                    : 0;
        }
    }

    static final class PrintsASet extends Dormant {
        @Override
        long fault(Tick tick) {
            return Set.of(1, 2).toString().charAt(1);
        }
    }

    static final class ConcatenatesASet extends Dormant {
        @Override
        long fault(Tick tick) {
            return ("all " + Set.of(1, 2)).charAt(5);
        }
    }

    static final class ConcatenatesAnObject extends Dormant {
        @Override
        long fault(Tick tick) {
            return ("id " + new Unit()).length();
        }
    }

    static final class Formats extends Dormant {
        @Override
        long fault(Tick tick) {
            return String.format("%.1f", 1.5).charAt(1);
        }
    }

    static final class LowersCase extends Dormant {
        @Override
        long fault(Tick tick) {
            return "I".toLowerCase().charAt(0);
        }
    }

    static final class PrintsATrace extends Dormant {
        @Override
        long fault(Tick tick) {
            new Exception().printStackTrace();
            return 0;
        }
    }

    static final class CountsInALambda extends Dormant {
        final IntSupplier ids;

        CountsInALambda() {
            int[] count = {0};
            ids = () -> count[0]++;
        }

        @Override
        long fault(Tick tick) {
            return ids.getAsInt();
        }
    }

    static final class ForgetsARareEdge extends Base {
        int previous;

        @Override
        long value(Tick tick) {
            int now = tick.input(1).getByte();
            long pressed = tick.number() == FAR && now != previous ? 1 : 0;
            previous = now;
            return pressed;
        }
    }

    static final class Exits extends Base {

        @Override
        long value(Tick tick) {
            System.exit(3);
            return 0;
        }
    }

    static final class SwapsMemories extends Base {
        Memory front = new Memory(8);
        Memory back = new Memory(8);

        @Override
        long value(Tick tick) {
            Memory shown = front;
            front = back;
            back = shown;
            return 0;
        }

        @Override
        public void fields(Fields f) {
            f.memory("front", front);
            f.memory("back", back);
            super.fields(f);
        }
    }

    static final class MakesAMemory extends Base {
        final List<Memory> chunks = new ArrayList<>();

        @Override
        long value(Tick tick) {
            chunks.add(new Memory(8));
            return 0;
        }

        @Override
        public void fields(Fields f) {
            chunks.forEach(chunk -> f.memory("chunk", chunk));
            super.fields(f);
        }
    }

    static final class ShowsABossAtTimes extends Base {
        Unit boss;

        @Override
        long value(Tick tick) {
            boss = new Unit();
            return 0;
        }

        @Override
        public void fields(Fields f) {
            if (boss != null) {
                f.object("boss", boss);
            }
            super.fields(f);
        }
    }

    static final class GrowsAnArray extends Base {
        int[] trail = {};

        @Override
        long value(Tick tick) {
            trail = Arrays.copyOf(trail, trail.length + 1);
            return 0;
        }

        @Override
        public void fields(Fields f) {
            f.ints("trail", trail);
            super.fields(f);
        }
    }

    static final class ListsSubclasses extends Base {
        final List<State> things = new ArrayList<>();

        @Override
        long value(Tick tick) {
            things.add(new Dice(1));
            return 0;
        }

        @Override
        public void fields(Fields f) {
            f.list("things", things, Unit::new);
            super.fields(f);
        }
    }

    static final class ShowsANullString extends Base {
        String winner;

        @Override
        long value(Tick tick) {
            winner = "nobody";
            return 0;
        }

        @Override
        public void fields(Fields f) {
            winner = f.string("winner", winner);
            super.fields(f);
        }
    }

    static final class ShowsAFixedList extends Base {
        List<Unit> units = List.of();

        @Override
        long value(Tick tick) {
            units = List.of(new Unit());
            return 0;
        }

        @Override
        public void fields(Fields f) {
            f.list("units", units, Unit::new);
            super.fields(f);
        }
    }

    static final class ThrowsInFields extends Base {
        final int[] none = {};

        @Override
        long value(Tick tick) {

            return 0;
        }

        @Override
        public void fields(Fields f) {
            f.object("inner", inner -> inner.int32("first", none[0]));
            super.fields(f);
        }
    }
}
