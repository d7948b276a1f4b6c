package samples;

import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.graphics.Texture;
import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.RandomXS128;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.Array;
import com.badlogic.gdx.utils.IdentityMap;
import com.badlogic.gdx.utils.IntMap;
import com.badlogic.gdx.utils.ObjectMap;
import com.badlogic.gdx.utils.ObjectSet;
import com.badlogic.gdx.utils.Pool;
import dev.evenstep.AutomaticState;
import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Effect;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Memory;
import dev.evenstep.Mode;
import dev.evenstep.Setup;
import dev.evenstep.State;
import dev.evenstep.Tick;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/**
 * A plain game with every construct that the weaver handles. Its seed and its input decide a random graph of them and random changes to
 * that, and all that it reads goes into an effect, so a wrong restore shows even where a hash would not.
 */
public final class Menagerie implements Game {
    public static final GameType<Menagerie> TYPE = SampleBot.type("menagerie", Menagerie::new, Mode.values());

    enum Team {
        RED,
        GREEN,
        BLUE {
            @Override
            int bonus() {
                return 7;
            }
        };

        int bonus() {
            return name().length();
        }
    }

    record Cell(int x, Team team, Unit unit) {}

    interface Behaviour {
        int act(Unit self);
    }

    /** Compared by identity, and reached only through a static table. */
    static final class Species implements Cloneable {
        static final Species[] ALL = {new Species(), new Species(), new Species()};
        int legs = 4;

        Species mutant() {
            try {
                return (Species) clone();
            } catch (CloneNotSupportedException e) {
                throw new AssertionError(e);
            }
        }
    }

    abstract static class Unit {
        final int id;
        final Vector2 position = new Vector2();
        final transient Vector2 scratch = new Vector2();
        Texture art;
        int hp = 9;
        Unit target;
        Object carried;
        Species species;
        Species mutation;
        Behaviour behaviour;

        Unit(int id) {
            this.id = id;
        }
    }

    static final class Soldier extends Unit {
        byte small;
        char letter = 'a';
        short medium;
        float aim;
        boolean crouching;

        Soldier(int id) {
            super(id);
        }
    }

    final class Healer extends Unit {
        long[] cures = {};

        Healer(int id) {
            super(id);
        }

        void heal() {
            cures = Arrays.copyOf(cures, cures.length % 5 + 1);
            cures[cures.length - 1] = digest;
        }
    }

    static final class Deck extends ArrayList<Unit> {
        int drawn;

        @Override
        public boolean add(Unit unit) {
            drawn++;
            return super.add(unit);
        }
    }

    static final class Ledger extends HashMap<Team, Integer> {}

    /** Controls its own bytes, and has an automatic part in turn. */
    static final class Wallet implements State {
        final Purse purse = new Purse();
        int coins;

        @Override
        public void fields(Fields f) {
            coins = f.int32("coins", coins);
            f.object("purse", purse);
        }
    }

    static final class Purse implements AutomaticState {
        final List<String> notes = new ArrayList<>();
    }

    private final List<Unit> units = new ArrayList<>();
    private final Random random;
    private final Random fastRandom;
    private final Map<Unit, Integer> byUnit = new HashMap<>();
    private final IdentityHashMap<Vector2, Unit> byPosition = new IdentityHashMap<>();
    private final Set<Cell> cells = new HashSet<>();
    private final ObjectMap<Unit, String> names = new ObjectMap<>();
    private final ObjectSet<Object> marked = new ObjectSet<>();
    private final IdentityMap<Vector2, Team> owners = new IdentityMap<>();
    private final IntMap<Unit> byId = new IntMap<>();
    private final Array<Vector2> sparks = new Array<>(Vector2[]::new);
    private final Pool<Vector2> sparkPool = new Pool<>() {
        @Override
        protected Vector2 newObject() {
            return new Vector2();
        }
    };
    private final Memory land = new Memory(5000);
    private final Wallet wallet = new Wallet();
    private final Setup setup;
    private int[][] grid = new int[2][2];
    private int nextId;
    private long digest;

    Menagerie(Setup setup) {
        this.setup = setup;
        random = new Random(setup.seed());
        fastRandom = new RandomXS128(setup.seed());
        for (int i = 0; i < 4; i++) {
            spawn();
        }
    }

    private Unit any() {
        return units.get(random.nextInt(units.size()));
    }

    private Team team() {
        return Team.values()[fastRandom.nextInt(3)];
    }

    private void spawn() {
        Unit unit = random.nextBoolean() ? new Soldier(nextId++) : new Healer(nextId++);
        units.add(unit);
        Unit friend = any();
        int boost = random.nextInt(5);
        unit.behaviour = boost == 0 ? this::strength : self -> friend.hp + boost;
        unit.species = Species.ALL[boost % 3];
        unit.mutation = unit.species.mutant();
        byId.put(unit.id, unit);
    }

    private int strength(Unit unit) {
        return unit.hp * setup.seats();
    }

    private void kill(Unit unit) {
        units.remove(unit);
        byUnit.remove(unit);
        byPosition.remove(unit.position);
        cells.removeIf(cell -> cell.unit == unit);
        names.remove(unit);
        marked.remove(unit);
        owners.remove(unit.position);
        byId.remove(unit.id);
        // Others may go on pointing at it, but it keeps no further dead alive.
        unit.target = null;
        unit.carried = null;
        unit.behaviour = null;
    }

    @Override
    public void step(Tick tick) {
        for (int seat = 0; seat < tick.seats(); seat++) {
            change(any(), (tick.input(seat).getByte() + random.nextInt(1 << 16)) & 0xffff);
        }
        for (Unit unit : units) {
            read(unit.behaviour.act(unit)
                    + (unit.target == null ? 0 : unit.target.hp)
                    + Arrays.asList(Species.ALL).indexOf(unit.species)
                    + unit.mutation.legs);
            readCarried(unit.carried);
        }
        byUnit.forEach((unit, count) -> read(unit.id + count));
        byPosition.values().forEach(unit -> read(unit.id));
        cells.forEach(cell -> read(cell.hashCode()));
        names.keys().forEach(unit -> read(names.get(unit).length() + unit.id));
        marked.forEach(each -> read(each instanceof Unit unit ? unit.id : each.hashCode()));
        owners.values().forEach(team -> read(team.bonus()));
        read(wallet.coins + wallet.purse.notes.size() + land.getInt(4090) + grid[1][1] + sparks.size);
        tick.emit(0, Effect.NO_SEAT, digest);
    }

    private void read(long value) {
        digest = Dice.mix(digest + value);
    }

    private void change(Unit unit, int choice) {
        switch (choice % 16) {
            case 0 -> {
                if (units.size() < 9) {
                    spawn();
                }
            }
            case 1 -> {
                if (units.size() > 2) {
                    kill(unit);
                }
            }
            case 2 -> unit.target = choice % 5 == 0 ? null : any();
            case 3 -> byUnit.merge(unit, unit.hp--, Integer::sum);
            case 4 -> byPosition.put(unit.position, any());
            case 5 -> cells.add(new Cell(choice % 2, team(), unit));
            case 6 -> names.put(unit, "unit " + choice);
            case 7 -> marked.add(choice % 3 == 0 ? team() : unit);
            case 8 -> owners.put(unit.position, team());
            case 9 -> move(unit, choice);
            case 10 -> {
                if (sparks.size > choice % 5) {
                    sparkPool.free(sparks.pop());
                } else {
                    sparks.add(sparkPool.obtain().add(1, 1));
                }
            }
            case 11 -> {
                land.putInt(4090, choice);
                wallet.coins += choice;
                wallet.purse.notes.add("note " + choice % 7);
                wallet.purse.notes.removeIf(("note " + choice % 5)::equals);
                grid = choice % 3 == 0 ? new int[2 + choice % 2][3] : grid;
                grid[1][1]++;
            }
            case 12 -> changeCarried(unit.carried);
            default -> unit.carried = make(choice / 16);
        }
    }

    private void move(Unit unit, int choice) {
        unit.position.add(unit.scratch.set(1, 0).rotateRad((float)
                Math.atan2(random.nextGaussian(), Math.pow(1.1, choice % 9.5))));
        read(Math.round(unit.position.len() * MathUtils.sin(choice)));
        unit.mutation.legs += MathUtils.random(3) + (int) (3 * Math.random()) + new RandomXS128().nextInt(3);
        if (unit instanceof Soldier soldier) {
            soldier.small--;
            soldier.letter += (char) 1000;
            soldier.medium -= (short) 999;
            soldier.aim = soldier.aim / 2 + choice;
            soldier.crouching = !soldier.crouching;
        } else {
            ((Healer) unit).heal();
        }
    }

    @SuppressWarnings("UnnecessaryStringBuilder") // The builder itself is state.
    private Object make(int choice) {
        Comparator<Unit> order = Comparator.<Unit>comparingInt(unit -> unit.id % 3)
                .thenComparing(unit -> unit.id)
                .reversed();
        return switch (choice % 26) {
            case 0 -> new Deck();
            case 1 -> new Ledger();
            case 2 -> new ArrayDeque<>(units);
            case 3 -> new PriorityQueue<>(order);
            case 4 -> new TreeSet<>(order);
            case 5 -> new TreeMap<Team, Integer>(Comparator.reverseOrder());
            case 6 -> new EnumMap<Team, Integer>(Team.class);
            case 7 -> EnumSet.noneOf(Team.class);
            case 8 -> List.copyOf(units);
            case 9 -> Set.of(team(), any(), "text");
            case 10 -> Map.of(any(), 1, team(), 2);
            case 11 -> Collections.unmodifiableList(units);
            case 12 -> units.stream().collect(Collectors.groupingBy(unit -> unit.species));
            case 13 -> units.stream().collect(Collectors.toSet());
            case 14 -> Optional.of(any());
            case 15 -> new StringBuilder(4);
            case 16 -> new BitSet();
            case 17 -> new AtomicInteger();
            case 18 -> new Dice(choice);
            case 19 -> new Random();
            case 20 -> new Wallet();
            case 21 -> units.toArray(new Unit[0]);
            case 22 ->
                List.of(
                        Color.RED,
                        1.5,
                        2L,
                        'c',
                        true,
                        BigInteger.TEN.pow(30),
                        Duration.ofMillis(choice),
                        Soldier.class,
                        Mode.LOCKSTEP,
                        Bytes.of((byte) 1));
            case 23 -> new CopyOnWriteArrayList<>(units);
            case 24 -> new boolean[] {true, false};
            default -> new Object();
        };
    }

    @SuppressWarnings("unchecked") // Those are what make() gives.
    private void changeCarried(Object carried) {
        if (carried instanceof Deck deck) {
            deck.add(any());
        } else if (carried instanceof EnumSet<?> teams) {
            ((Set<Team>) teams).add(team());
        } else if (carried instanceof Queue<?>
                || carried instanceof TreeSet<?>
                || carried instanceof CopyOnWriteArrayList<?>) {
            ((Collection<Unit>) carried).add(any());
        } else if (carried instanceof Ledger || carried instanceof TreeMap<?, ?> || carried instanceof EnumMap<?, ?>) {
            ((Map<Team, Integer>) carried).merge(team(), 1, Integer::sum);
        } else if (carried instanceof StringBuilder text) {
            text.append(nextId);
        } else if (carried instanceof BitSet bits) {
            bits.flip(random.nextInt(200));
        } else if (carried instanceof Unit[] array) {
            array[0] = any();
        } else if (carried instanceof boolean[] flags) {
            flags[1] = !flags[1];
        }
    }

    private void readCarried(Object carried) {
        if (carried instanceof Collection<?> collection) {
            collection.forEach(this::readCarried);
            read(carried instanceof Deck deck ? deck.drawn : 0);
        } else if (carried instanceof Map<?, ?> map) {
            readCarried(map.keySet());
            readCarried(map.values());
        } else if (carried instanceof Optional<?> optional) {
            readCarried(optional.orElseThrow());
        } else if (carried instanceof Unit[] array) {
            readCarried(Arrays.asList(array));
        } else if (carried instanceof Unit unit) {
            read(unit.id + byId.size + (byId.get(unit.id) == unit ? 100 : 0));
        } else if (carried instanceof Dice dice) {
            read(dice.nextLong());
        } else if (carried instanceof Random generator) {
            read(generator.nextLong());
        } else if (carried instanceof AtomicInteger counter) {
            read(counter.incrementAndGet());
        } else if (carried instanceof Wallet own) {
            read(own.coins++);
        } else if (carried instanceof boolean[] flags) {
            read(Arrays.hashCode(flags));
        } else if (carried instanceof StringBuilder text) {
            read(text.length());
        } else if (carried != null) {
            read(carried == Color.RED ? 1 : carried.hashCode());
        }
    }
}
