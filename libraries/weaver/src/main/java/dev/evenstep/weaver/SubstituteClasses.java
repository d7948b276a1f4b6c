package dev.evenstep.weaver;

import static org.objectweb.asm.Opcodes.ASM9;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;

/**
 * The classes that the weaver copies into a game: those of {@code dev.evenstep.weaver.substitutes}, which it weaves like the game's own,
 * and Commons Math's {@code FastMath}. They go to a package of their own, so a game needs no further library.
 */
final class SubstituteClasses {
    static final String PACKAGE = "dev/evenstep/woven/";
    private static final String MATH_PACKAGE = PACKAGE + "math/";
    static final String FAST_MATH = MATH_PACKAGE + "util/FastMath";

    static final String NOTICE_FILE = "META-INF/NOTICE-evenstep-woven.txt";
    static final String NOTICE = """
            The classes under dev/evenstep/woven/math are from Apache Commons Math 3.6.1, copyright 2001-2016 The Apache
            Software Foundation, under the Apache License 2.0. The name of their package has been changed, and each
            negation has become a multiplication by -1.
            """;

    private static final String OWN_SOURCE = "dev/evenstep/weaver/substitutes/";
    private static final String MATH_SOURCE = "org/apache/commons/math3/";

    private final Set<String> mentioned = new TreeSet<>();
    private final Set<String> taken = new HashSet<>();

    static boolean isRelocated(String name) {
        return name.startsWith(PACKAGE);
    }

    static boolean isWoven(String name) {
        return isRelocated(name) && !name.startsWith(MATH_PACKAGE);
    }

    /** From the weaver's own class path, which has the JDK and the engine too. */
    static Optional<byte[]> ownClassFile(String name) {
        try (InputStream in = SubstituteClasses.class.getClassLoader().getResourceAsStream(name + ".class")) {
            return in == null ? Optional.empty() : Optional.of(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ClassNode read(String relocated) {
        String source = isWoven(relocated)
                ? relocated.replace(PACKAGE, OWN_SOURCE)
                : relocated.replace(MATH_PACKAGE, MATH_SOURCE);
        var node = new ClassNode();
        new ClassReader(ownClassFile(source).orElseThrow())
                .accept(
                        new ClassRemapper(node, new Remapper(ASM9) {
                            @Override
                            public String map(String name) {
                                String moved = name.replace(OWN_SOURCE, PACKAGE).replace(MATH_SOURCE, MATH_PACKAGE);
                                if (isRelocated(moved)) {
                                    mentioned.add(moved);
                                }
                                return moved;
                            }
                        }),
                        0);
        node.methods.forEach(method -> PortableCalls.replaceNegations(method.instructions));
        return node;
    }

    /** The classes that it has read, or that those refer to, and that no earlier call has given. */
    List<String> takeMentioned() {
        return List.copyOf(mentioned).stream().filter(taken::add).toList();
    }
}
