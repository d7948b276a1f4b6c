package dev.evenstep.weaver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Every class that the weaver can see, by its internal name, and which of them it has changed. It reads class files, and loads no class.
 *
 * <p>A class is <b>weavable</b> if it is the game's, a library's or a {@link Substitutes substitute}, and is not outside the game.
 */
final class ClassHierarchy {
    private static final Pattern ENGINE = Pattern.compile("dev/evenstep/(?!examples/|bench/|woven/).*");

    private final Map<String, byte[]> inputs = new TreeMap<>();
    private final OutsideClasses outside;
    private final Substitutes substitutes = new Substitutes();
    private final Map<String, Optional<ClassNode>> nodes = new HashMap<>();
    private final Map<String, List<String>> children = new HashMap<>();
    private final Map<String, Set<String>> supertypes = new HashMap<>();
    private final Map<String, Boolean> weavable = new HashMap<>();
    private final Map<String, ClassNode> changed = new TreeMap<>();

    ClassHierarchy(Map<String, byte[]> files, OutsideClasses outside) {
        this.outside = outside;
        files.forEach((file, bytes) -> inputs.put(file.substring(0, file.length() - ".class".length()), bytes));
        inputs.forEach((name, bytes) -> {
            ClassReader header = reader(name, bytes);
            Stream.concat(Stream.ofNullable(header.getSuperName()), Stream.of(header.getInterfaces()))
                    .forEach(parent -> children.computeIfAbsent(parent, any -> new ArrayList<>())
                            .add(name));
        });
    }

    private static ClassReader reader(String name, byte[] bytes) {
        try {
            return new ClassReader(bytes);
        } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
            throw new WeavingException(name + ".class is damaged, or is for a later Java than this weaver knows.");
        }
    }

    OutsideClasses outside() {
        return outside;
    }

    boolean isInput(String name) {
        return inputs.containsKey(name);
    }

    boolean isWeavable(String name) {
        return weavable.computeIfAbsent(
                name,
                any -> Substitutes.isWoven(name)
                        || (isInput(name) && !ENGINE.matcher(name).matches() && !outside.contains(name)));
    }

    /** The weavable inputs that name any of Evenstep's classes. */
    List<ClassNode> usersOfTheEngine() {
        return inputs.keySet().stream()
                .filter(name -> new String(inputs.get(name), ISO_8859_1).contains("dev/evenstep/"))
                .filter(this::isWeavable)
                .map(this::get)
                .toList();
    }

    /** Empty for a class that is missing, as a library's optional parts often are. */
    Optional<ClassNode> find(String name) {
        return nodes.computeIfAbsent(name, this::read);
    }

    ClassNode get(String name) {
        return find(name).orElseThrow();
    }

    private Optional<ClassNode> read(String name) {
        if (Substitutes.isRelocated(name)) {
            return Optional.of(substitutes.read(name));
        }
        return Optional.ofNullable(inputs.get(name))
                .or(() -> Substitutes.ownClassFile(name).filter(any -> name.matches("(javax?|dev/evenstep)/.*")))
                .map(bytes -> {
                    var node = new ClassNode();
                    reader(name, bytes).accept(node, isWeavable(name) ? 0 : ClassReader.SKIP_CODE);
                    return node;
                });
    }

    /** Adds a class that the weaver has made. */
    void add(ClassNode node) {
        nodes.put(node.name, Optional.of(node));
        weavable.put(node.name, true);
        markChanged(node);
    }

    void markChanged(ClassNode node) {
        changed.put(node.name, node);
    }

    /** So that the program's list of classes can name it. */
    void makePublic(ClassNode node) {
        node.access |= ACC_PUBLIC;
        markChanged(node);
    }

    /** The class itself, its superclasses in order, and then all their interfaces. */
    Set<String> supertypes(String name) {
        Set<String> known = supertypes.get(name);
        if (known == null) {
            var all = new LinkedHashSet<>(superclasses(name));
            superclasses(name).stream()
                    .flatMap(each -> find(each).stream())
                    .flatMap(node -> node.interfaces.stream())
                    .forEach(parent -> all.addAll(supertypes(parent)));
            supertypes.put(name, all);
            return all;
        }
        return known;
    }

    /** The class itself comes first. */
    List<String> superclasses(String name) {
        return Stream.iterate(
                        name,
                        Objects::nonNull,
                        each -> find(each).map(node -> node.superName).orElse(null))
                .toList();
    }

    void changeSuperclass(ClassNode node, String superclass) {
        node.superName = superclass;
        supertypes.clear();
        markChanged(node);
    }

    boolean isA(String name, String parent) {
        return supertypes(name).contains(parent);
    }

    /** Whether it could be loaded. */
    boolean isComplete(String name) {
        return supertypes(name).stream().allMatch(each -> find(each).isPresent());
    }

    /** The class itself, and the inputs that inherit from it. */
    Set<String> subtypes(String name) {
        var all = new TreeSet<>(Set.of(name));
        children.getOrDefault(name, List.of()).forEach(child -> all.addAll(subtypes(child)));
        return all;
    }

    /** The code that a call may run on an object of exactly that class: a superclass's method, or else any default method. */
    List<DeclaredMethod> resolve(String type, String name, String descriptor) {
        var found = new ArrayList<DeclaredMethod>();
        for (String each : supertypes(type)) {
            Optional<DeclaredMethod> method =
                    declared(each, name, descriptor).filter(declared -> !declared.is(ACC_ABSTRACT));
            method.ifPresent(found::add);
            if (method.isPresent() && (get(each).access & ACC_INTERFACE) == 0) {
                break;
            }
        }
        return found;
    }

    Optional<DeclaredMethod> declared(String type, String name, String descriptor) {
        ClassNode owner = find(type).orElse(null);
        for (MethodNode method : owner == null ? List.<MethodNode>of() : owner.methods) {
            if (method.name.equals(name) && method.desc.equals(descriptor)) {
                return Optional.of(new DeclaredMethod(requireNonNull(owner), method));
            }
        }
        return Optional.empty();
    }

    /** The changed classes, and every substitute that they need. */
    SortedMap<String, byte[]> changedFiles() {
        var files = new TreeMap<String, byte[]>();
        for (List<String> missing = substitutes.takeMentioned();
                !missing.isEmpty();
                missing = substitutes.takeMentioned()) {
            missing.forEach(name -> markChanged(get(name)));
        }
        changed.forEach((name, node) -> {
            var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            node.accept(writer);
            files.put(name + ".class", writer.toByteArray());
        });
        if (changed.containsKey(Substitutes.FAST_MATH)) {
            files.put(Substitutes.NOTICE_FILE, Substitutes.NOTICE.getBytes(UTF_8));
        }
        return files;
    }
}
