package dev.evenstep.weaver;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.V1_8;

import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Gives each lambda and method reference an ordinary class, whose fields can be woven. The JVM's own have no class file.
 *
 * <p>The class calls a static method that is added beside the lambda, from where its private body can be called.
 */
final class LambdaClasses {
    private static final Type OBJECT = Type.getType(Object.class);

    private final ClassHierarchy classes;
    private final Map<String, Integer> counts = new HashMap<>();

    LambdaClasses(ClassHierarchy classes) {
        this.classes = classes;
    }

    void replaceIn(DeclaredMethod method) {
        for (AbstractInsnNode instruction : method.node().instructions.toArray()) {
            if (instruction instanceof InvokeDynamicInsnNode site
                    && site.bsm.getOwner().equals(Type.getInternalName(LambdaMetafactory.class))) {
                String name = addClass(method.owner(), site);
                method.node().instructions.set(site, new MethodInsnNode(INVOKESTATIC, name, "create", site.desc));
            }
        }
    }

    private String addClass(ClassNode host, InvokeDynamicInsnNode site) {
        int number = counts.merge(host.name, 1, Integer::sum);
        var interfaces = new ArrayList<>(List.of(Type.getReturnType(site.desc).getInternalName()));
        var descriptors = new LinkedHashSet<>(List.of((Type) site.bsmArgs[0]));
        // The rest of altMetafactory's arguments are counts and flags, marker interfaces, and the descriptors of
        // bridges.
        for (int i = 3; i < site.bsmArgs.length; i++) {
            if (site.bsmArgs[i] instanceof Type type && type.getSort() == Type.METHOD) {
                descriptors.add(type);
            } else if (site.bsmArgs[i] instanceof Type type) {
                interfaces.add(type.getInternalName());
            }
        }
        var node = new ClassNode();
        node.visit(
                V1_8,
                ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC,
                host.name + "$WovenLambda" + number,
                null,
                OBJECT.getInternalName(),
                interfaces.toArray(String[]::new));
        node.sourceFile = host.sourceFile;
        Type[] captured = Type.getArgumentTypes(site.desc);
        addConstruction(node, captured, site.desc);
        for (Type descriptor : descriptors) {
            Method body = addBody(host, "lambda$woven$" + number, site, descriptor);
            GeneratorAdapter code = DeclaredMethod.addTo(node, 0, site.name, descriptor.getDescriptor());
            for (int i = 0; i < captured.length; i++) {
                code.loadThis();
                code.getField(Type.getObjectType(node.name), "captured" + i, captured[i]);
            }
            code.loadArgs();
            code.visitMethodInsn(
                    INVOKESTATIC, host.name, body.getName(), body.getDescriptor(), (host.access & ACC_INTERFACE) != 0);
            code.returnValue();
        }
        classes.add(node);
        classes.markChanged(host);
        return node.name;
    }

    private static void addConstruction(ClassNode node, Type[] captured, String createDescriptor) {
        Type type = Type.getObjectType(node.name);
        var constructor = new Method("<init>", Type.VOID_TYPE, captured);
        GeneratorAdapter code = DeclaredMethod.addTo(node, 0, constructor.getName(), constructor.getDescriptor());
        code.loadThis();
        code.invokeConstructor(OBJECT, new Method("<init>", "()V"));
        for (int i = 0; i < captured.length; i++) {
            node.fields.add(
                    new FieldNode(ACC_PRIVATE | ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null));
            code.loadThis();
            code.loadArg(i);
            code.putField(type, "captured" + i, captured[i]);
        }
        code.returnValue();

        GeneratorAdapter create = DeclaredMethod.addTo(node, ACC_STATIC, "create", createDescriptor);
        create.newInstance(type);
        create.dup();
        create.loadArgs();
        create.invokeConstructor(type, constructor);
        create.returnValue();
    }

    /** A method of the host that takes what was captured and then the interface's arguments, and calls what the lambda stands for. */
    private static Method addBody(ClassNode host, String name, InvokeDynamicInsnNode site, Type erased) {
        var target = (Handle) site.bsmArgs[1];
        Type[] captured = Type.getArgumentTypes(site.desc);
        Type[] given = concat(captured, erased.getArgumentTypes());
        Type[] exact = concat(captured, ((Type) site.bsmArgs[2]).getArgumentTypes());
        Type owner = Type.getObjectType(target.getOwner());
        boolean constructs = target.getTag() == H_NEWINVOKESPECIAL;
        boolean hasReceiver = !constructs && target.getTag() != H_INVOKESTATIC;
        Type[] wanted = concat(hasReceiver ? new Type[] {owner} : new Type[0], Type.getArgumentTypes(target.getDesc()));

        var body = new Method(name, erased.getReturnType(), given);
        GeneratorAdapter code = DeclaredMethod.addTo(host, ACC_STATIC, name, body.getDescriptor());
        if (constructs) {
            code.newInstance(owner);
            code.dup();
        }
        for (int i = 0; i < given.length; i++) {
            code.loadArg(i);
            convert(code, given[i], exact[i]);
            // A reference fits already, and a cast to a superclass would spoil a call of its protected method.
            if (!isReference(exact[i]) || !isReference(wanted[i])) {
                convert(code, exact[i], wanted[i]);
            }
        }
        int opcode = switch (target.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_INVOKEVIRTUAL -> INVOKEVIRTUAL;
            case H_INVOKEINTERFACE -> INVOKEINTERFACE;
            default -> INVOKESPECIAL;
        };
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        // A result that is not wanted may be left on the stack.
        if (!erased.getReturnType().equals(Type.VOID_TYPE)) {
            convert(code, constructs ? owner : Type.getReturnType(target.getDesc()), erased.getReturnType());
        }
        code.returnValue();
        return body;
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to)) {
            return;
        } else if (isReference(from) && isReference(to)) {
            code.checkCast(to);
        } else if (isReference(to)) {
            code.valueOf(from);
        } else if (from.equals(Type.getType(Character.class))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else if (isReference(from)) {
            code.unbox(to);
        } else {
            code.cast(from, to);
        }
    }

    static boolean isReference(Type type) {
        return type.getSort() >= Type.ARRAY;
    }

    private static Type[] concat(Type[] first, Type[] second) {
        return Stream.concat(Stream.of(first), Stream.of(second)).toArray(Type[]::new);
    }
}
