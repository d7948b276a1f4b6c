package dev.evenstep.graph;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A class of the JDK's that is saved through its public methods, as a sequence of references: a collection's elements, or a map's keys
 * and values in turn. The weaver has made each hash set and map a linked one, so that sequence is all that a game can see of it.
 *
 * @param blank makes an empty one from its {@link #argument}
 */
@SuppressWarnings({"unchecked", "JdkObsolete", "UnnecessaryStringBuilder"
}) // The elements go back into the container that they came from.
record JdkContainer(Class<?> type, Shape shape, Function<@Nullable Object, Object> blank) {
    enum Shape {
        /** Its elements stay in the order in which they are added. */
        SEQUENCE,
        /** Adding an element looks at its fields, by a hash or a comparison. */
        KEYED,
        MAP,
        IMMUTABLE_LIST,
        /** It has one value, or none. */
        HOLDER
    }

    /** A snapshot has their indices. */
    static final List<JdkContainer> ALL = List.of(
            new JdkContainer(ArrayList.class, Shape.SEQUENCE, none -> new ArrayList<>()),
            new JdkContainer(LinkedList.class, Shape.SEQUENCE, none -> new LinkedList<>()),
            new JdkContainer(ArrayDeque.class, Shape.SEQUENCE, none -> new ArrayDeque<>()),
            new JdkContainer(Stack.class, Shape.SEQUENCE, none -> new Stack<>()),
            new JdkContainer(Vector.class, Shape.SEQUENCE, none -> new Vector<>()),
            new JdkContainer(CopyOnWriteArrayList.class, Shape.SEQUENCE, none -> new CopyOnWriteArrayList<>()),
            // Adding a heap's elements in the order of its array makes the same heap.
            new JdkContainer(
                    PriorityQueue.class, Shape.KEYED, order -> new PriorityQueue<>(11, (Comparator<Object>) order)),
            new JdkContainer(HashSet.class, Shape.KEYED, none -> new LinkedHashSet<>()),
            new JdkContainer(TreeSet.class, Shape.KEYED, order -> new TreeSet<>((Comparator<Object>) order)),
            new JdkContainer(EnumSet.class, Shape.KEYED, constant -> EnumSet.noneOf(enumOf(constant))),
            new JdkContainer(HashMap.class, Shape.MAP, none -> new LinkedHashMap<>()),
            new JdkContainer(TreeMap.class, Shape.MAP, order -> new TreeMap<>((Comparator<Object>) order)),
            new JdkContainer(EnumMap.class, Shape.MAP, constant -> new EnumMap<>(enumOf(constant))),
            new JdkContainer(ImmutableList.class, Shape.IMMUTABLE_LIST, none -> new ImmutableList()),
            new JdkContainer(StringBuilder.class, Shape.HOLDER, none -> new StringBuilder()),
            new JdkContainer(BitSet.class, Shape.HOLDER, none -> new BitSet()),
            new JdkContainer(AtomicBoolean.class, Shape.HOLDER, none -> new AtomicBoolean()),
            new JdkContainer(AtomicInteger.class, Shape.HOLDER, none -> new AtomicInteger()),
            new JdkContainer(AtomicLong.class, Shape.HOLDER, none -> new AtomicLong()),
            new JdkContainer(AtomicReference.class, Shape.HOLDER, none -> new AtomicReference<>()),
            new JdkContainer(Object.class, Shape.HOLDER, none -> new Object()));

    private static final List<Class<?>> IMMUTABLE_LISTS = List.of(
            List.of().getClass(),
            List.of(1).getClass(),
            List.of(1, 2, 3).getClass(),
            Collections.emptyList().getClass(),
            Collections.singletonList(1).getClass());

    /** Null for any other object, and for a subclass that is neither the JDK's nor woven. */
    static @Nullable JdkContainer of(Object object) {
        Class<?> type = IMMUTABLE_LISTS.contains(object.getClass()) ? ImmutableList.class : object.getClass();
        boolean inherits = object instanceof Woven || type.getName().startsWith("java.util.");
        return ALL.stream()
                .filter(each -> each.type == type
                        || (inherits && each.type != Object.class && each.type.isAssignableFrom(type)))
                .findFirst()
                .orElse(null);
    }

    /** The constant's enum is not known when this is compiled, so the cast names an arbitrary one. It is erased. */
    private static Class<Shape> enumOf(@Nullable Object constant) {
        return ((Enum<Shape>) requireNonNull(constant)).getDeclaringClass();
    }

    /** Whether it can be filled only once its elements have their fields. */
    boolean isKeyed() {
        return shape == Shape.KEYED || shape == Shape.MAP;
    }

    boolean isHashed() {
        return type == HashSet.class || type == HashMap.class;
    }

    /** How many references each element takes: a map's take two. */
    int stride() {
        return shape == Shape.MAP ? 2 : 1;
    }

    /** Whether a hash set or map finds those contents. It does not find a key whose hash has changed since it was put in. */
    boolean findsAll(Object container, ReferenceBuffer contents, int from, int to) {
        boolean found = true;
        for (int i = from; found && i < to; i += stride()) {
            Object key = contents.get(i);
            found = container instanceof Map<?, ?> map ? map.containsKey(key) : ((Set<?>) container).contains(key);
        }
        return found;
    }

    /** What its constructor was given: a comparator, or for the class of an enum its first constant. */
    @Nullable
    Object argument(Object container, ConstantIndex constants) {
        if (container instanceof PriorityQueue<?> queue) {
            return queue.comparator();
        } else if (container instanceof TreeSet<?> set) {
            return set.comparator();
        } else if (container instanceof TreeMap<?, ?> map) {
            return map.comparator();
        } else if (container instanceof EnumSet<?> || container instanceof EnumMap<?, ?>) {
            return constants
                    .enums()
                    .filter(constant -> accepts(container, (Enum<Shape>) constant))
                    .findFirst()
                    .orElse(null);
        }
        return null;
    }

    /** Neither has another way to tell of which enum it is, while it is empty. */
    private static boolean accepts(Object container, Enum<Shape> constant) {
        Collection<?> keys = container instanceof EnumMap<?, ?> map ? map.keySet() : (Collection<?>) container;
        if (!keys.isEmpty()) {
            return ((Enum<?>) keys.iterator().next()).getDeclaringClass() == constant.getDeclaringClass();
        }
        try {
            if (container instanceof EnumMap<?, ?> map) {
                ((Map<Object, Object>) (Object) map.clone()).put(constant, constant);
            } else {
                ((Set<Object>) (Object) ((EnumSet<?>) container).clone()).add(constant);
            }
            return true;
        } catch (ClassCastException e) {
            return false;
        }
    }

    /** Adds its contents to {@code out}. */
    void read(Object container, ReferenceBuffer out) {
        if (container instanceof ArrayList<?> list) {
            for (int i = 0; i < list.size(); i++) {
                out.accept(list.get(i));
            }
        } else if (shape == Shape.MAP) {
            ((Map<?, ?>) container).forEach(out);
        } else if (shape != Shape.HOLDER) {
            out.addAll((Collection<?>) container);
        } else {
            out.accept(valueOf(container));
        }
    }

    private static @Nullable Object valueOf(Object holder) {
        if (holder instanceof StringBuilder text) {
            return text.toString();
        } else if (holder instanceof BitSet bits) {
            return Bytes.of(bits.toByteArray());
        } else if (holder instanceof AtomicBoolean flag) {
            return flag.get();
        } else if (holder instanceof Number number) {
            return number.longValue();
        }
        return holder instanceof AtomicReference<?> reference ? reference.get() : null;
    }

    /** Gives it the contents that lie between those indices. */
    void fill(Object container, ReferenceBuffer contents, int from, int to) {
        if (container instanceof ImmutableList list) {
            list.load(contents, from, to);
        } else if (container instanceof WovenContainer subclass) {
            subclass.wovenClear();
            for (int i = from; i + stride() <= to; i += stride()) {
                subclass.wovenAdd(contents.get(i), contents.get(i + stride() - 1));
            }
        } else if (shape == Shape.MAP) {
            var map = (Map<@Nullable Object, @Nullable Object>) container;
            map.clear();
            for (int i = from; i + 1 < to; i += 2) {
                map.put(contents.get(i), contents.get(i + 1));
            }
        } else if (container instanceof CopyOnWriteArrayList<?> list) {
            // One at a time would take quadratic time.
            var all = new ImmutableList();
            all.load(contents, from, to);
            list.clear();
            ((List<@Nullable Object>) list).addAll(all);
        } else if (shape == Shape.SEQUENCE || shape == Shape.KEYED) {
            var collection = (Collection<@Nullable Object>) container;
            collection.clear();
            for (int i = from; i < to; i++) {
                collection.add(contents.get(i));
            }
        } else if (shape == Shape.HOLDER && from < to) {
            setValue(container, contents.get(from));
        }
    }

    private static void setValue(Object holder, @Nullable Object value) {
        if (holder instanceof StringBuilder text) {
            text.replace(0, text.length(), (String) requireNonNull(value));
        } else if (holder instanceof BitSet bits) {
            bits.clear();
            bits.or(BitSet.valueOf(((Bytes) requireNonNull(value)).toArray()));
        } else if (holder instanceof AtomicBoolean flag) {
            flag.set((Boolean) requireNonNull(value));
        } else if (holder instanceof AtomicInteger number) {
            number.set(((Long) requireNonNull(value)).intValue());
        } else if (holder instanceof AtomicLong number) {
            number.set((Long) requireNonNull(value));
        } else if (holder instanceof AtomicReference<?> reference) {
            ((AtomicReference<@Nullable Object>) reference).set(value);
        }
    }
}
