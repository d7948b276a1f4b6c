package dev.evenstep.testkit.determinism;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Fields;
import dev.evenstep.testkit.determinism.ReachableInstruction.Phase;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Finds in the bytecode the fields that carry something from one tick to the next without being in {@code fields},
 * whether or not any match has exercised them.
 */
final class UnsavedStateAnalysis {
    /** What a method may do to one field: read it before it has written it, or return without having written it. */
    private record Summary(boolean readsFirst, boolean mayKeep) {
        static final Summary NOTHING = new Summary(false, true);
    }

    private final ReachabilityAnalysis reach;
    private final UnrestoredFieldTracker seen;
    private final Set<ValueOrigin> listed = new HashSet<>();
    private final Set<ValueOrigin> shown = new HashSet<>();
    private final Set<ValueOrigin> read = new HashSet<>();
    private final Set<ValueOrigin> emptied = new HashSet<>();
    private final Map<ValueOrigin, ReachableInstruction> assigned = new LinkedHashMap<>();
    private final Map<ValueOrigin, ReachableInstruction> addedTo = new LinkedHashMap<>();

    UnsavedStateAnalysis(ReachabilityAnalysis reach, UnrestoredFieldTracker seen) {
        this.reach = reach;
        this.seen = seen;
        for (ReachableInstruction use : reach.uses()) {
            if (use.phase() == Phase.STEP) {
                noteStep(use);
            } else if (use.phase() == Phase.FIELDS && use.instruction() instanceof FieldInsnNode access) {
                ValueOrigin field = reach.classes.field(access);
                // Whatever holds more than one value is restored in place.
                if (use.opcode() == Opcodes.PUTFIELD || !isValue(field.type())) {
                    listed.add(field);
                    shown.add(field);
                }
            } else if (use.phase() == Phase.FIELDS) {
                shown.addAll(use.changed());
                if (use.instruction() instanceof MethodInsnNode call && reach.classes.isA(call.owner, Fields.class)) {
                    use.code().arguments(call).forEach(shown::addAll);
                }
            }
        }
    }

    private boolean isValue(Type type) {
        return type.getSort() < Type.ARRAY
                || type.equals(Type.getType(String.class))
                || reach.classes.isA(type.getInternalName(), Enum.class);
    }

    private void noteStep(ReachableInstruction use) {
        if (use.instruction() instanceof FieldInsnNode access) {
            ValueOrigin field = reach.classes.field(access);
            if (use.opcode() == Opcodes.GETFIELD) {
                read.add(field);
            } else if (!use.visit().harmless() && isLasting(use.changed())) {
                assigned.putIfAbsent(field, use);
                emptied.add(field);
            }
        } else if (adds(use)) {
            use.changed().stream()
                    .map(ValueOrigin::outermost)
                    .filter(field -> !use.visit().harmless())
                    .forEach(field -> addedTo.putIfAbsent(field, use));
        } else {
            reach.flow.history(use.changed()).forEach(origin -> emptied.add(origin.outermost()));
        }
    }

    /** Whether the object may be more than a temporary. */
    private boolean isLasting(Set<ValueOrigin> object) {
        return reach.flow.history(object).stream()
                .anyMatch(origin -> origin.kind() == ValueOrigin.Kind.FIELD
                        || origin.kind() == ValueOrigin.Kind.ELEMENT
                        || (origin.kind() == ValueOrigin.Kind.PARAMETER
                                && reach.flow.sources(origin).isEmpty()));
    }

    /** Whether it builds on an array's or a collection's content, as a count or a mark does, and does not replace it. */
    private static boolean adds(ReachableInstruction use) {
        if (!use.storesElement()) {
            return use.instruction() instanceof MethodInsnNode call && TrustedMethods.adds(call);
        }
        return use.operand(2).stream()
                        .filter(array -> !array.isMember())
                        .map(ValueOrigin::element)
                        .anyMatch(use.operand(0)::contains)
                || use.code().makers(use.instruction(), 0).stream()
                        .allMatch(maker -> maker.getOpcode() == Opcodes.ICONST_1);
    }

    void report(Consumer<DeterminismFault> faults) {
        assigned.forEach((field, use) -> {
            if (isLeftOut(field)) {
                Summary step = summary(reach.step, field, new HashMap<>());
                boolean renewed = seen.wasRenewed(field.name());
                // It is renewed, but only after it was read. An object may be a spare buffer that is swapped in.
                boolean previous = !step.mayKeep() && isValue(field.type()) && !mayBeACachesKey(field);
                if (step.readsFirst()
                        && (!renewed || previous)
                        && new ResetFlagAnalysis(reach, field).outlastsAStep()) {
                    faults.accept(fault(field, use, "step can change it, and read it on a later tick"));
                } else if (!read.contains(field) && (seen.wasStale(field.name()) || (step.mayKeep() && !renewed))) {
                    faults.accept(fault(field, use, "what a mispredicted tick writes there would stay"));
                }
            }
        });
        addedTo.forEach((field, use) -> {
            if (isLeftOut(field) && !emptied.contains(field) && !seen.wasRenewed(field.name())) {
                faults.accept(fault(field, use, "step adds to it and never resets it"));
            }
        });
        reach.uses().forEach(use -> captured(use, faults));
    }

    /** Whether its class has a value that steps keep, and were seen to refill. */
    private boolean mayBeACachesKey(ValueOrigin key) {
        return assigned.keySet().stream()
                .filter(field -> ClassFileReader.owner(field).equals(ClassFileReader.owner(key))
                        && isLeftOut(field)
                        && seen.wasRenewed(field.name()))
                .anyMatch(field -> summary(reach.step, field, new HashMap<>()).equals(new Summary(true, true)));
    }

    /** Judges a lambda that the game's creation puts in a field, by the arrays and collections that it captures. */
    private void captured(ReachableInstruction made, Consumer<DeterminismFault> faults) {
        if (made.phase() != Phase.CREATION
                || MethodBytecode.body(made.instruction()).isEmpty()
                || !(made.instruction().getNext() instanceof FieldInsnNode store)
                || !isLeftOut(reach.classes.field(store))) {
            return;
        }
        int count = made.code().arguments(made.instruction()).size();
        reach.callees(made.instruction()).stream()
                .flatMap(body -> body.parameters().stream().limit(count))
                .filter(value -> addedTo.containsKey(value)
                        && reach.classes.node(value.type().getInternalName()).isEmpty())
                .filter(value -> reach.flow.history(Set.of(value)).stream().noneMatch(emptied::contains)
                        && Collections.disjoint(reach.flow.owners(Set.of(value)), reach.flow.history(shown)))
                .forEach(value -> faults.accept(fault(
                        reach.classes.field(store),
                        requireNonNull(addedTo.get(value)),
                        "step adds to what that lambda has captured")));
    }

    private boolean isLeftOut(ValueOrigin field) {
        return field.kind() == ValueOrigin.Kind.FIELD
                && !listed.contains(field)
                && reach.classes.suspect(field).isPresent()
                && seen.canHold(ClassFileReader.owner(field));
    }

    private DeterminismFault fault(ValueOrigin field, ReachableInstruction use, String why) {
        return seen.fault(field.name(), why, use.chain());
    }

    private Summary summary(MethodBytecode code, ValueOrigin field, Map<MethodBytecode, Summary> known) {
        Summary earlier = known.putIfAbsent(code, Summary.NOTHING);
        if (earlier != null || code.instructions().isEmpty()) {
            return Objects.requireNonNullElse(earlier, Summary.NOTHING);
        }
        boolean readsFirst = false;
        boolean mayKeep = false;
        var reached = new HashSet<AbstractInsnNode>();
        var queue = new ArrayDeque<>(List.of(code.instructions().get(0)));
        while (!queue.isEmpty()) {
            AbstractInsnNode next = queue.remove();
            Summary effect = effect(next, field, known);
            readsFirst |= effect.readsFirst();
            mayKeep |= next.getOpcode() >= Opcodes.IRETURN && next.getOpcode() <= Opcodes.RETURN;
            if (effect.mayKeep()) {
                code.after(next).stream().filter(reached::add).forEach(queue::add);
            }
        }
        // A constructor writes another object's field.
        var summary = new Summary(readsFirst, mayKeep || code.method.name.equals("<init>"));
        known.put(code, summary);
        return summary;
    }

    private Summary effect(AbstractInsnNode instruction, ValueOrigin field, Map<MethodBytecode, Summary> known) {
        if (instruction instanceof FieldInsnNode access
                && field.name().endsWith(access.name)
                && reach.classes.field(access).equals(field)) {
            boolean reads = access.getOpcode() == Opcodes.GETFIELD;
            return new Summary(reads, reads);
        }
        List<Summary> callees = reach.callees(instruction).stream()
                .map(callee -> summary(callee, field, known))
                .toList();
        return new Summary(
                callees.stream().anyMatch(Summary::readsFirst),
                !(instruction instanceof MethodInsnNode)
                        || callees.isEmpty()
                        || callees.stream().anyMatch(Summary::mayKeep));
    }
}
