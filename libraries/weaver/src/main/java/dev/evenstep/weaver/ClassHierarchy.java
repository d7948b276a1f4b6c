package dev.evenstep.weaver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.evenstep.Game;
import java.util.ArrayList;
import java.util.Arrays;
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
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Every class that the weaver can see, by its internal name, and which of them it has changed. It reads class files, and loads no class.
 *
 * <p>A class is <b>weavable</b> if it is the game's, a library's or a {@link SubstituteClasses substitute}, and is not outside the game.
 */
final class ClassHierarchy {
    private static final Pattern ENGINE = Pattern.compile("dev/evenstep/(?!examples/|bench/|woven/).*");

    private final Map<String, byte[]> inputs = new TreeMap<>();
    private final OutsideClasses outside;
    private final SubstituteClasses substitutes = new SubstituteClasses();
    private final Map<String, Optional<ClassNode>> nodes = new HashMap<>();
    private final Map<String, List<String>> children = new HashMap<>();
    private final Map<String, Set<String>> supertypes = new HashMap<>();
    private final Map<String, Boolean> weavable = new HashMap<>();
    private final Map<String, ClassNode> changed = new TreeMap<>();

    private final Map<String, Integer> classPathIndices = new HashMap<>();
    private final List<ClassNode> usersOfTheEngine;
    private final List<ClassNode> games;

    /** It takes the files of each jar or folder, in the order of the class path. */
    ClassHierarchy(List<Map<String, byte[]>> classPath, OutsideClasses outside) {
        this.outside = outside;
        for (int index = 0; index < classPath.size(); index++) {
            for (Map.Entry<String, byte[]> file : classPath.get(index).entrySet()) {
                String name = file.getKey().replaceFirst("\\.class$", "");
                inputs.putIfAbsent(name, file.getValue());
                classPathIndices.putIfAbsent(name, index);
            }
        }
        inputs.forEach((name, bytes) -> {
            ClassReader header = reader(name, bytes);
            Stream.concat(Stream.ofNullable(header.getSuperName()), Stream.of(header.getInterfaces()))
                    .forEach(parent -> children.computeIfAbsent(parent, any -> new ArrayList<>())
                            .add(name));
        });
        usersOfTheEngine = inputs.keySet().stream()
                .filter(name -> new String(inputs.get(name), ISO_8859_1).contains("dev/evenstep/"))
                .filter(this::isWeavable)
                .map(this::get)
                .toList();
        games = usersOfTheEngine.stream()
                .filter(node -> isA(node.name, Type.getInternalName(Game.class)))
                .toList();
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

    private boolean isInput(String name) {
        return inputs.containsKey(name);
    }

    boolean isWeavable(String name) {
        return weavable.computeIfAbsent(
                name,
                any -> SubstituteClasses.isWoven(name)
                        || (isInput(name) && !ENGINE.matcher(name).matches() && !outside.contains(name)));
    }

    /** The weavable inputs that name any of Evenstep's classes. */
    List<ClassNode> usersOfTheEngine() {
        return usersOfTheEngine;
    }

    /** The classes that name {@link Game}, or another of Evenstep's classes, and implement it. */
    List<ClassNode> games() {
        return games;
    }

    /**
     * Whether it is a game's own, and no library's: it is in a game's jar or folder, or its package begins with the same two parts as a
     * game's. A jar that has the engine in it too has been merged with its libraries, so there only the package counts.
     */
    boolean isGamesOwn(String name) {
        Integer index = classPathIndices.get(name);
        boolean isMerged = Objects.equals(index, classPathIndices.get(Type.getInternalName(Game.class)));
        return index != null
                && !ENGINE.matcher(name).matches()
                && games.stream()
                        .anyMatch(game -> vendor(game.name).equals(vendor(name))
                                || (!isMerged && index.equals(classPathIndices.get(game.name))));
    }

    private static String vendor(String name) {
        String[] parts = name.split("/", -1);
        return String.join("/", Arrays.copyOf(parts, Math.min(2, parts.length - 1)));
    }

    Stream<String> inputNames() {
        return inputs.keySet().stream();
    }

    /** Of a class, or of an array of one. */
    boolean isOutside(Type type) {
        Type element = CallGraph.elementOf(type);
        return element.getSort() == Type.OBJECT && outside.contains(element.getInternalName());
    }

    /** Empty for a class that is missing, as a library's optional parts often are. */
    Optional<ClassNode> find(String name) {
        return nodes.computeIfAbsent(name, this::read);
    }

    ClassNode get(String name) {
        return find(name).orElseThrow();
    }

    private Optional<ClassNode> read(String name) {
        if (SubstituteClasses.isRelocated(name)) {
            return Optional.of(substitutes.read(name));
        }
        return Optional.ofNullable(inputs.get(name))
                .or(() -> SubstituteClasses.ownClassFile(name).filter(any -> name.matches("(javax?|dev/evenstep)/.*")))
                .map(bytes -> {
                    var node = new ClassNode();
                    reader(name, bytes).accept(node, isInput(name) ? 0 : ClassReader.SKIP_CODE);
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

    /** The field that an instruction names, which a superclass or an interface may declare. */
    Optional<DeclaredField> resolve(FieldInsnNode access) {
        return supertypes(access.owner).stream()
                .flatMap(type -> find(type).stream())
                .flatMap(owner -> owner.fields.stream()
                        .filter(field -> field.name.equals(access.name))
                        .map(field -> new DeclaredField(owner, field)))
                .findFirst();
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
        if (changed.containsKey(SubstituteClasses.FAST_MATH)) {
            files.put(SubstituteClasses.NOTICE_FILE, SubstituteClasses.NOTICE.getBytes(UTF_8));
        }
        return files;
    }
}
