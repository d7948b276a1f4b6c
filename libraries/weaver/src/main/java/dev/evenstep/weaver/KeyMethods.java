package dev.evenstep.weaver;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;

import dev.evenstep.graph.KeyWorkLimit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;

/** Has the methods that a set or a map calls on its keys count their work, so that {@link KeyWorkLimit} can stop a load. */
final class KeyMethods {
    private static final Pattern SIGNATURES =
            Pattern.compile("hashCode\\(\\)I|equals\\(Ljava/lang/Object;\\)Z|compare(To)?\\(L.*\\)I");

    private KeyMethods() {}

    /** If it is such a method, adds a call of {@link KeyWorkLimit#spend} at its start and before each backward jump. */
    static void addSpending(ClassHierarchy classes, DeclaredMethod method) {
        if (method.is(ACC_ABSTRACT)
                || !SIGNATURES.matcher(method.node().name + method.node().desc).matches()) {
            return;
        }
        InsnList instructions = method.node().instructions;
        Stream.of(instructions.toArray())
                .filter(each -> each instanceof JumpInsnNode jump
                        && instructions.indexOf(jump.label) < instructions.indexOf(jump))
                .toList()
                .forEach(jump -> instructions.insertBefore(jump, spend()));
        instructions.insert(spend());
        classes.markChanged(method.owner());
    }

    private static InsnList spend() {
        return PortableCalls.staticCall(Type.getInternalName(KeyWorkLimit.class), "spend", "()V");
    }
}
