package dev.evenstep.testkit;

import dev.evenstep.Dice;
import dev.evenstep.Fields;
import dev.evenstep.Harmless;
import dev.evenstep.HiddenDice;
import dev.evenstep.Intermittent;
import dev.evenstep.Memory;
import dev.evenstep.Tick;
import dev.evenstep.testkit.Planted.Base;
import dev.evenstep.testkit.Planted.Card;
import dev.evenstep.testkit.Planted.Suit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.dyn4j.geometry.Vector2;

/** Deterministic games that a careless check would blame. */
@SuppressWarnings("all")
final class Innocent {
    private Innocent() {}

    static final class OrdinaryJava extends Base {
        static final int[][] TABLE = {{1, 2}, {3, 4}};
        static final List<String> NAMES = List.of("ace", "king");
        static final Map<String, Integer> VALUES = Map.of("ace", 11, "king", 10);
        static final Set<Integer> PRIMES = Set.of(2, 3, 5);
        static final Vector2 DOWN = new Vector2(0, -2).multiply(0.5);
        static final long LOADED_AT = System.nanoTime();

        record Key(int x, String name) {
            @Override
            public int hashCode() {
                return Objects.hash(x, name);
            }
        }

        @Override
        long value(Tick tick) {
            Suit suit = Suit.values()[tick.random().nextInt(2)];
            int[] row = TABLE[suit.ordinal()].clone();
            row[0] += switch (suit) {
                case HEARTS -> 1;
                case SPADES -> 2;
            };
            Map<Card, List<Integer>> lookups = new HashMap<>();
            lookups.computeIfAbsent(new Card(1), card -> new ArrayList<>()).add(row[0]);
            long total =
                    lookups.get(new Card(1)).stream().mapToInt(each -> each).sum();
            for (Map<Suit, Integer> ordered :
                    List.<Map<Suit, Integer>>of(new EnumMap<>(Suit.class), new LinkedHashMap<>(), new TreeMap<>())) {
                ordered.put(suit, 1);
                for (var entry : ordered.entrySet()) {
                    total += entry.getValue();
                }
            }
            for (int prime : new TreeSet<>(PRIMES)) {
                total += prime;
            }
            total += PRIMES.stream().sorted().findFirst().orElseThrow();
            total += NAMES.stream().map(VALUES::get).reduce(0, Integer::sum);
            total += NAMES.stream()
                    .collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.counting()))
                    .values()
                    .iterator()
                    .next();
            total += ("card " + new Card(2) + suit).hashCode()
                    + new Key(1, NAMES.get(0)).hashCode()
                    + Arrays.hashCode(row);
            total += Arrays.deepHashCode(TABLE);
            total += new Random(tick.number()).nextInt(9);
            if (total == Planted.FAR) {
                throw new IllegalStateException("Too much: " + total + String.format(" %s", suit));
            }
            return total
                    + (long) (StrictMath.sin(total) * 1.5f
                            + Math.sqrt(2)
                            + Math.floor(DOWN.copy().multiply(3).y));
        }
    }

    static final class Scratch extends Base {
        final int[] counts = new int[8];
        final List<Integer> found = new ArrayList<>();
        final StringBuilder text = new StringBuilder();
        final Dice dice = new Dice(0);
        final Vector2 vector = new Vector2();
        final int[] rarely = new int[2];
        int best;
        int rare;
        float shownAt;

        @Override
        long value(Tick tick) {
            Arrays.fill(counts, 0);
            found.clear();
            text.setLength(0);
            dice.reseed(sum);
            best = 0;
            for (int seat = 0; seat < tick.seats(); seat++) {
                int key = tick.input(seat).getByte() & 7;
                best = Math.max(best, ++counts[key]);
                found.add(key);
                text.append(key);
            }
            if (tick.number() == Planted.FAR) {
                rare = 3;
                rarely[1] = counts[0];
                rarely[1]++;
                rarely[0] = counts[1];
                return twice() + rarely[0] + rarely[1];
            }
            shownAt = sum / 2f;
            return best
                    + found.get(0)
                    + text.length()
                    + dice.nextInt(6)
                    + (long) vector.set(best, 1).add(1, 1).x;
        }

        int twice() {
            return rare * 2;
        }
    }

    static final class Bullets extends Base {
        final List<Planted.Unit> flying = new ArrayList<>();
        Planted.Unit newest;
        boolean dirty;

        @Override
        long value(Tick tick) {
            if (tick.number() % 3 == 0) {
                newest = new Planted.Unit();
                flying.add(newest);
                dirty = true;
            }
            flying.removeIf(bullet -> ++bullet.x > 7);
            if (dirty) {
                flying.sort(Comparator.comparingInt(bullet -> -bullet.x));
                dirty = false;
            }
            return flying.size();
        }

        @Override
        public void fields(Fields f) {
            super.fields(f);
            f.list("flying", flying, Planted.Unit::new);
        }
    }

    static final class Caches extends Base {
        final Map<Card, Integer> squares = new HashMap<>();
        int[] table;
        int lastKey = -1;
        int lastCube;

        @Override
        long value(Tick tick) {
            int key = tick.input(0).getByte() & 7;
            if (table == null) {
                table = IntStream.range(0, 8).toArray();
            }
            if (key != lastKey) {
                lastKey = key;
                lastCube = key * key * key;
            }
            return squares.computeIfAbsent(new Card(key), card -> card.rank() * card.rank()) + table[key] + lastCube;
        }
    }

    static final class Suppressed extends Base {
        @Harmless("It is only shown in the profiler.")
        static long spent;

        @Harmless("It counts rollbacks too, on purpose.")
        int steps;

        @Override
        long value(Tick tick) {
            steps++;
            spent += now();
            return 0;
        }

        @Harmless("It only feeds the profiler.")
        long now() {
            return deeper();
        }

        long deeper() {
            return System.nanoTime();
        }
    }

    /** What it has of a frame is dropped by a restore. */
    static final class Emulator extends Base implements Intermittent {
        final Memory ram = new Memory(3 * Memory.PAGE_BYTES);
        final HiddenDice dice = new HiddenDice(1, 2);
        int phase;
        int latch;

        @Override
        long value(Tick tick) {
            latch += tick.input(1).getByte();
            phase = (phase + 1) % 4;
            if (phase == 0) {
                ram.put(dice.nextInt(ram.size()), (byte) latch);
                latch = 0;
            }
            return 0;
        }

        @Override
        public boolean canBeSaved() {
            return phase == 0;
        }

        @Override
        public void fields(Fields f) {
            super.fields(f);
            f.memory("ram", ram);
            f.object("dice", dice);
            phase = f.int32("phase", phase);
            latch = phase == 0 ? 0 : latch;
        }
    }

    static final class Orderless extends Base {
        final int[] count = {0};
        final IntSupplier ids;

        Orderless() {
            int[] shown = count;
            ids = () -> shown[0]++;
        }

        @Override
        long value(Tick tick) {
            Set<Integer> keys = new HashSet<>(Set.of(1, 2, 3));
            keys.removeIf(key -> key > 2);
            return Collections.max(keys)
                    + Stream.of(List.of(1)).flatMap(List::stream).findFirst().orElseThrow()
                    + "I".toLowerCase(Locale.ROOT).length()
                    + ids.getAsInt();
        }

        @Override
        public void fields(Fields f) {
            super.fields(f);
            f.ints("count", count);
        }
    }

    static final class KeyedCache extends Base {
        int lastKey;
        int cube;

        @Override
        long value(Tick tick) {
            int key = tick.input(0).getByte() & 7;
            if (key != lastKey) {
                cube = key * key * key;
            }
            lastKey = key;
            return cube;
        }
    }

    static final class DoubleBuffer extends Base {
        int[] front = {0};
        int[] back = {0};

        @Override
        long value(Tick tick) {
            int[] drawn = back;
            drawn[0] = front[0] + tick.number();
            back = front;
            front = drawn;
            return 0;
        }

        @Override
        public void fields(Fields f) {
            super.fields(f);
            f.ints("front", front);
        }
    }
}
