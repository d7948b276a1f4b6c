package dev.evenstep.weaver;

import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** A field, with the class that declares it. */
record DeclaredField(ClassNode owner, FieldNode node) {
    boolean is(int access) {
        return (node.access & access) != 0;
    }

    Type type() {
        return Type.getType(node.desc);
    }

    String fullName() {
        return owner.name + "." + node.name;
    }
}
