package dev.evenstep.testkit.determinism;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** An instruction that the game can reach, with the calls that lead there. */
record ReachableInstruction(
        ReachableInstruction.Visit visit,
        AbstractInsnNode instruction,
        @Nullable ReachableInstruction caller) {
    /** What the engine, or the JVM, called first. */
    enum Phase {
        STEP,
        FIELDS,
        CREATION,
        STATIC_INITIALIZER
    }

    /**
     * A method in one of the circumstances in which it runs.
     *
     * @param harmless whether it, or a method that leads to it, is {@link dev.evenstep.Harmless}
     * @param initialized for a static initializer, the one field whose part of it is meant
     */
    record Visit(
            MethodBytecode code,
            Phase phase,
            boolean harmless,
            @Nullable ValueOrigin initialized) {}

    MethodBytecode code() {
        return visit.code();
    }

    Phase phase() {
        return visit.phase();
    }

    int opcode() {
        return instruction.getOpcode();
    }

    Set<ValueOrigin> operand(int depth) {
        return code().operand(instruction, depth);
    }

    boolean storesElement() {
        return opcode() >= Opcodes.IASTORE && opcode() <= Opcodes.SASTORE;
    }

    /** The object or array that it changes, but for a constructor's own. */
    Set<ValueOrigin> changed() {
        if (opcode() == Opcodes.PUTFIELD) {
            boolean isNew = code().method.name.equals("<init>")
                    && operand(1).equals(Set.of(code().parameters().get(0)));
            return isNew ? Set.of() : operand(1);
        } else if (instruction instanceof MethodInsnNode call) {
            OptionalInt index = TrustedMethods.changed(call);
            List<Set<ValueOrigin>> arguments = index.isEmpty() ? List.of() : code().arguments(call);
            return index.orElse(0) < arguments.size() ? arguments.get(index.getAsInt()) : Set.of();
        }
        return storesElement() ? operand(2) : Set.of();
    }

    /** Whether its result goes straight into an exception, whose message is no part of the state. */
    boolean feedsAThrow() {
        AbstractInsnNode next = instruction;
        while (next != null && next.getOpcode() != Opcodes.ATHROW) {
            int opcode = next.getOpcode();
            if ((opcode >= Opcodes.ISTORE && opcode <= Opcodes.POP2 && opcode != Opcodes.AASTORE)
                    || (opcode >= Opcodes.IFEQ && opcode <= Opcodes.RETURN)
                    || opcode == Opcodes.PUTFIELD) {
                return false;
            }
            next = next.getNext();
        }
        return next != null;
    }

    /** The calls that lead here, the outermost first. */
    List<String> chain() {
        var chain = new ArrayList<String>();
        for (ReachableInstruction use = this; use != null; use = use.caller) {
            chain.add(0, use.code().place(use.instruction));
        }
        // The weaver's own frames have no line to look at.
        chain.removeIf(place -> place.contains("$WovenLambda") || place.contains(".lambda$woven$"));
        return chain;
    }
}
