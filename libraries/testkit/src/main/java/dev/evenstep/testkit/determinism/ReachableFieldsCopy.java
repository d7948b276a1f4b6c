package dev.evenstep.testkit.determinism;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Bytes;
import dev.evenstep.Fields;
import dev.evenstep.Game;
import dev.evenstep.Setup;
import dev.evenstep.State;
import dev.evenstep.state.GameCallGuard;
import dev.evenstep.state.StateHash;
import java.lang.constant.Constable;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** A copy of every field that can be reached from a game, whether or not {@code fields} shows it. */
final class ReachableFieldsCopy {
    /** Stands for an object of the JDK whose insides cannot be read, such as a random generator. */
    static final Object OPAQUE = new Object();

    private static final int MAX_OBJECTS = 20_000;
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return ClassFileReader.isTrusted(type)
                    ? List.of()
                    : Stream.concat(
                                    fields(type.getSuperclass()).stream(),
                                    Stream.of(type.getDeclaredFields())
                                            .filter(field -> !Modifier.isStatic(field.getModifiers())
                                                    && field.trySetAccessible()))
                            .toList();
        }
    };

    /** One field of one object. In its value, another object is only named, by its path. */
    record Slot(Object holder, Field field, Object value) {
        String name() {
            return Type.getInternalName(field.getDeclaringClass()) + "." + field.getName();
        }

        /** Gives this field the very value that {@code other} has now. */
        void take(Slot other) {
            try {
                field.set(holder, other.field.get(other.holder));
            } catch (IllegalAccessException e) {
                // The fields of records and lambdas cannot be set, so they cannot be tried one by one.
            }
        }
    }

    /** The content of an array of primitives. */
    record Numbers(Object array) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Numbers numbers && Objects.deepEquals(array, numbers.array);
        }

        @Override
        public int hashCode() {
            return Array.getLength(array);
        }
    }

    /** Another object, which is equal to whatever has its path in another game. */
    record Reference(Object target, String path) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Reference reference && path.equals(reference.path);
        }

        @Override
        public int hashCode() {
            return path.hashCode();
        }
    }

    /** By path, such as {@code units[2].health}. */
    final Map<String, Slot> slots = new LinkedHashMap<>();

    private final IdentityHashMap<Object, String> paths = new IdentityHashMap<>();
    private final Deque<Object> unread = new ArrayDeque<>();

    private final Set<Object> shown = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Set<Class<?>> shownClasses = new HashSet<>();
    private final String maker;

    ReachableFieldsCopy(Game game) {
        maker = maker(game.getClass());
        // What fields() shows is named first, so that a stray reference to it cannot change its path.
        name("", game);
        while (!unread.isEmpty() && paths.size() < MAX_OBJECTS) {
            Object holder = unread.remove();
            String path = requireNonNull(paths.get(holder));
            for (Field field : fields(holder.getClass())) {
                String at = join(path, field.getName());
                slots.put(at, new Slot(holder, field, copy(at, read(field, holder))));
            }
        }
    }

    static List<Field> fields(@Nullable Class<?> type) {
        return type == null ? List.of() : FIELDS.get(type);
    }

    /** The same field of the same object, wherever that is here. For a newer object, what had its {@code path}. */
    @Nullable
    Slot earlier(Slot later, String path) {
        String holder = paths.get(later.holder());
        return slots.get(holder == null ? path : join(holder, later.field().getName()));
    }

    /** The fields that lead to a path, and its own. */
    List<Slot> along(String path) {
        return IntStream.rangeClosed(1, path.length())
                .filter(end -> end == path.length() || ".[".indexOf(path.charAt(end)) >= 0)
                .mapToObj(end -> slots.get(path.substring(0, end)))
                .filter(Objects::nonNull)
                .toList();
    }

    /** The last field on a path that is the game's own, since one in a library is not its developer's to mend. */
    Slot answerable(String path) {
        List<Slot> along = along(path);
        // An object that fields() does not show here, though it shows others of its class, has been left behind by a
        // second reference.
        for (int i = 1; i < along.size(); i++) {
            Object holder = along.get(i).holder();
            if (shownClasses.contains(holder.getClass()) && !shown.contains(holder)) {
                return along.get(i - 1);
            }
        }
        return along.stream()
                .filter(slot -> !slot.holder().getClass().isHidden()
                        && maker(slot.field().getDeclaringClass()).equals(maker))
                .reduce((outer, inner) -> inner)
                .orElse(along.get(along.size() - 1));
    }

    /** The first two parts of its package, such as {@code org.dyn4j}. */
    private static String maker(Class<?> type) {
        return type.getPackageName().replaceFirst("^(\\w+\\.\\w+)\\..*", "$1");
    }

    /** The classes whose module hides their fields, each with the path of an object that has those. */
    Stream<Map.Entry<Class<?>, String>> closed() {
        return paths.entrySet().stream()
                .filter(held -> !(held.getKey() instanceof Enum<?>))
                .flatMap(held -> Stream.<Class<?>>iterate(
                                held.getKey().getClass(),
                                type -> !ClassFileReader.isTrusted(type),
                                Class::getSuperclass)
                        .filter(type -> Stream.of(type.getDeclaredFields())
                                .anyMatch(
                                        field -> !Modifier.isStatic(field.getModifiers()) && !field.trySetAccessible()))
                        .map(type -> Map.entry(type, held.getValue())));
    }

    Stream<Class<?>> classes() {
        return paths.keySet().stream().<Class<?>>map(Object::getClass);
    }

    private static String join(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }

    private void name(String path, State state) {
        shown.add(state);
        shownClasses.add(state.getClass());
        if (paths.putIfAbsent(state, path) == null) {
            unread.add(state);
        }
        GameCallGuard.run(State::fields, state, (Fields) Proxy.newProxyInstance(
                Fields.class.getClassLoader(), new Class<?>[] {Fields.class}, (proxy, method, arguments) -> {
                    if (method.getReturnType() == void.class) {
                        nameShown(join(path, (String) arguments[0]), arguments[1]);
                    }
                    return arguments[1];
                }));
    }

    private void nameShown(String path, Object shown) {
        List<?> states = shown instanceof State[] array
                ? Arrays.asList(array)
                : shown instanceof List<?> list ? list : List.of();
        for (int i = 0; i < states.size(); i++) {
            name(path + "[" + i + "]", (State) states.get(i));
        }
        if (shown instanceof State state && !ClassFileReader.isTrusted(shown.getClass())) {
            name(path, state);
        } else {
            paths.putIfAbsent(shown, path);
        }
    }

    static @Nullable Object read(Field field, Object holder) {
        try {
            return field.get(holder);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException("Only accessible fields are listed.", e);
        }
    }

    private Object copy(String path, @Nullable Object value) {
        if (value == null) {
            return Optional.empty();
        } else if (value instanceof Enum<?> constant) {
            paths.putIfAbsent(value, constant.name());
            return value;
        } else if (isValue(value)) {
            return value;
        } else if (value instanceof Number
                || value instanceof CharSequence
                || value instanceof BitSet
                || value instanceof AtomicBoolean) {
            return value.toString();
        } else if (value instanceof Record && !ClassFileReader.isTrusted(value.getClass())) {
            paths.putIfAbsent(value, path);
            return fields(value.getClass()).stream()
                    .map(field -> copy(join(path, field.getName()), read(field, value)))
                    .toList();
        }
        String known = paths.putIfAbsent(value, path);
        if (known != null) {
            return new Reference(value, known);
        } else if (!value.getClass().isArray() && !ClassFileReader.isTrusted(value.getClass())) {
            unread.add(value);
            return new Reference(value, path);
        }
        return content(path, value);
    }

    private static boolean isValue(Object value) {
        return value instanceof Constable || value instanceof Setup || value instanceof Bytes;
    }

    private Object content(String path, Object value) {
        var elements = new HashMap<Object, Object>();
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, element) -> put(elements, path, key, element));
        } else if (value instanceof Set<?> set) {
            set.forEach(key -> put(elements, path, key, true));
        } else if (value instanceof Collection<?> || value instanceof Object[]) {
            for (Object element : value instanceof Collection<?> all ? all.toArray() : (Object[]) value) {
                put(elements, path, elements.size(), element);
            }
        } else if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            Object array = Array.newInstance(value.getClass().getComponentType(), length);
            System.arraycopy(value, 0, array, 0, length);
            return new Numbers(array);
        } else if (value instanceof Optional<?> optional) {
            return copy(path, optional.orElse(null));
        } else {
            return value instanceof State state ? new StateHash().of(state) : OPAQUE;
        }
        return elements;
    }

    /** Keys that are no values cannot be matched with another game's, so their entries are passed over. */
    private void put(Map<Object, Object> elements, String path, @Nullable Object key, @Nullable Object element) {
        if (key != null && (isValue(key) || key instanceof Record)) {
            elements.put(key, copy(path + "[" + key + "]", element));
        }
    }
}
