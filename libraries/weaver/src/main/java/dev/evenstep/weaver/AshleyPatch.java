package dev.evenstep.weaver;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SWAP;

import java.util.ArrayList;
import java.util.List;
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
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Ashley numbers its component types and its families in static fields, in the order of their first use. That order differs between a
 * player and a member that joins late, and both numbers are in every entity. So component types are numbered by their names, and
 * families by each engine.
 */
final class AshleyPatch {
    private static final String CORE = "com/badlogic/ashley/core/";
    private static final Type FAMILY = Type.getObjectType(CORE + "Family");
    private static final Type BUILDER = Type.getObjectType(CORE + "Family$Builder");
    private static final Type MANAGER = Type.getObjectType(CORE + "FamilyManager");
    private static final Type BITS = Type.getObjectType("com/badlogic/gdx/utils/Bits");
    private static final Type NUMBERS = Type.getObjectType(SubstituteClasses.PACKAGE + "FirstUseNumbers");
    private static final Type OBJECT = Type.getType(Object.class);
    private static final List<String> BIT_SETS = List.of("all", "one", "exclude");

    private AshleyPatch() {}

    /** A family is then an ordinary part of the state, equal to any other of the same components. */
    static void makeFamiliesValues(ClassHierarchy classes) {
        if (!classes.isWeavable(FAMILY.getInternalName())) {
            return;
        }
        ClassNode family = classes.get(FAMILY.getInternalName());
        replaceConstructor(family);
        replaceEquality(family);
        family.methods.forEach(AshleyPatch::replaceSharedBuilder);
        classes.markChanged(family);

        ClassNode builder = classes.get(BUILDER.getInternalName());
        GeneratorAdapter get = replace(builder, "get", Type.getMethodDescriptor(FAMILY));
        get.newInstance(FAMILY);
        get.dup();
        for (String field : BIT_SETS) {
            get.loadThis();
            get.getField(BUILDER, field, BITS);
        }
        get.invokeConstructor(FAMILY, new Method("<init>", Type.VOID_TYPE, new Type[] {BITS, BITS, BITS}));
        get.returnValue();
        classes.markChanged(builder);

        numberInEachEngine(classes.get(MANAGER.getInternalName()));
        classes.markChanged(classes.get(MANAGER.getInternalName()));
    }

    private static GeneratorAdapter replace(ClassNode node, String name, String descriptor) {
        if (!node.methods.removeIf(method -> method.name.equals(name) && method.desc.equals(descriptor))) {
            throw new WeavingException("The weaver does not know this version of Ashley. Use 1.7.");
        }
        return DeclaredMethod.addTo(node, 0, name, descriptor);
    }

    /** A server runs its rooms in parallel, so each family needs a builder of its own. */
    private static void replaceSharedBuilder(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction instanceof FieldInsnNode read
                    && read.getOpcode() == Opcodes.GETSTATIC
                    && read.name.equals("builder")) {
                method.instructions.insertBefore(read, newObject(BUILDER));
                method.instructions.remove(read);
            }
        }
    }

    private static InsnList newObject(Type type) {
        var code = new InsnList();
        code.add(new TypeInsnNode(NEW, type.getInternalName()));
        code.add(new InsnNode(DUP));
        code.add(new MethodInsnNode(INVOKESPECIAL, type.getInternalName(), "<init>", "()V"));
        return code;
    }

    private static void replaceConstructor(ClassNode family) {
        GeneratorAdapter code = replace(family, "<init>", Type.getMethodDescriptor(Type.VOID_TYPE, BITS, BITS, BITS));
        code.loadThis();
        code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
        for (int i = 0; i < BIT_SETS.size(); i++) {
            code.loadThis();
            code.loadArg(i);
            code.putField(FAMILY, BIT_SETS.get(i), BITS);
        }
        code.returnValue();
    }

    private static void replaceEquality(ClassNode family) {
        var bitSets = new Method("wovenBitSets", "()Ljava/util/List;");
        GeneratorAdapter list = DeclaredMethod.addTo(family, 0, bitSets.getName(), bitSets.getDescriptor());
        Type arrayList = Type.getType(ArrayList.class);
        list.newInstance(arrayList);
        list.dup();
        list.invokeConstructor(arrayList, new Method("<init>", "()V"));
        for (String field : BIT_SETS) {
            list.dup();
            list.loadThis();
            list.getField(FAMILY, field, BITS);
            list.invokeVirtual(arrayList, new Method("add", "(Ljava/lang/Object;)Z"));
            list.pop();
        }
        list.returnValue();

        GeneratorAdapter hash = replace(family, "hashCode", "()I");
        hash.loadThis();
        hash.invokeVirtual(FAMILY, bitSets);
        hash.invokeVirtual(OBJECT, new Method("hashCode", "()I"));
        hash.returnValue();

        var equalsMethod = new Method("equals", "(Ljava/lang/Object;)Z");
        GeneratorAdapter equals = replace(family, equalsMethod.getName(), equalsMethod.getDescriptor());
        Label isFamily = equals.newLabel();
        equals.loadArg(0);
        equals.instanceOf(FAMILY);
        equals.ifZCmp(GeneratorAdapter.NE, isFamily);
        equals.push(false);
        equals.returnValue();
        equals.mark(isFamily);
        equals.visitFrame(F_NEW, 2, new Object[] {family.name, OBJECT.getInternalName()}, 0, new Object[0]);
        equals.loadThis();
        equals.invokeVirtual(FAMILY, bitSets);
        equals.loadArg(0);
        equals.checkCast(FAMILY);
        equals.invokeVirtual(FAMILY, bitSets);
        equals.invokeVirtual(OBJECT, equalsMethod);
        equals.returnValue();
    }

    /** Only the manager asks for a family's index. */
    private static void numberInEachEngine(ClassNode manager) {
        manager.fields.add(new FieldNode(ACC_PRIVATE, "familyNumbers", NUMBERS.getDescriptor(), null, null));
        for (MethodNode method : manager.methods) {
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof MethodInsnNode call
                        && call.name.equals("getIndex")
                        && call.owner.equals(FAMILY.getInternalName())) {
                    method.instructions.insertBefore(call, new VarInsnNode(ALOAD, 0));
                    method.instructions.insertBefore(
                            call, new FieldInsnNode(GETFIELD, manager.name, "familyNumbers", NUMBERS.getDescriptor()));
                    method.instructions.insertBefore(call, new InsnNode(SWAP));
                    method.instructions.set(
                            call,
                            new MethodInsnNode(
                                    INVOKEVIRTUAL, NUMBERS.getInternalName(), "numberOf", "(Ljava/lang/Object;)I"));
                }
            }
            if (method.name.equals("<init>")) {
                var code = new InsnList();
                code.add(new VarInsnNode(ALOAD, 0));
                code.add(newObject(NUMBERS));
                code.add(new FieldInsnNode(PUTFIELD, manager.name, "familyNumbers", NUMBERS.getDescriptor()));
                method.instructions.insert(code);
            }
        }
    }

    /** Has {@code ComponentType} meet every component of the program as soon as it is initialized. */
    static void numberComponents(ClassHierarchy classes, CallGraph callGraph) {
        String componentType = CORE + "ComponentType";
        if (!callGraph.stateClasses().contains(componentType)) {
            return;
        }
        var code = new InsnList();
        classes.subtypes(CORE + "Component").stream()
                .filter(name -> classes.isWeavable(name) && classes.isComplete(name))
                .forEach(name -> {
                    callGraph.name(Type.getObjectType(name));
                    code.add(new LdcInsnNode(Type.getObjectType(name)));
                    code.add(PortableCalls.staticCall(
                            componentType, "getFor", "(Ljava/lang/Class;)L" + componentType + ";"));
                    code.add(new InsnNode(POP));
                });
        InsnList initializer =
                classes.declared(componentType, "<clinit>", "()V").orElseThrow().node().instructions;
        initializer.insertBefore(
                Stream.of(initializer.toArray())
                        .filter(each -> each.getOpcode() == RETURN)
                        .findFirst()
                        .orElseThrow(),
                code);
    }
}
