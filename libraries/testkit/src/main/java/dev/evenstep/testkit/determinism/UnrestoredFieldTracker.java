package dev.evenstep.testkit.determinism;

import dev.evenstep.Harmless;
import dev.evenstep.testkit.determinism.ReachableFieldsCopy.Numbers;
import dev.evenstep.testkit.determinism.ReachableFieldsCopy.Slot;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * Learns from play what becomes of the fields that a restore does not bring back. A scratch buffer or a cache is renewed
 * when it is next used. Forgotten state builds on its old value, so that a restored game never catches up.
 */
final class UnrestoredFieldTracker {
    private final Consumer<DeterminismFault> faults;
    private final Set<Class<?>> held = new HashSet<>();
    private final Set<Class<?>> declared = new HashSet<>();
    private final Map<String, Place> places = new HashMap<>();
    private final Set<String> renewed = new HashSet<>();
    private final Set<String> stale = new HashSet<>();

    /** A game's fields on either side of a step. */
    record Change(ReachableFieldsCopy before, ReachableFieldsCopy after) {}

    /** How a finding names a field. */
    private record Place(String field, String path) {
        Place(ReachableFieldsCopy fieldsCopy, String path) {
            this(fieldsCopy.answerable(path).name(), path.replaceAll("\\.arg\\$\\d+", ""));
        }

        DeterminismFault fault(String why, List<String> chain) {
            String name = DeterminismFault.shorten(field) + (path.contains(".") ? " (at " + path + ")" : "");
            return new DeterminismFault(
                    DeterminismFault.Kind.LEFT_OUT, field, name + " is left out of fields, but " + why + ".", chain);
        }
    }

    UnrestoredFieldTracker(Consumer<DeterminismFault> faults) {
        this.faults = faults;
    }

    /** Notes which classes and fields a game has. */
    void meet(ReachableFieldsCopy fieldsCopy) {
        if (held.addAll(fieldsCopy.classes().toList())) {
            fieldsCopy
                    .closed()
                    .filter(closed -> !isHarmless(fieldsCopy, closed.getValue()))
                    .forEach(closed -> faults.accept(closed(closed.getKey())));
            fieldsCopy.slots.forEach((path, slot) -> {
                places.computeIfAbsent(slot.name(), any -> new Place(fieldsCopy, path));
                if (!isHarmless(fieldsCopy, path)) {
                    declare(slot.holder().getClass());
                }
            });
        }
    }

    private static DeterminismFault closed(Class<?> type) {
        String name = type.getPackageName();
        String module = type.getModule().getName();
        String testkit = Objects.requireNonNullElse(
                UnrestoredFieldTracker.class.getModule().getName(), "ALL-UNNAMED");
        return new DeterminismFault(
                DeterminismFault.Kind.CLOSED,
                name,
                "The fields in package " + name + " cannot be read. Add 'opens " + name + ";' to module " + module
                        + ", or run with --add-opens " + module + "/" + name + "=" + testkit + ".",
                List.of());
    }

    private void declare(java.lang.reflect.Type type) {
        if (type instanceof ParameterizedType generic) {
            declare(generic.getRawType());
            Stream.of(generic.getActualTypeArguments()).forEach(this::declare);
        } else if (type instanceof Class<?> plain && declared.add(plain)) {
            Stream.of(plain.getComponentType(), plain.getSuperclass())
                    .filter(Objects::nonNull)
                    .forEach(this::declare);
            ReachableFieldsCopy.fields(plain).stream()
                    .filter(field -> !isHarmless(field))
                    .forEach(field -> declare(field.getGenericType()));
        }
    }

    /** Compares a step of a game that was never restored with the same step of a copy that just was. */
    void compare(Change plain, Change copy, String when) {
        meet(plain.after());
        plain.after().slots.forEach((path, slot) -> {
            Slot before = plain.before().earlier(slot, path);
            Slot copyAfter = copy.after().slots.get(path);
            Slot copyBefore = copyAfter == null ? null : copy.before().earlier(copyAfter, path);
            if (before == null
                    || copyBefore == null
                    || copyAfter == null
                    || before.value().equals(copyBefore.value())) {
                return;
            }
            (slot.value().equals(copyAfter.value()) ? renewed : stale).add(slot.name());
            if (buildsOn(before.value(), slot.value(), copyAfter.value()) && !isHarmless(plain.after(), path)) {
                faults.accept(fault(plain.after(), path, "a restored game gives it another value " + when));
            }
        });
    }

    /** Whether some part that changed in the step did not come out the same in the copy. */
    private static boolean buildsOn(@Nullable Object before, @Nullable Object after, @Nullable Object copy) {
        if (after == null || after.equals(before) || after.equals(copy)) {
            return false;
        } else if (before instanceof ReachableFieldsCopy.Reference old
                && after instanceof ReachableFieldsCopy.Reference now) {
            // An object that has only moved in a list has a new path.
            return old.target() != now.target();
        } else if (before instanceof Map<?, ?> old
                && after instanceof Map<?, ?> now
                && copy instanceof Map<?, ?> other) {
            return now.keySet().stream().anyMatch(key -> buildsOn(old.get(key), now.get(key), other.get(key)));
        } else if (before instanceof Numbers old && after instanceof Numbers now && copy instanceof Numbers other) {
            int shared = Stream.of(old, now, other)
                    .mapToInt(each -> Array.getLength(each.array()))
                    .min()
                    .orElseThrow();
            return IntStream.range(0, shared)
                    .anyMatch(i -> buildsOn(
                            Array.get(old.array(), i), Array.get(now.array(), i), Array.get(other.array(), i)));
        }
        return true;
    }

    /** Whether the field, or one that leads to it, is suppressed. */
    private static boolean isHarmless(ReachableFieldsCopy fieldsCopy, String path) {
        return fieldsCopy.along(path).stream().map(Slot::field).anyMatch(UnrestoredFieldTracker::isHarmless);
    }

    private static boolean isHarmless(Field field) {
        return Stream.of(
                        field.getAnnotation(Harmless.class),
                        field.getDeclaringClass().getAnnotation(Harmless.class))
                .anyMatch(mark -> mark != null && !mark.value().isBlank());
    }

    Set<Class<?>> held() {
        return held;
    }

    /** Whether the game was seen to hold an object of that class, or has a field that is declared to. */
    boolean canHold(String owner) {
        return declared.stream().anyMatch(type -> Type.getInternalName(type).equals(owner));
    }

    /** Whether a step was seen to put right what a restore had left wrong. */
    boolean wasRenewed(String field) {
        return renewed.contains(field);
    }

    /** Whether a step was seen to leave it wrong. */
    boolean wasStale(String field) {
        return stale.contains(field);
    }

    DeterminismFault fault(ReachableFieldsCopy fieldsCopy, String path, String why) {
        return new Place(fieldsCopy, path).fault(why, List.of());
    }

    DeterminismFault fault(String field, String why, List<String> chain) {
        return places.getOrDefault(field, new Place(field, "")).fault(why, chain);
    }
}
