package dev.evenstep.weaver;

import static java.util.Objects.requireNonNullElse;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.evenstep.AutomaticState;
import dev.evenstep.Setup;
import dev.evenstep.graph.Woven;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.signature.SignatureReader;
import org.objectweb.asm.signature.SignatureVisitor;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds the methods that a game's factory and {@code step} can run, and so the classes that its state can hold, by rapid type analysis: a
 * virtual call goes to each class of which reachable code makes an object. Each method is rewritten just before it is read.
 */
final class CallGraph {
    static final String ROOT = Type.getInternalName(AutomaticState.class);

    /** An entity, and those of the JDK's classes that have no state, whose state is saved as a container's, or that only a substitute still extends. */
    private static final Pattern SUPERCLASSES = Pattern.compile(
            "dev/evenstep/Entity|java/lang/(Object|Record|Number)|java/util/(Abstract\\w+|ArrayList|ArrayDeque|Linked\\w+|Stack|Vector|Random|IdentityHashMap|PriorityQueue)");

    private record VirtualCall(String name, String descriptor) {}

    private final ClassHierarchy classes;
    private final LambdaClasses lambdas;
    private final PortableCalls portableCalls;
    private final Queue<DeclaredMethod> unread = new ArrayDeque<>();

    /** The types that fields declare. Following one leads to further fields, in chains as long as the game has classes, so they wait in a queue. */
    private final Queue<String> unfollowedFieldTypes = new ArrayDeque<>();

    private final Set<String> fieldTypes = new HashSet<>();
    private final Set<DeclaredMethod> reached = new HashSet<>();
    private final Set<String> instantiated = new HashSet<>();
    private final Set<String> initialized = new HashSet<>();

    // By the type that a call names.
    private final Map<String, Set<VirtualCall>> calls = new HashMap<>();
    private final Map<String, List<String>> receivers = new HashMap<>();

    private final SortedSet<String> stateClasses = new TreeSet<>();
    private final SortedSet<String> namedClasses = new TreeSet<>();
    private final SortedMap<String, DeclaredField> staticFields = new TreeMap<>();
    private final Set<FieldNode> reassigned = new HashSet<>();
    private final List<DeclaredMethod> entryPoints = new ArrayList<>();

    CallGraph(ClassHierarchy classes) {
        this.classes = classes;
        lambdas = new LambdaClasses(classes);
        portableCalls = new PortableCalls(classes);
    }

    /** The classes that get the methods of {@link Woven}. Their superclasses are among them. */
    SortedSet<String> stateClasses() {
        return stateClasses;
    }

    /** The classes of which the state may hold an array, or the {@code Class} itself. */
    SortedSet<String> namedClasses() {
        return namedClasses;
    }

    /** Those that reachable code uses, and the constants of its enums, in the order of their names. */
    Collection<DeclaredField> staticFields() {
        return staticFields.values();
    }

    /** Whether reachable code asks for the identity hash of an object that may have a {@code hashCode} of its own. */
    boolean asksForIdentityHashes() {
        return portableCalls.hasMetIdentityHashCode();
    }

    boolean reaches(DeclaredMethod method) {
        return reached.contains(method);
    }

    /** Whether reachable code assigns this field of an asset, other than in a constructor of its class. */
    boolean isReassigned(FieldNode field) {
        return reassigned.contains(field);
    }

    /** The games' factories and constructors. */
    List<DeclaredMethod> entryPoints() {
        return entryPoints;
    }

    void follow() {
        List<ClassNode> games = classes.games();
        if (games.isEmpty()) {
            throw new WeavingException(
                    "None of these classes implements dev.evenstep.Game, so there is nothing to weave.");
        }

        AshleyPatch.makeFamiliesValues(classes);
        games.stream().flatMap(game -> classes.subtypes(game.name).stream()).forEach(this::enterGame);
        for (ClassNode user : classes.usersOfTheEngine()) {
            List.copyOf(user.methods).stream()
                    .filter(this::isFactory)
                    .forEach(factory -> enter(new DeclaredMethod(user, factory)));
        }

        for (followFieldTypes(); !unread.isEmpty(); followFieldTypes()) {
            DeclaredMethod method = unread.remove();
            lambdas.replaceIn(method);
            portableCalls.rewrite(method);
            KeyMethods.addSpending(classes, method);
            method.node().instructions.forEach(instruction -> read(method, instruction));
        }
    }

    private void followFieldTypes() {
        while (!unfollowedFieldTypes.isEmpty()) {
            String type = unfollowedFieldTypes.remove();
            initialize(type);
            (classes.isGamesOwn(type) ? classes.subtypes(type) : Set.of(type)).forEach(this::instantiate);
        }
    }

    private void enterGame(String name) {
        if (isConcrete(name) && !instantiated.contains(name)) {
            instantiate(name);
            if (!stateClasses.contains(name)) {
                throw new WeavingException("The game " + name.replace('/', '.')
                        + " extends a class that is missing, outside the game, or the JDK's own."
                        + " Put its rules in a class of their own, apart from its drawing.");
            }
            constructors(name).forEach(this::enter);
        }
    }

    private boolean isFactory(MethodNode method) {
        Type result = Type.getReturnType(method.desc);
        return method.desc.contains(Type.getDescriptor(Setup.class))
                && result.getSort() == Type.OBJECT
                && classes.isA(result.getInternalName(), ROOT);
    }

    private void enter(DeclaredMethod method) {
        entryPoints.add(method);
        reach(method);
    }

    private List<DeclaredMethod> constructors(String name) {
        ClassNode node = classes.get(name);
        return node.methods.stream()
                .map(method -> new DeclaredMethod(node, method))
                .filter(DeclaredMethod::isConstructor)
                .toList();
    }

    private void reach(DeclaredMethod method) {
        if (classes.isWeavable(method.owner().name) && reached.add(method)) {
            unread.add(method);
            initialize(method.owner().name);
        }
    }

    private void read(DeclaredMethod method, AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            call(call);
        } else if (instruction instanceof FieldInsnNode access && access.getOpcode() <= PUTSTATIC) {
            classes.resolve(access).ifPresent(this::useStatic);
        } else if (instruction instanceof FieldInsnNode store
                && store.getOpcode() == PUTFIELD
                && classes.isOutside(Type.getType(store.desc))) {
            classes.resolve(store)
                    .filter(field -> !method.isConstructor() || !field.owner().equals(method.owner()))
                    .ifPresent(field -> reassigned.add(field.node()));
        } else if (instruction instanceof TypeInsnNode made && made.getOpcode() == NEW) {
            instantiate(made.desc);
        } else if (instruction instanceof TypeInsnNode made && made.getOpcode() == ANEWARRAY) {
            name(Type.getObjectType(made.desc));
        } else if (instruction instanceof MultiANewArrayInsnNode made) {
            name(Type.getType(made.desc));
        } else if (instruction instanceof LdcInsnNode constant
                && constant.cst instanceof Type type
                && type.getSort() == Type.OBJECT) {
            // A pool, or a reader of JSON, makes its objects from such a literal.
            name(type);
            instantiate(type.getInternalName());
            classes.declared(type.getInternalName(), "<init>", "()V").ifPresent(this::reach);
        }
    }

    private void call(MethodInsnNode call) {
        if (call.owner.startsWith("[")) {
            return;
        } else if (call.getOpcode() == INVOKESTATIC || call.getOpcode() == INVOKESPECIAL) {
            classes.resolve(call.owner, call.name, call.desc).forEach(this::reach);
        } else if (calls.computeIfAbsent(call.owner, any -> new LinkedHashSet<>())
                .add(new VirtualCall(call.name, call.desc))) {
            // The receiver may be made by code that is not read, or the method may be private.
            classes.resolve(call.owner, call.name, call.desc).forEach(this::reach);
            List.copyOf(receivers.getOrDefault(call.owner, List.of()))
                    .forEach(type -> classes.resolve(type, call.name, call.desc).forEach(this::reach));
        }
    }

    private void useStatic(DeclaredField field) {
        if (staticFields.putIfAbsent(field.fullName(), field) == null) {
            initialize(field.owner().name);
            addFieldTypes(field);
        }
    }

    static Type elementOf(Type type) {
        return type.getSort() == Type.ARRAY ? type.getElementType() : type;
    }

    private void initialize(String name) {
        if (initialized.add(name)) {
            classes.find(name).ifPresent(node -> {
                classes.declared(name, "<clinit>", "()V").ifPresent(this::reach);
                node.fields.stream()
                        .filter(field -> (field.access & ACC_ENUM) != 0)
                        .forEach(field -> useStatic(new DeclaredField(node, field)));
            });
        }
    }

    void name(Type type) {
        Type element = elementOf(type);
        if (element.getSort() == Type.OBJECT
                && classes.isComplete(element.getInternalName())
                && !classes.isOutside(element)) {
            String name = element.getInternalName();
            if (classes.isWeavable(name) || (classes.get(name).access & ACC_PUBLIC) != 0) {
                namedClasses.add(name);
            }
        }
    }

    private boolean isConcrete(String name) {
        return classes.isWeavable(name) && (classes.get(name).access & (ACC_ABSTRACT | ACC_INTERFACE)) == 0;
    }

    private void instantiate(String name) {
        if (!isConcrete(name) || !instantiated.add(name)) {
            return;
        }
        addStateClass(name);
        for (String parent : classes.supertypes(name)) {
            receivers.computeIfAbsent(parent, any -> new ArrayList<>()).add(name);
            Stream.concat(List.copyOf(calls.getOrDefault(parent, Set.of())).stream(), callbacks(parent))
                    .forEach(call ->
                            classes.resolve(name, call.name, call.descriptor).forEach(this::reach));
        }
    }

    /** The JDK or the engine may call any method of a type of theirs, as a sort calls a comparator. */
    private Stream<VirtualCall> callbacks(String type) {
        boolean isPlatform = !classes.isWeavable(type) && !classes.outside().contains(type);
        return classes.find(type).filter(node -> isPlatform).stream()
                .flatMap(node -> node.methods.stream())
                .filter(method ->
                        (method.access & (ACC_STATIC | ACC_PRIVATE | ACC_FINAL)) == 0 && !method.name.equals("<init>"))
                .map(method -> new VirtualCall(method.name, method.desc));
    }

    private void addStateClass(String name) {
        List<ClassNode> own = classes.superclasses(name).stream()
                .takeWhile(classes::isWeavable)
                .map(classes::get)
                .toList();
        ClassNode top = own.get(own.size() - 1);
        if (portableCalls.replaceSuperclass(top)) {
            addStateClass(name);
        } else if (classes.isComplete(name)
                && SUPERCLASSES.matcher(top.superName).matches()) {
            for (ClassNode node : own) {
                if (stateClasses.add(node.name)) {
                    StateMethods.savedFields(node).forEach(field -> addStateField(new DeclaredField(node, field)));
                }
            }
        }
    }

    private void addStateField(DeclaredField field) {
        name(field.type());
        if (FieldCode.holdsAConstructor(field.node())) {
            classes.markChanged(classes.get(SubstituteClasses.PACKAGE + "SavedConstructors"));
        }
        addFieldTypes(field);
    }

    /** A level, for instance, may be made by code that is not read, and handed to the game. Its class shows in the game's fields. */
    private void addFieldTypes(DeclaredField field) {
        if (!classes.isGamesOwn(field.owner().name) || classes.isOutside(field.type())) {
            return;
        }
        new SignatureReader(requireNonNullElse(field.node().signature, field.node().desc))
                .acceptType(new SignatureVisitor(ASM9) {
                    @Override
                    public void visitClassType(String type) {
                        if (fieldTypes.add(type)) {
                            unfollowedFieldTypes.add(type);
                        }
                    }
                });
    }
}
