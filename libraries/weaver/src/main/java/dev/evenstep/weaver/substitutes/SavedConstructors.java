package dev.evenstep.weaver.substitutes;

import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/** A snapshot has a constructor without arguments as its class. libGDX's {@code ReflectionPool} holds one. */
public final class SavedConstructors {
    private SavedConstructors() {}

    public static @Nullable Object classOf(@Nullable Constructor<?> constructor) {
        return constructor == null || constructor.getParameterCount() > 0
                ? constructor
                : constructor.getDeclaringClass();
    }

    /** The opposite, for a field that holds {@code current}. */
    public static @Nullable Constructor<?> constructorOf(@Nullable Object saved, @Nullable Constructor<?> current)
            throws NoSuchMethodException {
        if (saved == classOf(current)) {
            return current;
        } else if (saved instanceof Class<?> type) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor;
        }
        return (Constructor<?>) saved;
    }
}
