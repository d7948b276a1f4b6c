package dev.evenstep.testkit.determinism;

import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Tells a field that {@code step} may leave set from one that it always puts back to zero, false or null. */
final class ResetFlagAnalysis {
    /** An instruction, and whether the field may be set just before it. */
    private record Point(AbstractInsnNode instruction, boolean set) {}

    private final ReachabilityAnalysis reach;
    private final ValueOrigin field;
    private final Map<Point, Boolean> leavesSet = new HashMap<>();

    ResetFlagAnalysis(ReachabilityAnalysis reach, ValueOrigin field) {
        this.reach = reach;
        this.field = field;
    }

    boolean outlastsAStep() {
        return leavesSet(reach.step, false);
    }

    private boolean leavesSet(MethodBytecode code, boolean set) {
        // A constructor writes another object's field.
        if (code.instructions().isEmpty() || code.method.name.equals("<init>")) {
            return set;
        }
        var start = new Point(code.instructions().get(0), set);
        Boolean known = leavesSet.putIfAbsent(start, set);
        if (known != null) {
            return known;
        }
        boolean result = false;
        var reached = new HashSet<Point>();
        var queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            Point point = queue.remove();
            AbstractInsnNode instruction = point.instruction();
            boolean after = isSetAfter(point);
            result |= after && instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN;
            code.after(instruction).stream()
                    .map(next -> new Point(next, after && !provesUnset(instruction, next)))
                    .filter(reached::add)
                    .forEach(queue::add);
        }
        leavesSet.put(start, result);
        return result;
    }

    private boolean isSetAfter(Point point) {
        AbstractInsnNode instruction = point.instruction();
        if (touches(instruction, Opcodes.PUTFIELD)) {
            int value = instruction.getPrevious().getOpcode();
            return value != Opcodes.ICONST_0 && value != Opcodes.ACONST_NULL;
        }
        Set<MethodBytecode> callees = reach.callees(instruction);
        boolean surelyCalls = instruction instanceof MethodInsnNode && !callees.isEmpty();
        return (point.set() && !surelyCalls) || callees.stream().anyMatch(callee -> leavesSet(callee, point.set()));
    }

    private boolean provesUnset(AbstractInsnNode instruction, AbstractInsnNode next) {
        return instruction instanceof JumpInsnNode jump
                && touches(jump.getPrevious(), Opcodes.GETFIELD)
                && switch (jump.getOpcode()) {
                    case Opcodes.IFEQ, Opcodes.IFNULL -> next.equals(jump.label);
                    case Opcodes.IFNE, Opcodes.IFNONNULL -> !next.equals(jump.label);
                    default -> false;
                };
    }

    private boolean touches(@Nullable AbstractInsnNode instruction, int opcode) {
        return instruction instanceof FieldInsnNode access
                && access.getOpcode() == opcode
                && reach.classes.field(access).equals(field);
    }
}
