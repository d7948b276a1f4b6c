package samples;

import com.badlogic.gdx.math.MathUtils;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.utils.ObjectMap;
import dev.evenstep.Game;
import dev.evenstep.GameType;
import dev.evenstep.Tick;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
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
    public static final GameType<Drawn> DRAWN = type("drawn", Drawn::new);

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

    public static final class Failing implements Game {
        @Override
        public void step(Tick tick) {
            IntSupplier share = () -> 1 / tick.number();
            tick.emit(0, 0, share.getAsInt());
        }
    }

    public static final class Hazards implements Game {
        static int shared;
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
