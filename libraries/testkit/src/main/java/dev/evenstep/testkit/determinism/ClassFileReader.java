package dev.evenstep.testkit.determinism;

import dev.evenstep.Game;
import dev.evenstep.Harmless;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads the classes of a game and its libraries. It gives no code for the JDK or the engine, which are trusted. */
final class ClassFileReader {
    private final ClassLoader loader;
    private final Predicate<String> trustedLibraries;
    private final Map<String, Optional<Class<?>>> types = new HashMap<>();
    private final Map<String, Optional<ClassNode>> nodes = new HashMap<>();
    private final Map<MethodNode, MethodBytecode> codes = new HashMap<>();

    ClassFileReader(ClassLoader loader, Predicate<String> trustedLibraries) {
        this.loader = loader;
        this.trustedLibraries = trustedLibraries;
    }

    /** Whether it is a library's, and so may call a game's overrides of any of its methods, but is not read. */
    boolean isTrustedLibrary(Class<?> type) {
        return trustedLibraries.test(type.getName()) && !type.getName().startsWith("dev.evenstep.graph");
    }

    static boolean isTrusted(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null
                || loader == ClassLoader.getPlatformClassLoader()
                || type.getPackageName().equals(Game.class.getPackageName());
    }

    static boolean isHarmless(@Nullable List<AnnotationNode> annotations) {
        return annotations != null
                && annotations.stream()
                        .anyMatch(annotation -> annotation.desc.equals(Type.getDescriptor(Harmless.class))
                                && !annotation.values.get(1).toString().isBlank());
    }

    /** Empty for a class that is missing, as a library's optional parts often are. */
    Optional<Class<?>> type(String name) {
        return types.computeIfAbsent(name, any -> {
            try {
                return Optional.of(Class.forName(name.replace('/', '.'), false, loader));
            } catch (ClassNotFoundException | LinkageError e) {
                return Optional.empty();
            }
        });
    }

    boolean isA(String name, Class<?> parent) {
        return type(name).filter(parent::isAssignableFrom).isPresent();
    }

    boolean isA(String name, String parent) {
        return type(parent).filter(type -> isA(name, type)).isPresent();
    }

    Optional<ClassNode> node(String name) {
        return nodes.computeIfAbsent(
                name,
                any -> type(name)
                        .filter(type -> !isTrusted(type) && !trustedLibraries.test(type.getName()))
                        .map(type -> read(name)));
    }

    private @Nullable ClassNode read(String name) {
        try (InputStream in = loader.getResourceAsStream(name + ".class")) {
            if (in == null) {
                return null;
            }
            var node = new ClassNode();
            new ClassReader(in).accept(node, ClassReader.SKIP_FRAMES);
            return node;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The class and those that it inherits from: its superclasses, then their interfaces. */
    private Stream<ClassNode> lineage(String name) {
        return node(name).stream()
                .flatMap(node -> Stream.concat(
                        Stream.of(node),
                        Stream.concat(Stream.of(node.superName), node.interfaces.stream())
                                .flatMap(this::lineage)));
    }

    Stream<MethodBytecode> methods(String name) {
        return node(name).stream().flatMap(node -> node.methods.stream().map(method -> code(node, method)));
    }

    /** The code that a call runs on an object of exactly the class {@code owner}. */
    Optional<MethodBytecode> resolve(String owner, String name, String descriptor) {
        return lineage(owner)
                .flatMap(node -> node.methods.stream()
                        .filter(method -> method.name.equals(name)
                                && method.desc.equals(descriptor)
                                && (method.access & Opcodes.ACC_ABSTRACT) == 0)
                        .map(method -> code(node, method)))
                .reduce((first, later) -> first.overrides(later) ? first : later);
    }

    private MethodBytecode code(ClassNode owner, MethodNode method) {
        return codes.computeIfAbsent(method, any -> new MethodBytecode(this, owner, method));
    }

    /** The field that an instruction uses, named after the class that declares it. */
    ValueOrigin field(FieldInsnNode use) {
        String owner = lineage(use.owner)
                .filter(node -> node.fields.stream().anyMatch(field -> field.name.equals(use.name)))
                .map(node -> node.name)
                .findFirst()
                .orElse(use.owner);
        return new ValueOrigin(
                use.getOpcode() <= Opcodes.PUTSTATIC ? ValueOrigin.Kind.STATIC : ValueOrigin.Kind.FIELD,
                owner + "." + use.name,
                Type.getType(use.desc));
    }

    static String owner(ValueOrigin field) {
        return field.name().substring(0, Math.max(0, field.name().indexOf('.')));
    }

    /** Empty for what is no field, or is the compiler's own, trusted or {@link Harmless}. */
    Optional<FieldNode> suspect(ValueOrigin field) {
        return declaration(field).filter(node -> (node.access & Opcodes.ACC_SYNTHETIC) == 0 && !isHarmless(field));
    }

    boolean isHarmless(ValueOrigin field) {
        return declaration(field)
                .filter(node -> isHarmless(node.visibleAnnotations)
                        || isHarmless(node(owner(field)).orElseThrow().visibleAnnotations))
                .isPresent();
    }

    private Optional<FieldNode> declaration(ValueOrigin field) {
        return field.kind() != ValueOrigin.Kind.FIELD && field.kind() != ValueOrigin.Kind.STATIC
                ? Optional.empty()
                : node(owner(field)).stream()
                        .flatMap(node -> node.fields.stream())
                        .filter(node -> field.name().endsWith("." + node.name))
                        .findFirst();
    }
}
