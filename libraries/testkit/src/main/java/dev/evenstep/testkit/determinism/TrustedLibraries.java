package dev.evenstep.testkit.determinism;

import dev.evenstep.graph.Woven;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The packages whose code the lint does not read. {@link TrustedMethods} knows which calls into them to report. Play still tests them. */
final class TrustedLibraries {
    /** What is wrong with these, such as reflection or a static scratch object, never changes a result. */
    private static final List<String> ALWAYS = List.of(
            "dev.evenstep.graph", "dev.evenstep.woven", "kotlin.jvm", "com.badlogic.ashley", "com.badlogic.gdx.utils");

    /** The weaver has mended their mathematics and their hashes. */
    private static final List<String> ONCE_WOVEN = List.of("kotlin", "com.badlogic.gdx", "org.dyn4j", "org.jbox2d");

    private TrustedLibraries() {}

    /** Tests the name of a class. Each package takes its subpackages with it. */
    static Predicate<String> of(Class<?> game, List<String> vouchedFor) {
        List<String> prefixes = Stream.of(
                        ALWAYS, Woven.class.isAssignableFrom(game) ? ONCE_WOVEN : List.<String>of(), vouchedFor)
                .flatMap(List::stream)
                .map(name -> name + ".")
                .toList();
        return name -> !name.equals(game.getName()) && prefixes.stream().anyMatch((name + ".")::startsWith);
    }
}
