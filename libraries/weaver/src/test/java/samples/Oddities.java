package samples;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.DefaultPool;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.Pool;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Tick;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntSupplier;
import java.util.function.Supplier;

/** Small games, each for one test. */
public final class Oddities {
    public static final GameType<Chain> CHAIN = type("chain", Chain::new);
    public static final GameType<Unsavable> UNSAVABLE = type("unsavable", Unsavable::new);
    public static final GameType<Failing> FAILING = type("failing", Failing::new);
    public static final GameType<Hazards> HAZARDS = type("hazards", Hazards::new);
    public static final GameType<Bonus> BONUS = type("bonus", Bonus::new);
    public static final GameType<Drawn> DRAWN = type("drawn", Drawn::new);

    public static final GameType<LateInitializer> LATE_INITIALIZER = type("late-initializer", LateInitializer::new);
    public static final GameType<MovedKey> MOVED_KEY = type("moved-key", MovedKey::new);
    public static final GameType<Keys> KEYS = type("keys", Keys::new);

    private Oddities() {}

    private static <G extends Game> GameType<G> type(String name, Supplier<G> factory) {
        return GameType.builder(name, setup -> factory.get()).fingerprint("own").build();
    }

    /** A list that is far deeper than any stack. */
    public static final class Chain implements Game {
        static final class Link {
            Link next;
            int hp;
        }

        final List<Link> heads = new ArrayList<>();

        @Override
        public void step(Tick tick) {
            heads.add(null);
            for (int i = 0; i < (tick.number() == 0 ? 1 : 200_000); i++) {
                var link = new Link();
                link.hp = tick.input(0).getByte();
                link.next = heads.set(tick.number(), link);
            }
        }
    }

    public static final class Unsavable implements Game {
        final List<Object> things = new ArrayList<>();

        @Override
        public void step(Tick tick) {
            things.add(new ConcurrentHashMap<String, String>());
        }
    }

    public static final class Bonus implements Game {
        transient int sinceBonus;
        int score;

        @Override
        public void step(Tick tick) {
            score += ++sinceBonus % 5 == 0 ? 1 : 0;
        }
    }

    public static final class Failing implements Game {
        @Override
        public void step(Tick tick) {
            IntSupplier share = () -> 1 / tick.number();
            tick.emit(0, 0, share.getAsInt());
        }
    }

    public static final class Hazards implements Game {
        static int shared;
        static final Vector2 WIND = new Vector2();
        static final Pool<Vector2> POOL = new DefaultPool<>(Vector2::new);
        final Vector2 borrowed = Vector2.Y;
        long sum;

        @Override
        public void step(Tick tick) {
            if (tick.number() < 0) {
                sum += System.nanoTime();
                sum += System.nanoTime();
                sum += UUID.randomUUID().version() + shared++;
            }
            sum += MathUtils.random(5) + new Random().nextInt();
            borrowed.add(1, 0);
            if (tick.number() < 0) {
                WIND.set(POOL.obtain());
            }
            sum += (long) WIND.x;
        }
    }

    /** The first step fills its sets with cheap keys, and then makes them dear, as a forged snapshot could. Its tick's number says how. */
    public static final class Keys implements Game {
        public enum Forgery {
            ONE_HASH,
            ONE_HASH_IN_THE_JDK,
            SHARED_PARTS,
            SHARED_LISTS,
            SHARED_COMPARATORS,
            ENDLESS_LOOP
        }

        static final class Key {
            int number;
            Key left;
            Key right;
            Key next;

            @Override
            public int hashCode() {
                int hash = Objects.hash(number, left, right);
                for (Key each = next; each != null; each = each.next) {
                    hash++;
                }
                return hash;
            }

            @Override
            public boolean equals(Object other) {
                return this == other;
            }
        }

        static final class Twice implements Comparator<Integer> {
            Twice inner;

            @Override
            public int compare(Integer first, Integer second) {
                return inner == null
                        ? first.compareTo(second)
                        : Integer.compare(inner.compare(first, second), inner.compare(second, first));
            }
        }

        final Set<Object> set = new HashSet<>();
        final Twice order = new Twice();
        final Set<Integer> sorted = new TreeSet<>(order);

        @Override
        public void step(Tick tick) {
            var keys = new ArrayList<Key>();
            var lists = new ArrayList<List<Object>>();
            for (int i = 0; i < 30_000; i++) {
                keys.add(new Key());
                keys.get(i).number = i;
                lists.add(new ArrayList<>(List.of(i)));
            }
            set.addAll(keys);
            set.addAll(lists);
            sorted.addAll(List.of(1, 2));
            Forgery forgery = Forgery.values()[tick.number()];
            Twice innermost = order;
            for (int i = 1; i < keys.size(); i++) {
                switch (forgery) {
                    case ONE_HASH -> keys.get(i).number = 0;
                    case ONE_HASH_IN_THE_JDK -> lists.get(i).add(-31 * i);
                    case SHARED_PARTS -> {
                        keys.get(i).left = i < 100 ? keys.get(i - 1) : null;
                        keys.get(i).right = keys.get(i).left;
                    }
                    case SHARED_LISTS -> lists.get(i).addAll(Collections.nCopies(i < 100 ? 2 : 0, lists.get(i - 1)));
                    case SHARED_COMPARATORS -> {
                        if (i < 100) {
                            innermost.inner = new Twice();
                            innermost = innermost.inner;
                        }
                    }
                    case ENDLESS_LOOP -> keys.get(0).next = keys.get(0);
                }
            }
        }
    }

    /** Each step takes the last key out of its set, changes it, and puts it back. So the set's order never changes. */
    public static final class MovedKey implements Game {
        final Vector2 key = new Vector2();
        final Set<Object> set = new HashSet<>(List.of("first", key));

        @Override
        public void step(Tick tick) {
            tick.emit(0, set.remove(key) ? 1 : 0);
            set.add(key.add(1, 0));
        }
    }

    /** The first step that a process runs sets off an initializer, which draws a number. */
    public static final class LateInitializer implements Game {
        static final class Table {
            static final int ZERO = new Random().nextInt(1);

            private Table() {}
        }

        double sum;

        @Override
        public void step(Tick tick) {
            sum += Table.ZERO + Math.random();
        }
    }

    /** Gives a renderer its objects. A step is the first to hash them. */
    public static final class Drawn implements Game, Supplier<Object> {
        static final class Token {}

        final ObjectMap<Token, String> labels = new ObjectMap<>();
        Token latest = new Token();

        @Override
        public void step(Tick tick) {
            labels.put(latest, "seen");
            latest = new Token();
        }

        @Override
        public Object get() {
            return latest;
        }
    }
}
