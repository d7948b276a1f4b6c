package dev.evenstep.weaver;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.evenstep.Fields;
import dev.evenstep.State;
import dev.evenstep.graph.Checkpoint;
import dev.evenstep.graph.ObjectGraph;
import dev.evenstep.graph.StableHashes;
import dev.evenstep.graph.Woven;
import dev.evenstep.graph.WovenContainer;
import dev.evenstep.graph.WovenProgram;
import dev.evenstep.graph.WovenRoot;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Makes each class of the state implement {@link Woven}. Existing code is not touched, so its lines and locals stay as they are. */
final class StateMethods {
    /** Of the constructor that only a load calls, with null. It runs none of the class's own. */
    static final Method BLANK_CONSTRUCTOR = new Method("<init>", "(" + Type.getDescriptor(WovenProgram.class) + ")V");

    private static final String FIELDS = "(" + Type.getDescriptor(Fields.class) + ")V";
    private static final String HASH = "wovenHash";
    private static final String MARK = "wovenMark";
    private static final Type CHECKPOINT = Type.getType(Checkpoint.class);
    private static final Type HASHES = Type.getType(StableHashes.class);
    private static final Type WOVEN = Type.getType(Woven.class);
    private static final Method ENQUEUE = new Method("wovenEnqueue", Type.VOID_TYPE, new Type[] {CHECKPOINT});

    private final ClassHierarchy classes;
    private final CallGraph callGraph;
    private final Set<String> stateClasses;

    StateMethods(ClassHierarchy classes, CallGraph callGraph) {
        this.classes = classes;
        this.callGraph = callGraph;
        stateClasses = callGraph.stateClasses();
    }

    /** In the order of their names, which no compiler changes. */
    static List<FieldNode> savedFields(ClassNode node) {
        return node.fields.stream()
                .filter(field -> (field.access & ACC_STATIC) == 0 && !isLeftOut(field))
                .sorted(Comparator.comparing(field -> field.name))
                .toList();
    }

    private static boolean isLeftOut(FieldNode field) {
        return (field.access & ACC_TRANSIENT) != 0
                || OutsideClasses.isWorkspace(
                        CallGraph.elementOf(Type.getType(field.desc)).getInternalName());
    }

    /** Whether a rollback must restore it. An asset that only a renderer assigns is left as it is. */
    private boolean canChange(FieldNode field) {
        return (field.access & ACC_FINAL) == 0 && (!isAsset(field) || callGraph.isReassigned(field));
    }

    private boolean isAsset(FieldNode field) {
        return classes.isOutside(Type.getType(field.desc));
    }

    /** Whether it has a {@code fields} of its own that does not call the automatic one. */
    boolean isHandWritten(String name) {
        List<DeclaredMethod> own = classes.supertypes(name).stream()
                .filter(classes::isWeavable)
                .flatMap(type -> classes.declared(type, "fields", FIELDS).stream())
                .toList();
        // An entity's own fields() is for a game that has one too. It leaves out what the engine keeps in the entity.
        return classes.isA(name, Type.getInternalName(State.class))
                && !classes.isA(name, EntityCode.ENTITY)
                && !own.isEmpty()
                && own.stream()
                        .flatMap(method -> Stream.of(method.node().instructions.toArray()))
                        .noneMatch(instruction -> instruction instanceof MethodInsnNode call
                                && call.getOpcode() == INVOKESPECIAL
                                && call.name.equals("fields")
                                && classes.resolve(call.owner, call.name, call.desc).stream()
                                        .allMatch(target -> target.owner().name.equals(CallGraph.ROOT)));
    }

    void addToAll() {
        stateClasses.forEach(name -> addTo(classes.get(name)));
        // Any subclass may be a key in a table whose code has been rewritten, even one that no game holds.
        stateClasses.stream()
                .flatMap(name -> classes.subtypes(name).stream())
                .distinct()
                .filter(name -> !stateClasses.contains(name)
                        && classes.declared(name, "hashCode", "()I").isPresent()
                        && classes.isWeavable(name))
                .forEach(name -> addHashCode(classes.get(name)));
    }

    private void addTo(ClassNode node) {
        boolean isTop = !stateClasses.contains(node.superName);
        List<FieldNode> saved = new ArrayList<>(savedFields(node));
        if (isTop) {
            node.interfaces.add(WOVEN.getInternalName());
            addProperty(node, MARK, Type.INT_TYPE);
            addEnqueue(node);
        }
        if (isTop && mayNeedAnIdentityHash(node)) {
            saved.add(addProperty(node, HASH, Type.INT_TYPE));
        }
        if (classes.isA(node.name, CallGraph.ROOT) && !classes.isA(node.superName, CallGraph.ROOT)) {
            addRootMethods(node);
        }
        boolean extendsAContainer = isTop && node.superName.matches("java/util/(Array|Linked|Stack|Vector).*");
        if (extendsAContainer) {
            addContainerMethods(node);
        }
        addBlankConstructor(node, isTop);
        addHashCode(node);
        var fieldCode = new FieldCode(node, saved, !isTop || node.superName.equals(EntityCode.ENTITY), this::canChange);
        if (isHandWritten(node.name)) {
            fieldCode.addHandWrittenSaveAndRestore();
        } else {
            fieldCode.addSave(extendsAContainer, this::enqueue);
            fieldCode.addRestore();
        }
        fieldCode.addVisit(this::isAsset);
        // A load assigns them.
        saved.forEach(field -> field.access &= ~ACC_FINAL);
        classes.makePublic(node);
    }

    /** Without that field a vector is no larger than it was, and a physics step makes thousands. */
    private boolean mayNeedAnIdentityHash(ClassNode top) {
        return callGraph.asksForIdentityHashes()
                || classes.subtypes(top.name).stream()
                        .anyMatch(name -> declarerOfHashCode(name).equals("java/lang/Object"));
    }

    private String declarerOfHashCode(String name) {
        return classes.resolve(name, "hashCode", "()I").stream()
                .map(method -> method.owner().name)
                .findFirst()
                .orElse("");
    }

    /** A field that serializers pass over, with a getter and a setter of the same name. */
    private static FieldNode addProperty(ClassNode node, String name, Type type) {
        var field = new FieldNode(ACC_PRIVATE | ACC_TRANSIENT | ACC_SYNTHETIC, name, type.getDescriptor(), null, null);
        node.fields.add(field);
        GeneratorAdapter getter = DeclaredMethod.addTo(node, 0, name, Type.getMethodDescriptor(type));
        getter.loadThis();
        getter.getField(Type.getObjectType(node.name), name, type);
        getter.returnValue();
        GeneratorAdapter setter = DeclaredMethod.addTo(node, 0, name, Type.getMethodDescriptor(Type.VOID_TYPE, type));
        setter.loadThis();
        setter.loadArg(0);
        setter.putField(Type.getObjectType(node.name), name, type);
        setter.returnValue();
        return field;
    }

    static boolean isIdentityHash(FieldNode field) {
        return field.name.equals(HASH);
    }

    private static void addContainerMethods(ClassNode node) {
        node.interfaces.add(Type.getInternalName(WovenContainer.class));
        GeneratorAdapter clear = DeclaredMethod.addTo(node, 0, "wovenClear", "()V");
        clear.loadThis();
        clear.visitMethodInsn(INVOKESPECIAL, node.superName, "clear", "()V", false);
        clear.returnValue();

        GeneratorAdapter add = DeclaredMethod.addTo(node, 0, "wovenAdd", "(Ljava/lang/Object;Ljava/lang/Object;)V");
        // The add of a deque would call an override of addLast.
        Method own = Method.getMethod(
                switch (node.superName) {
                    case "java/util/LinkedHashMap" -> "Object put(Object, Object)";
                    case "java/util/ArrayDeque" -> "void addLast(Object)";
                    default -> "boolean add(Object)";
                });
        add.loadThis();
        add.loadArgs(0, own.getArgumentTypes().length);
        add.visitMethodInsn(INVOKESPECIAL, node.superName, own.getName(), own.getDescriptor(), false);
        add.returnValue();
    }

    private static void addRootMethods(ClassNode node) {
        node.interfaces.add(Type.getInternalName(WovenRoot.class));
        addProperty(node, "wovenGraph", Type.getType(ObjectGraph.class));
        GeneratorAdapter code = DeclaredMethod.addTo(
                node, 0, "wovenProgram", Type.getMethodDescriptor(Type.getType(WovenProgram.class)));
        ProgramClass.loadInstance().accept(code);
        code.returnValue();
    }

    private static Method staticEnqueue(String top) {
        return new Method("wovenEnqueueUnlessNull", Type.VOID_TYPE, new Type[] {Type.getObjectType(top), CHECKPOINT});
    }

    /** {@code if (object != null && object.mark != checkpoint.mark() && object.mark != NEVER_SAVED) { object.mark = checkpoint.mark(); checkpoint.enqueueMarked(object); }} */
    private static void addEnqueue(ClassNode node) {
        Type type = Type.getObjectType(node.name);
        Method helper = staticEnqueue(node.name);
        var mark = new Method("mark", "()I");
        GeneratorAdapter code = DeclaredMethod.addTo(node, ACC_STATIC, helper.getName(), helper.getDescriptor());
        Label end = code.newLabel();
        code.loadArg(0);
        code.ifNull(end);
        code.loadArg(0);
        code.getField(type, MARK, Type.INT_TYPE);
        code.loadArg(1);
        code.invokeVirtual(CHECKPOINT, mark);
        code.ifICmp(GeneratorAdapter.EQ, end);
        code.loadArg(0);
        code.getField(type, MARK, Type.INT_TYPE);
        code.push(Checkpoint.NEVER_SAVED);
        code.ifICmp(GeneratorAdapter.EQ, end);
        code.loadArgs();
        code.invokeVirtual(CHECKPOINT, mark);
        code.putField(type, MARK, Type.INT_TYPE);
        code.loadArg(1);
        code.loadArg(0);
        code.invokeVirtual(CHECKPOINT, new Method("enqueueMarked", Type.VOID_TYPE, new Type[] {WOVEN}));
        code.mark(end);
        code.visitFrame(F_NEW, 2, new Object[] {node.name, CHECKPOINT.getInternalName()}, 0, new Object[0]);
        code.returnValue();

        GeneratorAdapter own = DeclaredMethod.addTo(node, 0, ENQUEUE.getName(), ENQUEUE.getDescriptor());
        own.loadThis();
        own.loadArg(0);
        own.invokeStatic(type, helper);
        own.returnValue();
    }

    /** In a method whose argument is the checkpoint, enqueues the object on the stack by the quickest way that its declared type allows. */
    private void enqueue(GeneratorAdapter code, Type declared) {
        String name = declared.getInternalName();
        if (stateClasses.contains(name)) {
            String top = classes.superclasses(name).stream()
                    .takeWhile(stateClasses::contains)
                    .reduce((subclass, parent) -> parent)
                    .orElseThrow();
            code.loadArg(0);
            code.invokeStatic(Type.getObjectType(top), staticEnqueue(top));
        } else if (name.equals("java/lang/String")
                || classes.isOutside(declared)
                || name.startsWith("java/lang/reflect/")
                || (declared.getSort() == Type.OBJECT && classes.isA(name, "java/lang/Enum"))) {
            code.pop();
        } else {
            code.loadArg(0);
            code.swap();
            code.invokeVirtual(
                    CHECKPOINT,
                    new Method(
                            declared.getSort() == Type.ARRAY ? "enqueueUnwoven" : "enqueue", "(Ljava/lang/Object;)V"));
        }
    }

    private void addHashCode(ClassNode node) {
        GeneratorAdapter code = DeclaredMethod.addTo(node, 0, "wovenHashCode", "()I");
        String declaring = declarerOfHashCode(node.name);
        code.loadThis();
        if (classes.isWeavable(declaring)) {
            code.invokeVirtual(Type.getObjectType(node.name), Method.getMethod("int hashCode()"));
        } else if (declaring.equals("java/lang/Object")) {
            code.invokeStatic(HASHES, new Method("identity", Type.INT_TYPE, new Type[] {WOVEN}));
        } else {
            code.invokeStatic(HASHES, Method.getMethod("int ofJdkClass(Object)"));
        }
        code.returnValue();
        classes.markChanged(node);
    }

    private void addBlankConstructor(ClassNode node, boolean isTop) {
        Type type = Type.getObjectType(node.name);
        Map<FieldNode, String> workspaces = workspaceInitializers(node);
        GeneratorAdapter code =
                DeclaredMethod.addTo(node, 0, BLANK_CONSTRUCTOR.getName(), BLANK_CONSTRUCTOR.getDescriptor());
        code.loadThis();
        if (!isTop) {
            code.loadArg(0);
        }
        code.invokeConstructor(
                Type.getObjectType(node.superName), isTop ? new Method("<init>", "()V") : BLANK_CONSTRUCTOR);
        workspaces.forEach((field, made) -> {
            code.loadThis();
            code.newInstance(Type.getObjectType(made));
            code.dup();
            code.invokeConstructor(Type.getObjectType(made), new Method("<init>", "()V"));
            code.putField(type, field.name, Type.getType(field.desc));
        });

        if (node.fields.stream().anyMatch(field -> field.name.equals(PortableCalls.MADE_IN_GAME))) {
            code.loadThis();
            code.push(true);
            code.putField(type, PortableCalls.MADE_IN_GAME, Type.BOOLEAN_TYPE);
        }
        code.returnValue();
    }

    /** The fields that are not saved and that a constructor sets to {@code new T()}, each with its T. A load sets them so too. */
    private Map<FieldNode, String> workspaceInitializers(ClassNode node) {
        var found = new LinkedHashMap<FieldNode, String>();
        node.methods.stream()
                .filter(method -> method.name.equals("<init>"))
                .flatMap(method -> Stream.of(method.instructions.toArray()))
                .forEach(instruction -> {
                    if (instruction instanceof FieldInsnNode store
                            && store.getOpcode() == PUTFIELD
                            && store.owner.equals(node.name)
                            && store.getPrevious() instanceof MethodInsnNode made
                            && made.name.equals("<init>")
                            && made.desc.equals("()V")
                            && (stateClasses.contains(made.owner)
                                    || made.owner.matches("java/(util|lang)/\\w+")
                                    || OutsideClasses.isWorkspace(made.owner))) {
                        node.fields.stream()
                                .filter(field -> field.name.equals(store.name) && isLeftOut(field))
                                .forEach(field -> found.put(field, made.owner));
                    }
                });
        return found;
    }
}
