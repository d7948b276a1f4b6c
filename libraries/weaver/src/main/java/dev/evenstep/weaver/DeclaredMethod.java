package dev.evenstep.weaver;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A method, with the class that declares it. */
record DeclaredMethod(ClassNode owner, MethodNode node) {
    boolean is(int access) {
        return (node.access & access) != 0;
    }

    boolean isConstructor() {
        return node.name.equals("<init>");
    }

    boolean isStaticInitializer() {
        return node.name.equals("<clinit>");
    }

    /** Adds a public method, and returns what writes its code. A compiler must see an instance method, to accept a subclass, but no other. */
    static GeneratorAdapter addTo(ClassNode owner, int access, String name, String descriptor) {
        int hidden = (access & ACC_STATIC) != 0 || name.equals("<init>") ? ACC_SYNTHETIC : 0;
        var node = new MethodNode(access | ACC_PUBLIC | hidden, name, descriptor, null, null);
        owner.methods.add(node);
        return new GeneratorAdapter(node, node.access, name, descriptor);
    }
}
