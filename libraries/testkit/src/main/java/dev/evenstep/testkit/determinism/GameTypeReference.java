package dev.evenstep.testkit.determinism;

import dev.evenstep.GameProvider;
import dev.evenstep.GameType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.stream.Stream;

/**
 * Says how another JVM can get a game's type.
 *
 * @param holder the class of a static field that holds it, or of a {@link GameProvider} that gives it
 * @param field empty for a provider
 */
record GameTypeReference(Class<?> holder, String field) {
    /** The classes that may describe a game: its own, those round it, and those that asked for the check. */
    static List<Class<?>> neighbours(Class<?> game) {
        List<Class<?>> callers = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .dropWhile(type -> type.getPackage() == GameTypeReference.class.getPackage())
                        .filter(type -> !type.getName().equals("dev.evenstep.testkit.Determinism"))
                        .limit(2)
                        .toList());
        return Stream.of(
                        List.<Class<?>>of(game, game.getNestHost()),
                        callers,
                        providers(game)
                                .<Class<?>>map(ServiceLoader.Provider::type)
                                .toList())
                .flatMap(List::stream)
                .filter(type -> !ClassFileReader.isTrusted(type))
                .distinct()
                .toList();
    }

    private static Stream<ServiceLoader.Provider<GameProvider>> providers(Class<?> game) {
        GameTypeReference.class.getModule().addUses(GameProvider.class);
        return ServiceLoader.load(GameProvider.class, game.getClassLoader()).stream();
    }

    static Optional<GameTypeReference> find(GameType<?> type, Class<?> game) {
        return neighbours(game).stream()
                .flatMap(holder -> Stream.of(holder.getDeclaredFields()))
                .filter(field -> Modifier.isStatic(field.getModifiers())
                        && field.getType() == GameType.class
                        && field.trySetAccessible())
                .map(field -> new GameTypeReference(field.getDeclaringClass(), field.getName()))
                .filter(place -> place.type() == type)
                .findFirst()
                .or(() -> providers(game)
                        .filter(provider -> provider.get().type().info().equals(type.info()))
                        .map(provider -> new GameTypeReference(provider.type(), ""))
                        .findFirst());
    }

    GameType<?> type() {
        try {
            if (field.isEmpty()) {
                return ((GameProvider) holder.getConstructor().newInstance()).type();
            }
            Field declared = holder.getDeclaredField(field);
            declared.setAccessible(true);
            return (GameType<?>) declared.get(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The game cannot be had from " + holder.getName() + ".", e);
        }
    }
}
