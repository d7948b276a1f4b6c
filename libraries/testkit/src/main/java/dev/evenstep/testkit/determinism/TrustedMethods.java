package dev.evenstep.testkit.determinism;

import static java.util.Objects.requireNonNull;

import dev.evenstep.testkit.determinism.DeterminismFault.Kind;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What the lint knows of trusted methods, whose code it does not read. Each is matched as {@code owner.name(types)}. */
final class TrustedMethods {
    private static final Map<Kind, Pattern> HAZARDS = new EnumMap<>(Map.of(
            Kind.CLOCK,
            any(
                    "java/lang/System\\.(currentTimeMillis|nanoTime)",
                    "java/time/.*\\.(now|dateNow|system|tick[MS])",
                    "java/util/(Date|GregorianCalendar)\\.<init>\\(\\)",
                    "java/util/Calendar\\.getInstance",
                    "com/badlogic/gdx/utils/TimeUtils\\.(nanoTime|millis\\(|timeSince)",
                    "kotlin/time/(TimeSource\\$Monotonic|Clock\\$System)\\."),
            Kind.RANDOMNESS,
            any(
                    "java/lang/(Strict)?Math\\.random",
                    "java/util/(Splittable)?Random\\.<init>\\(\\)",
                    "(dev/evenstep/woven/SavedRandom|com/badlogic/gdx/math/RandomXS128)\\.<init>\\(\\)",
                    "com/badlogic/gdx/(math/MathUtils|utils/\\w+)\\.(random|shuffle)",
                    "com/badlogic/gdx/math/\\w+\\.setToRandomDirection",
                    "kotlin/random/Random\\.Default",
                    "kotlin/collections/\\w+\\.shuffled?\\((?!.*Random)",
                    "java/util/concurrent/ThreadLocalRandom\\.current",
                    "java/security/SecureRandom\\.(<init>|getInstance)",
                    "java/util/UUID\\.randomUUID",
                    "java/util/Collections\\.shuffle\\(Ljava/util/List;\\)",
                    "java/util/random/(RandomGenerator(\\$\\w+)?\\.(of|getDefault)|\\w+Factory\\.create\\(\\))"),
            Kind.THREADS,
            any(
                    "java/lang/Thread(Local|\\$.*)?\\.",
                    "(java/util|com/badlogic/gdx/utils)/Timer\\.",
                    "kotlin/concurrent/Thread",
                    "java/util/concurrent/(\\w*Executor\\w*|ForkJoin\\w+|Recursive\\w+|\\w*Future\\w*)\\.",
                    "[^.]*\\.parallelStream\\(",
                    "java/util/(stream/\\w+|Arrays)\\.parallel"),
            Kind.IO,
            any(
                    "java/lang/System\\.(out|err|in\\b|console|getenv|getPropert|getLogger|exit)",
                    "java/lang/(Integer\\.getInteger|Long\\.getLong|Boolean\\.getBoolean)",
                    "java/util/(Locale|TimeZone)\\.getDefault",
                    "java/lang/(Runtime|Process\\w*|IO)\\.",
                    "java/lang/Class(Loader)?\\.getResource",
                    "[^.]*\\.printStackTrace\\(\\)",
                    "java/io/(File\\w*|RandomAccessFile|Console)\\.",
                    "java/io/Print(Writer|Stream)\\.<init>\\(Ljava/lang/String;",
                    "java/nio/(file/Files\\.|channels/)",
                    "java/net/(?!URI|URL(En|De)coder)",
                    "java/(sql|awt(?!/(geom|Point|Rectangle|Color|Dimension|Polygon))|util/(logging|prefs))/",
                    "com/badlogic/gdx/((Gdx|Input)\\.|(audio|assets|files|scenes|physics/box2d|graphics/g[23]d)/)",
                    "com/badlogic/gdx/graphics/(Texture|Pixmap|Mesh)\\.<init>",
                    "kotlin/io/",
                    "javax/(sound|swing|imageio)/"),
            Kind.MUTABLE_STATIC,
            any("com/badlogic/gdx/utils/Pools\\."),
            Kind.HASH_CODE,
            any("java/lang/System\\.identityHashCode"),
            Kind.LOCALE,
            any(
                    "java/lang/String\\.(format\\(Ljava/lang/String;|formatted|to(Lower|Upper)Case\\(\\))",
                    "java/text/(NumberFormat|Collator)\\.get\\w*Instance\\(\\)",
                    "java/text/DecimalFormat\\.<init>\\((Ljava/lang/String;)?\\)",
                    "java/text/MessageFormat\\.format\\(Ljava/lang/String;"),
            Kind.MATH,
            any("java/lang/Math\\.(a?(sin|cos|tan)h?|atan2|exp|expm1|log|log10|log1p|pow|cbrt|hypot)\\(")));

    private static final Pattern FINDS_AN_ASSET = any(
            "com/badlogic/gdx/(assets/AssetManager\\.get|graphics/(g2d/TextureAtlas\\.find|(Texture|g2d/TextureRegion)\\.<init>))");
    private static final Pattern MAKES_HASHED = any(
            "java/util/(Set|Map)\\.(of|ofEntries|copyOf)\\((?!\\))",
            "java/util/(\\w+/)?(Concurrent|Weak)?Hash(Map|Set)\\.new",
            "java/util/stream/Collectors\\.(to(Unmodifiable|Concurrent)?(Set|Map)|groupingBy\\w*)\\((?!.*Supplier)");
    private static final Pattern GIVES_FIRST = any(
            "java/util/[\\w/]+\\.(keySet|values|entrySet|subList)\\(",
            "java/util/Collections\\.(unmodifiable|synchronized|newSetFromMap)",
            "java/util/(\\w+\\.stream|stream/Stream\\.filter)\\((?!\\[)",
            "java/util/function/\\w+\\.(get|apply)\\(",
            "java/util/Objects\\.requireNonNull");
    private static final Pattern GATHERS = any("java/util/(List\\.of|stream/Stream\\.of|Arrays\\.asList)\\(");
    private static final Pattern GIVES_LAST = any(
            "java/util/stream/Stream\\.collect\\(Ljava/util/stream/Collector;",
            "java/util/stream/Collectors\\.to(Collection|Map)");
    private static final Pattern GIVES_SECOND_LAST = any("java/util/stream/Collectors\\.groupingBy");
    private static final Pattern GIVES_CURSOR = any("java/(util|lang)/[\\w/]+\\.iterator\\(");
    private static final Pattern GIVES_ELEMENT =
            any("java/util/(?!function)[\\w/]+\\.(get(First|Last|OrDefault)?|computeIfAbsent|peek\\w*|next)\\(");
    private static final Pattern STORES_LAST =
            any("java/util/[\\w/]+\\.(add(First|Last)?|put(IfAbsent)?|computeIfAbsent|set|offer|push)\\((?!\\))");

    private static final String CHANGEABLE = "(java/util/(?!stream|regex|function|Optional|\\w*Iterator)[\\w/]+"
            + "|com/badlogic/gdx/(utils|math)/\\w+|dev/evenstep/woven/\\w+|java/lang/StringBu\\w+|java/nio/\\w+|dev/evenstep/(\\w*Dice|Memory))\\.";
    private static final Pattern ADDS = any(
            CHANGEABLE + "(add|offer|push|append|merge|next[A-Z](?!etBit|learBit)|(in|de)crement|getAnd(?!Set))",
            "dev/evenstep/Memory\\.put(Short|Int|Long)?\\(");
    private static final Pattern REPLACES = any(
            CHANGEABLE
                    + "(put|set|reseed|clear|remove|retain|poll|pop|delete|insert|compute|replace|sort|fill|shuffle|reverse\\("
                    + "|swap|flip|getAndSet|compareAndSet|updateAnd|obtain|free|truncate)",
            "com/badlogic/gdx/math/(Vector\\d|Quaternion|Matrix\\d|Affine2)\\.(sub|scl|scale|mul|nor|limit|clamp|s?lerp|rot|trans|idt)");
    private static final Pattern FILLS_ITS_ARGUMENT = any("com/badlogic/gdx/math/.*\\.get\\w+\\((L[^;]+;)\\)\\1");

    private static final Pattern ITERATES =
            any("[^.]*\\.(iterator|spliterator|forEach|stream|parallelStream|toArray|elements|keys|removeIf)\\(");
    private static final Pattern IGNORES_ORDER = any(
            "java/util/(\\w+/)?(Concurrent|Weak|Identity)?(Hash|Tree|Enum|SkipList)\\w+\\.(<init>|copyOf)",
            "java/util/(Set|Map)\\.copyOf",
            "[^.]*\\.(contains|remove|retain)All\\(",
            "java/util/Collections\\.(unmodifiable|synchronized|checked|newSetFromMap|addAll|disjoint|frequency)",
            "java/util/Collections\\.(max|min)\\(Ljava/util/Collection;\\)");
    private static final Pattern EXITS = any("java/lang/(System|Runtime)\\.(exit|halt)\\(");
    private static final Pattern PRINTS = any(
            "[^.]*\\.toString\\(\\)",
            "java/(lang/(String\\.valueOf|StringBu\\w+\\.append)|util/Objects\\.toString)\\(Ljava/lang/Object;\\)");
    private static final Pattern PRINTS_ELEMENTS =
            any("(java/lang/String|dev/evenstep/woven/PortableText)\\.format", "java/util/Arrays\\.toString");
    private static final Pattern FORGETS_ORDER = any("java/util/stream/Stream\\.(sorted\\(\\)|count|\\w+Match)");

    private TrustedMethods() {}

    private static Pattern any(String... starts) {
        return Pattern.compile(String.join("|", starts));
    }

    private static boolean is(Pattern pattern, MethodInsnNode call) {
        return pattern.matcher(call.owner + "." + call.name + call.desc).lookingAt();
    }

    /** What is wrong with using a method or a field, if anything. */
    static Optional<Kind> hazard(String member) {
        return HAZARDS.keySet().stream()
                .filter(kind ->
                        requireNonNull(HAZARDS.get(kind)).matcher(member).lookingAt())
                .findFirst();
    }

    static boolean findsAnAsset(String member) {
        return FINDS_AN_ASSET.matcher(member).lookingAt();
    }

    static boolean makesHashed(MethodInsnNode call) {
        return is(MAKES_HASHED, call);
    }

    /** Which of its operands, counted from the last, a call gives back whole or in part. */
    static Stream<ValueOrigin> result(MethodInsnNode call, IntFunction<Stream<ValueOrigin>> operands) {
        int first = Type.getArgumentCount(call.desc) - (call.getOpcode() == Opcodes.INVOKESTATIC ? 1 : 0);
        if (first < 0) {
            return Stream.empty();
        } else if (is(GIVES_FIRST, call) || is(GIVES_CURSOR, call)) {
            return operands.apply(first);
        } else if (is(GIVES_ELEMENT, call)) {
            return operands.apply(first).map(ValueOrigin::element);
        } else if (is(GIVES_SECOND_LAST, call)) {
            return operands.apply(1);
        }
        return is(GIVES_LAST, call) ? operands.apply(0) : Stream.empty();
    }

    /** Whether the last argument becomes an element of the first. */
    static boolean storesLast(MethodInsnNode call) {
        return is(STORES_LAST, call);
    }

    /** Whether it changes its first argument, building on what that held. */
    static boolean adds(MethodInsnNode call) {
        return is(ADDS, call);
    }

    /** Which argument it changes, if any. */
    static OptionalInt changed(MethodInsnNode call) {
        if (call.name.equals("arraycopy")) {
            return OptionalInt.of(2);
        } else if (is(FILLS_ITS_ARGUMENT, call)) {
            return OptionalInt.of(1);
        }
        return adds(call) || is(REPLACES, call) ? OptionalInt.of(0) : OptionalInt.empty();
    }

    /** Whether the order of its receiver's elements can show. */
    static boolean iterates(MethodInsnNode call) {
        return is(ITERATES, call) && keepsOrder(call);
    }

    /** Whether the next call may use the order of what this one gives. */
    static boolean keepsOrder(MethodInsnNode call) {
        AbstractInsnNode next = call.getNext();
        while (next != null && !(next instanceof MethodInsnNode)) {
            next = next.getNext();
        }
        return !(next instanceof MethodInsnNode then && is(FORGETS_ORDER, then));
    }

    /** The collections and maps among its arguments whose elements it takes one by one. */
    static Stream<ValueOrigin> walked(MethodInsnNode call, List<Set<ValueOrigin>> arguments) {
        Type[] types = Type.getArgumentTypes(call.desc);
        return IntStream.range(0, call.owner.startsWith("java/") && !is(IGNORES_ORDER, call) ? types.length : 0)
                .filter(i -> types[i].getClassName().matches("java\\.(lang\\.Iterable|util\\.(Collection|Set|Map))"))
                .boxed()
                .flatMap(i -> arguments.get(arguments.size() - types.length + i).stream());
    }

    /** Whether its arguments, or the elements of its array, become the elements of its result. */
    static boolean gathers(MethodInsnNode call) {
        return is(GATHERS, call);
    }

    static boolean exits(MethodInsnNode call) {
        return is(EXITS, call);
    }

    /** The values whose {@code toString} a call asks for. */
    static Stream<ValueOrigin> printed(MethodInsnNode call, List<Set<ValueOrigin>> arguments) {
        Stream<ValueOrigin> last = arguments.isEmpty() ? Stream.empty() : arguments.get(arguments.size() - 1).stream();
        return is(PRINTS, call) ? last : is(PRINTS_ELEMENTS, call) ? last.map(ValueOrigin::element) : Stream.empty();
    }

    /** The values whose {@code hashCode} a call asks for. */
    static Stream<ValueOrigin> hashed(MethodInsnNode call, List<Set<ValueOrigin>> arguments) {
        if (!call.name.matches("hash|hashCode|deepHashCode") || arguments.size() != 1) {
            return Stream.empty();
        }
        Stream<ValueOrigin> given = arguments.get(0).stream();
        if (call.getOpcode() != Opcodes.INVOKESTATIC) {
            var declared = new ValueOrigin(ValueOrigin.Kind.CAST, "", Type.getObjectType(call.owner));
            return call.owner.matches("java/util/\\w*(List|Set|Map)")
                    ? given.map(ValueOrigin::element)
                    : Stream.concat(Stream.of(declared), given);
        }
        if (call.name.startsWith("deep")) {
            return given.filter(array -> array.type().getSort() == Type.ARRAY)
                    .map(array -> new ValueOrigin(
                            ValueOrigin.Kind.CAST, "", array.type().getElementType()));
        }
        return !call.owner.startsWith("java/util/")
                ? Stream.empty()
                : call.desc.startsWith("([") ? given.map(ValueOrigin::element) : given;
    }
}
