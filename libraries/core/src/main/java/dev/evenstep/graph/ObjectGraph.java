package dev.evenstep.graph;

import dev.evenstep.AutomaticState;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.HiddenDice;
import dev.evenstep.Setup;
import dev.evenstep.State;
import dev.evenstep.graph.GraphWalk.Scope;
import dev.evenstep.internal.NotWovenException;
import dev.evenstep.protocol.ByteReader;
import dev.evenstep.protocol.ByteWriter;
import dev.evenstep.protocol.MalformedException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that one {@link AutomaticState} reaches.
 *
 * <p>Its <b>initial objects</b> are those that it reached when the game had just been made. Every member makes the same ones, so a
 * snapshot can name them by their order. A snapshot is loaded into those objects, so they keep their transient fields. It is also how
 * an object is named that could not be made again, such as a lambda of the JDK's.
 */
public final class ObjectGraph implements State {
    /** The number of an object that is not initial. */
    static final int NOT_INITIAL = -1;

    /** A stream of {@link HiddenDice} that a game is unlikely to use itself. */
    private static final long FACTORY_STREAM = Long.MIN_VALUE;

    private final WovenRoot root;
    private final WovenProgram program;
    private final List<Object> initial = new ArrayList<>();
    private final IdentityHashMap<Object, Integer> initialNumbers = new IdentityHashMap<>();
    private final AssetNames initialAssets;
    private int latestSize;

    private ObjectGraph(WovenRoot root) {
        this.root = root;
        program = root.wovenProgram();
        initialAssets = new AssetNames(program);
        initial.add(root);
        initialNumbers.put(root, 0);
        root.wovenGraph(this);
    }

    /** Throws a {@link NotWovenException} if it has not been woven. */
    public static ObjectGraph of(AutomaticState state) {
        if (!(state instanceof WovenRoot root)) {
            throw new NotWovenException(state, "fields");
        }
        ObjectGraph graph = root.wovenGraph();
        return graph != null && graph.root == root ? graph : new ObjectGraph(root);
    }

    /** Runs a game's factory, and notes the initial objects of what it makes. */
    public static <G extends Game> G create(Function<Setup, G> factory, Setup setup) {
        long outer = StepContext.enter(new HiddenDice(setup.seed(), FACTORY_STREAM).nextLong());
        G game;
        try {
            game = factory.apply(setup);
        } finally {
            StepContext.leave(outer);
        }
        if (game instanceof WovenRoot root) {
            automaticStatesOf(root).forEach(state -> new ObjectGraph(state).noteInitialObjects());
        }
        return game;
    }

    /** The game itself, or if that has a {@code fields} of its own, those inside it. */
    private static Stream<WovenRoot> automaticStatesOf(WovenRoot game) {
        WovenProgram program = game.wovenProgram();
        if (program.classOf(game).kind() != StateClass.Kind.HAND_WRITTEN) {
            return Stream.of(game);
        }
        return new GraphWalk(program, Scope.WITH_HAND_WRITTEN)
                .run(game).stream().skip(1).filter(WovenRoot.class::isInstance).map(WovenRoot.class::cast);
    }

    private void noteInitialObjects() {
        for (Object object : initialAssets.addAll(root, Scope.WITH_HAND_WRITTEN)) {
            if (initialNumbers.putIfAbsent(object, initial.size()) == null) {
                initial.add(object);
            }
        }
    }

    @Override
    public void fields(Fields f) {
        if (f instanceof GraphFields whole) {
            whole.graph(this);
        } else {
            new GraphDescriber(program, f).run(root);
        }
    }

    /** Writes all but the objects that have a {@code fields} of their own, which the caller must visit next. A hash must not name assets. */
    @SuppressWarnings("exports") // Only the engine calls it.
    public State write(ByteWriter out, boolean namesAssets) {
        var writer = new GraphWriter(this, namesAssets, latestSize);
        latestSize = writer.write(out);
        return writer.handWritten();
    }

    /** The opposite of {@link #write}. If it throws, the game is in no state to be used. */
    @SuppressWarnings("exports")
    public State read(ByteReader in) {
        try {
            return new GraphReader(this, in).read();
        } catch (MalformedException e) {
            throw new IllegalArgumentException("A snapshot has " + e.getMessage(), e);
        }
    }

    /** Gives each constant that the state refers to, with the path of that reference. */
    public void forEachConstant(BiConsumer<String, Object> action) {
        new GraphWalk(program, Scope.AUTOMATIC_STATE) {
            @Override
            void onReference(@Nullable Object value) {
                if (discover(value) < 0 && value != null && program.constants().nameOf(value) != null) {
                    action.accept(pathOfReference(), value);
                }
            }
        }.run(root);
    }

    WovenRoot root() {
        return root;
    }

    WovenProgram program() {
        return program;
    }

    /** For one save or load, since a member may load more assets at any time. */
    AssetNames currentAssets() {
        return initialAssets.copy();
    }

    int initialNumber(Object object) {
        return initialNumbers.getOrDefault(object, NOT_INITIAL);
    }

    /** Null if it has fewer, as a member's copy of a game with views may. */
    @Nullable
    Object initial(int number) {
        return number >= 0 && number < initial.size() ? initial.get(number) : null;
    }

    /** An initial object could not be loaded in place, and this one has taken its place. */
    void replaceInitial(int number, Object object) {
        initialNumbers.remove(initial.set(number, object));
        initialNumbers.put(object, number);
    }
}
