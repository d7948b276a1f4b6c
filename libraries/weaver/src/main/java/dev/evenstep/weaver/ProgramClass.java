package dev.evenstep.weaver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V1_8;

import dev.evenstep.Bytes;
import dev.evenstep.Entities;
import dev.evenstep.GameType;
import dev.evenstep.graph.Woven;
import dev.evenstep.graph.WovenProgram;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the program's subclass of {@link WovenProgram}, and has its games use it. */
final class ProgramClass {
    static final String NAME = SubstituteClasses.PACKAGE + "Program";

    /** What the JVM's limit on a method's size leaves room for. */
    private static final int MAX_ENTRIES = 4000;

    private static final Type TYPE = Type.getObjectType(NAME);
    private static final Type PARENT = Type.getType(WovenProgram.class);
    private static final Type OBJECT = Type.getType(Object.class);
    private static final String BUILDER = Type.getInternalName(GameType.Builder.class);

    private final ClassHierarchy classes;
    private final CallGraph callGraph;
    private final StateMethods methods;
    private final StaticFields statics;
    private final ClassNode node = new ClassNode();
    private final List<String> listed;

    ProgramClass(ClassHierarchy classes, CallGraph callGraph, StateMethods methods, StaticFields statics) {
        this.statics = statics;
        this.classes = classes;
        this.callGraph = callGraph;
        this.methods = methods;
        listed = Stream.concat(callGraph.stateClasses().stream(), callGraph.namedClasses().stream())
                .distinct()
                .sorted()
                .toList();
        int staticCount =
                Math.max(statics.constants().size(), statics.assetHolders().size());
        if (Math.max(listed.size(), staticCount) > MAX_ENTRIES) {
            throw new WeavingException("The game reaches " + listed.size() + " classes and "
                    + staticCount + " static objects, and the most is " + MAX_ENTRIES
                    + " of each. Declare the packages that are no part of its state to be outside.");
        }
    }

    static AbstractInsnNode loadInstance() {
        return new FieldInsnNode(GETSTATIC, NAME, "INSTANCE", PARENT.getDescriptor());
    }

    void add() {
        node.visit(V1_8, ACC_PUBLIC | ACC_FINAL | ACC_SUPER, NAME, null, PARENT.getInternalName(), null);
        listed.stream()
                .filter(classes::isWeavable)
                .map(classes::get)
                .filter(each -> (each.access & ACC_PUBLIC) == 0)
                .forEach(classes::makePublic);
        addInstance();
        addFactory("blank", listed, this::canBeLoaded, name -> kind(name) != WovenProgram.WOVEN);
        listed.stream().filter(this::canBeLoaded).forEach(this::addWovenNew);
        addEntityFactory();
        addValuesOf("constantFields", statics.constants());
        addValuesOf("assetHolders", statics.assetHolders());
        addNewScratchObjects();
        classes.add(node);
        for (DeclaredMethod entry : callGraph.entryPoints()) {
            if (!entry.is(ACC_ABSTRACT)) {
                entry.node()
                        .instructions
                        .insert(new MethodInsnNode(INVOKEVIRTUAL, PARENT.getInternalName(), "initialize", "()V"));
                entry.node().instructions.insert(loadInstance());
                classes.markChanged(entry.owner());
            }
        }
        String digest = layoutDigest();
        for (ClassNode user : classes.usersOfTheEngine()) {
            for (MethodNode method : user.methods) {
                Stream.of(method.instructions.toArray())
                        .filter(MethodInsnNode.class::isInstance)
                        .forEach(call -> passWhatOnlyTheWeaverKnows(
                                new DeclaredMethod(user, method), (MethodInsnNode) call, digest));
            }
        }
    }

    private char kind(String name) {
        if (!callGraph.stateClasses().contains(name) || (classes.get(name).access & ACC_ABSTRACT) != 0) {
            return WovenProgram.NAMED_ONLY;
        } else if (!methods.isHandWritten(name)) {
            return WovenProgram.WOVEN;
        }
        return classes.declared(name, "<init>", "()V").isPresent()
                ? WovenProgram.HAND_WRITTEN
                : WovenProgram.HAND_WRITTEN_AND_INITIAL;
    }

    private void addInstance() {
        node.fields.add(
                new FieldNode(ACC_PUBLIC | ACC_STATIC | ACC_FINAL, "INSTANCE", PARENT.getDescriptor(), null, null));
        GeneratorAdapter constructor = DeclaredMethod.addTo(node, 0, "<init>", "()V");
        constructor.loadThis();
        pushArray(constructor, Type.getType(Class.class), listed, name -> constructor.push(Type.getObjectType(name)));
        constructor.push(listed.stream().map(name -> String.valueOf(kind(name))).collect(Collectors.joining()));
        constructor.push(classes.outside().regex());
        constructor.invokeConstructor(PARENT, Method.getMethod("void <init>(Class[], String, String)"));
        constructor.returnValue();

        GeneratorAdapter initializer = DeclaredMethod.addTo(node, ACC_STATIC, "<clinit>", "()V");
        initializer.newInstance(TYPE);
        initializer.dup();
        initializer.invokeConstructor(TYPE, new Method("<init>", "()V"));
        initializer.putStatic(TYPE, "INSTANCE", PARENT);
        initializer.returnValue();
    }

    private static <T> void pushArray(GeneratorAdapter code, Type element, List<T> values, Consumer<T> push) {
        code.push(values.size());
        code.newArray(element);
        for (int index = 0; index < values.size(); index++) {
            code.dup();
            code.push(index);
            push.accept(values.get(index));
            code.arrayStore(element);
        }
    }

    private boolean canBeLoaded(String name) {
        return kind(name) == WovenProgram.WOVEN || kind(name) == WovenProgram.HAND_WRITTEN;
    }

    private void addWovenNew(String name) {
        GeneratorAdapter code = DeclaredMethod.addTo(
                classes.get(name), 0, "wovenNew", Type.getMethodDescriptor(Type.getType(Woven.class)));
        construct(code, name, kind(name) != WovenProgram.WOVEN);
        code.returnValue();
    }

    private void addEntityFactory() {
        List<String> entities = listed.stream()
                .filter(name -> canBeLoaded(name) && classes.isA(name, EntityCode.ENTITY))
                .toList();
        GeneratorAdapter count = DeclaredMethod.addTo(node, 0, "entityKindCount", "()I");
        count.push(entities.size());
        count.returnValue();
        addFactory("newEntity", entities, name -> true, name -> true);
    }

    /** Adds a method that makes an object of the class of a given index, or gives null. Unless it {@code runsItsConstructor}, that is blank. */
    private void addFactory(
            String method, List<String> names, Predicate<String> canMake, Predicate<String> runsItsConstructor) {
        GeneratorAdapter code = DeclaredMethod.addTo(node, 0, method, "(I)Ljava/lang/Object;");
        Label none = code.newLabel();
        // A table must have a case.
        Label[] cases = Stream.concat(
                        names.stream().map(name -> canMake.test(name) ? code.newLabel() : none), Stream.of(none))
                .toArray(Label[]::new);
        code.loadArg(0);
        code.visitTableSwitchInsn(0, cases.length - 1, none, cases);
        for (int index = 0; index < cases.length; index++) {
            if (cases[index] != none) {
                beginCase(code, cases[index]);
                construct(code, names.get(index), runsItsConstructor.test(names.get(index)));
                code.returnValue();
            }
        }
        beginCase(code, none);
        code.visitInsn(ACONST_NULL);
        code.returnValue();
    }

    private static void beginCase(GeneratorAdapter code, Label label) {
        code.mark(label);
        code.visitFrame(F_NEW, 2, new Object[] {NAME, Opcodes.INTEGER}, 0, new Object[0]);
    }

    private void construct(GeneratorAdapter code, String name, boolean runsItsConstructor) {
        Type type = Type.getObjectType(name);
        code.newInstance(type);
        code.dup();
        if (!runsItsConstructor) {
            code.visitInsn(ACONST_NULL);
            code.invokeConstructor(type, StateMethods.BLANK_CONSTRUCTOR);
        } else {
            MethodNode constructor =
                    classes.declared(name, "<init>", "()V").orElseThrow().node();
            constructor.access = asPublic(constructor.access);
            code.invokeConstructor(type, new Method("<init>", "()V"));
        }
    }

    private static int asPublic(int access) {
        return (access & ~(ACC_PRIVATE | ACC_PROTECTED)) | ACC_PUBLIC;
    }

    /** Adds a method that returns an array of those fields' values. */
    private void addValuesOf(String method, List<DeclaredField> fields) {
        GeneratorAdapter code = DeclaredMethod.addTo(node, 0, method, "()[Ljava/lang/Object;");
        pushArray(code, OBJECT, fields, field -> {
            if (classes.isWeavable(field.owner().name) || classes.isGamesOwn(field.owner().name)) {
                field.node().access = asPublic(field.node().access);
                classes.makePublic(field.owner());
            }
            code.getStatic(Type.getObjectType(field.owner().name), field.node().name, field.type());
        });
        code.returnValue();
    }

    private void addNewScratchObjects() {
        GeneratorAdapter code = DeclaredMethod.addTo(node, 0, "newScratchObjects", "()[Ljava/lang/Object;");
        pushArray(code, OBJECT, statics.scratchClasses(), name -> {
            code.newInstance(Type.getObjectType(name));
            code.dup();
            code.invokeConstructor(Type.getObjectType(name), new Method("<init>", "()V"));
        });
        code.returnValue();
    }

    /** Of all that gives a snapshot's bytes their meaning. */
    private String layoutDigest() {
        var layout = new StringBuilder();
        for (String name : listed) {
            layout.append(kind(name)).append(name);
            if (callGraph.stateClasses().contains(name)) {
                StateMethods.savedFields(classes.get(name))
                        .forEach(field -> layout.append(' ').append(field.name).append(field.desc));
                MarkedField.of(classes.get(name)).forEach(field -> layout.append(field.layout()));
            }
        }
        Stream.concat(statics.constants().stream(), statics.assetHolders().stream())
                .forEach(field -> layout.append(field.fullName()));
        return HexFormat.of()
                .formatHex(Bytes.of(layout.toString().getBytes(UTF_8)).sha256().toArray(), 0, 8);
    }

    /** A game's type is given the layout's digest, and its entities are given their kinds. */
    private void passWhatOnlyTheWeaverKnows(DeclaredMethod caller, MethodInsnNode call, String digest) {
        InsnList instructions = caller.node().instructions;
        if (call.owner.equals(BUILDER) && call.name.equals("build")) {
            String descriptor = "(L" + BUILDER + ";Ljava/lang/String;" + call.desc.substring(1);
            instructions.insertBefore(call, new LdcInsnNode(digest));
            instructions.set(call, new MethodInsnNode(INVOKESTATIC, PARENT.getInternalName(), "build", descriptor));
            classes.markChanged(caller.owner());
        } else if (call.owner.equals(Type.getInternalName(Entities.class))
                && (call.name + call.desc).equals("<init>()V")) {
            instructions.insertBefore(call, loadInstance());
            instructions.insertBefore(
                    call,
                    new MethodInsnNode(INVOKEVIRTUAL, PARENT.getInternalName(), "entityKinds", "()Ljava/util/List;"));
            call.desc = "(Ljava/util/List;)V";
            classes.markChanged(caller.owner());
        }
    }
}
