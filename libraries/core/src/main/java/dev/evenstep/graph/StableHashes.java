package dev.evenstep.graph;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Hash codes that are the same in every process. The weaver sends the game's calls of {@code hashCode} here, so that a hash table such as
 * libGDX's has the same order everywhere.
 *
 * <p>An enum or a class is hashed by its name. An object with an identity hash is given a number the first time that a step asks for
 * one, by the {@link StepContext}. That number is part of the state.
 */
public final class StableHashes {
    private StableHashes() {}

    /** In place of {@code object.hashCode()}. */
    public static int hashCode(Object object) {
        return object instanceof Woven woven ? woven.wovenHashCode() : ofJdkClass(object);
    }

    /** For an object of the JDK's, or one that inherits the {@code hashCode} of a list, a set or a map. */
    public static int ofJdkClass(Object object) {
        if (object instanceof Enum<?> constant) {
            return constant.name().hashCode();
        } else if (object instanceof Class<?> type) {
            return type.getName().hashCode();
        } else if (object instanceof List<?> list) {
            return hashAll(list.toArray());
        } else if (object instanceof Set<?> set) {
            return set.stream().mapToInt(StableHashes::hashCodeOrZero).sum();
        } else if (object instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .mapToInt(entry -> hashCodeOrZero(entry.getKey()) ^ hashCodeOrZero(entry.getValue()))
                    .sum();
        } else if (object instanceof Optional<?> optional) {
            return hashCodeOrZero(optional.orElse(null));
        } else if (object instanceof BigInteger
                || object instanceof BigDecimal
                || object instanceof BitSet
                || object instanceof UUID) {
            // TeaVM hashes these in other ways than the JDK does.
            return object.toString().hashCode();
        }
        return object.getClass() == Object.class || object.getClass().isArray() ? 0 : object.hashCode();
    }

    /**
     * The same, in a method of a hash table or the like. One that was made outside the game, such as a renderer's map of sprites, keeps the
     * JVM's identity hashes, since the game may give its keys a number at any time.
     */
    public static int hashCode(Object object, boolean madeInGame) {
        return madeInGame || object instanceof Enum<?> || object instanceof Class<?>
                ? hashCode(object)
                : object.hashCode();
    }

    /** In place of {@link Objects#hashCode}. */
    public static int hashCodeOrZero(@Nullable Object object) {
        KeyWorkLimit.spend();
        return object == null ? 0 : hashCode(object);
    }

    /** In place of {@link Objects#hash}, and of {@link Arrays#hashCode} for objects. */
    public static int hashAll(@Nullable Object @Nullable [] objects) {
        if (objects == null) {
            return 0;
        }
        int hash = 1;
        for (Object object : objects) {
            hash = 31 * hash + hashCodeOrZero(object);
        }
        return hash;
    }

    /** In place of {@link System#identityHashCode}. */
    public static int identityHashCode(@Nullable Object object) {
        if (object instanceof Woven woven) {
            return identity(woven);
        }
        return object instanceof Enum<?> || object instanceof Class<?> || object instanceof String
                ? hashCode(object)
                : 0;
    }

    public static int identityHashCode(@Nullable Object object, boolean madeInGame) {
        return madeInGame ? identityHashCode(object) : System.identityHashCode(object);
    }

    /** For an object whose class has no {@code hashCode} of its own. It is short, so that the JIT inlines it. */
    public static int identity(Woven object) {
        int hash = object.wovenHash();
        return hash != 0 ? hash : assignIdentity(object);
    }

    /** A constant keeps 0, since all games share it. */
    private static int assignIdentity(Woven object) {
        if (object.wovenMark() != Checkpoint.NEVER_SAVED && StepContext.isInGame()) {
            object.wovenHash((int) StepContext.nextLong() | Integer.MIN_VALUE);
        }
        return object.wovenHash();
    }

    /** Follows {@code Object.clone}, which has copied what belongs to the original alone. */
    public static Object cloned(Object copy) {
        if (copy instanceof Woven woven) {
            woven.wovenMark(0);
            woven.wovenHash(0);
        }
        return copy;
    }
}
