package dev.evenstep.graph;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.evenstep.AutomaticState;
import dev.evenstep.Bytes;
import dev.evenstep.Dice;
import dev.evenstep.Game;
import dev.evenstep.GameInfo;
import dev.evenstep.GameType;
import dev.evenstep.HiddenDice;
import dev.evenstep.Memory;
import dev.evenstep.State;
import dev.evenstep.graph.StateClass.Kind;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The classes and constants that a snapshot can name. The weaver writes one subclass for each program. */
public abstract class WovenProgram {
    // What the weaver says of each class.
    public static final char WOVEN = 'w';
    public static final char HAND_WRITTEN = 'h';
    /** Hand-written, and without a constructor that a load could call. */
    public static final char HAND_WRITTEN_AND_INITIAL = 'i';
    /** It has no objects in the state, but is the type of an array there, or a value of type {@code Class}. */
    public static final char NAMED_ONLY = '-';

    /** They come first in every program's numbering, so new ones would change the format. */
    private static final List<Class<?>> BUILT_IN = List.of(
            boolean.class,
            byte.class,
            char.class,
            short.class,
            int.class,
            long.class,
            float.class,
            double.class,
            Dice.class,
            HiddenDice.class,
            Memory.class,
            String.class);

    // It is not static, so that a page whose games are not woven is spared 40 KB for regular expressions.
    private final Pattern opaque = Pattern.compile(
            "dev\\.evenstep\\.[\\w$]+|java\\.(lang|text|time|util\\.regex)\\..*|java\\.util\\.(Locale|.*(Comparator\\w*|KeySet|Values|EntrySet|\\$\\$Lambda.*))");

    private final List<Class<?>> classes = new ArrayList<>(BUILT_IN);
    private final Map<Class<?>, Integer> numbers = new HashMap<>();
    private final Map<Class<?>, StateClass> known = new ConcurrentHashMap<>();
    private final Map<Integer, Woven> prototypes = new ConcurrentHashMap<>();
    private final int firstOwn;
    private final String kinds;
    private final Pattern outside;
    private final ConstantIndex constants = new ConstantIndex();

    @SuppressWarnings("ThreadLocalUsage") // Each program is one object in a static field.
    private final ThreadLocal<Object[]> scratchObjects = new ThreadLocal<>() {
        @Override
        protected Object[] initialValue() {
            return newScratchObjects();
        }
    };

    private boolean initialized;

    /** {@code kinds} has a letter for each of the program's {@code own} classes, and {@code outside} matches the names of those that are outside the game. */
    protected WovenProgram(Class<?>[] own, String kinds, String outside) {
        this.kinds = kinds;
        this.outside = Pattern.compile(outside);
        JdkContainer.ALL.forEach(container -> classes.add(container.type()));
        firstOwn = classes.size();
        classes.addAll(Arrays.asList(own));
        for (int number = 0; number < classes.size(); number++) {
            numbers.putIfAbsent(classes.get(number), number);
        }
    }

    /** An object of the program's own class of that index, on which no constructor has run; null if there can be none. */
    protected abstract @Nullable Object blank(int index);

    /** The value of each static field that the game's code reads and never assigns. Asking for them runs their classes' initializers. */
    protected abstract @Nullable Object[] constantFields();

    /** The value of each of the game's own static fields that its code reads, final or not. See {@link AssetNames}. */
    protected abstract @Nullable Object[] assetHolders();

    /** A new object for each static field that holds a scratch object, such as a temporary vector. */
    protected abstract Object[] newScratchObjects();

    /** How many classes of entity the program has. */
    protected abstract int entityKindCount();

    /** An entity of the class of that index, for a member's copy of the game. */
    protected abstract Object newEntity(int kind);

    /** What the weaver gives to each {@code new Entities<>()}. */
    public final List<Supplier<Object>> entityKinds() {
        return IntStream.range(0, entityKindCount())
                .<Supplier<Object>>mapToObj(kind -> () -> newEntity(kind))
                .toList();
    }

    /** Stands in for the field of that index. Each thread has its own object, so that a server's rooms can step in parallel. */
    public final Object scratchObject(int index) {
        return scratchObjects.get()[index];
    }

    /** Each factory and each constructor of a game calls it first, so no class of constants is initialized in a step. */
    public final synchronized void initialize() {
        if (initialized) {
            return;
        }
        for (int number = firstOwn; number < classes.size(); number++) {
            if (kindLetter(number) != NAMED_ONLY && !Woven.class.isAssignableFrom(type(number))) {
                throw new IllegalStateException(
                        "A copy of " + type(number).getName() + " that is not woven comes first on the class path."
                                + " Weave in the project that has the main class, or put the woven classes first.");
            }
        }
        long outer = StepContext.enterNoGame();
        try {
            @Nullable Object[] fields = constantFields();
            // An initializer may have made a game itself, and so have come here.
            if (!initialized) {
                constants.addAll(this, fields);
                initialized = true;
            }
        } finally {
            StepContext.leave(outer);
        }
    }

    /** Stands in for {@link GameType.Builder#build}, so that members whose classes are numbered or laid out differently do not meet. */
    public static <G extends Game> GameType<G> build(GameType.Builder<G> builder, String layoutDigest) {
        String own = builder.build().info().fingerprint();
        boolean fits = own.length() + 1 + layoutDigest.length() <= GameInfo.MAX_FINGERPRINT;
        String shown = fits
                ? own
                : Long.toHexString(
                        ByteBuffer.wrap(Bytes.of(own.getBytes(UTF_8)).sha256().toArray())
                                .getLong());
        GameType<G> type = builder.fingerprint(shown + "+" + layoutDigest).build();
        builder.fingerprint(own);
        return type;
    }

    ConstantIndex constants() {
        return constants;
    }

    int classCount() {
        return classes.size();
    }

    Class<?> type(int number) {
        return classes.get(number);
    }

    int numberOf(Class<?> type) {
        return numbers.getOrDefault(type, StateClass.NO_NUMBER);
    }

    /** Whether a load can make an object of a hand-written class. */
    boolean canMake(StateClass handWritten) {
        return handWritten.number() != StateClass.NO_NUMBER
                && type(handWritten.number()) != Memory.class
                && kindLetter(handWritten.number()) != HAND_WRITTEN_AND_INITIAL;
    }

    /** For a woven or hand-written class; otherwise null. */
    @Nullable
    Object make(int number) {
        if (number >= firstOwn) {
            // Were the method that can make every class called often, the JIT would take gigabytes to compile it.
            Woven prototype = prototypes.computeIfAbsent(number, any -> (Woven) blank(number - firstOwn));
            return prototype == null ? null : prototype.wovenNew();
        } else if (type(number) == Dice.class) {
            return new Dice(0);
        }
        return type(number) == HiddenDice.class ? new HiddenDice(0, 0) : null;
    }

    Object makeArray(int elementNumber, int dimensions, int length) {
        Class<?> element = type(elementNumber);
        for (int i = 1; i < dimensions; i++) {
            element = Array.newInstance(element, 0).getClass();
        }
        return Array.newInstance(element, length);
    }

    boolean isOutside(Object object) {
        return classOf(object).kind() == Kind.OUTSIDE;
    }

    StateClass classOf(Object object) {
        StateClass found = known.get(object.getClass());
        if (found == null) {
            found = classify(object);
            known.put(object.getClass(), found);
        }
        return found;
    }

    private StateClass classify(Object object) {
        Class<?> type = object.getClass();
        if (type.isArray()) {
            while (type.isArray()) {
                type = type.getComponentType();
            }
            return new StateClass(
                    outside.matcher(type.getName()).matches() ? Kind.OUTSIDE : Kind.ARRAY, numberOf(type), null);
        }
        JdkContainer container = JdkContainer.of(object);
        int number = numberOf(container == null || object instanceof Woven ? type : container.type());
        return new StateClass(kindOf(object, number, container != null), number, container);
    }

    private Kind kindOf(Object object, int number, boolean isContainer) {
        String name = object.getClass().getName();
        if (ValueCodec.isValue(object)) {
            return Kind.VALUE;
        } else if (kindLetter(number) == WOVEN || object instanceof WovenByHand) {
            return Kind.WOVEN;
        } else if (kindLetter(number) != NAMED_ONLY
                || object instanceof Memory
                || (object instanceof State && !(object instanceof AutomaticState))) {
            return Kind.HAND_WRITTEN;
        } else if (isContainer && !(object instanceof Woven)) {
            return Kind.CONTAINER;
        } else if (outside.matcher(name).matches()) {
            return Kind.OUTSIDE;
        }
        boolean isImmutable = object instanceof Enum<?>
                || name.contains("$$Lambda")
                || (opaque.matcher(name).matches() && !(object instanceof Appendable));
        return isImmutable ? Kind.OPAQUE : Kind.UNSUPPORTED;
    }

    private char kindLetter(int number) {
        return number < firstOwn ? NAMED_ONLY : kinds.charAt(number - firstOwn);
    }
}
