package dev.evenstep.weaver;

import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** D8 refuses a record that has a field beside its components, as a woven one does. So for Android it is declared as an ordinary class. */
final class AndroidRecords {
    private AndroidRecords() {}

    static void desugar(ClassNode node) {
        node.access &= ~Opcodes.ACC_RECORD;
        node.recordComponents = null;
    }
}
