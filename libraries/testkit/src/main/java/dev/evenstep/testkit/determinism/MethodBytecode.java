package dev.evenstep.testkit.determinism;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** One method's bytecode, which can say where each instruction's operands come from. */
final class MethodBytecode {
    final ClassNode owner;
    final MethodNode method;

    private final ClassFileReader classes;
    private final List<ValueOrigin> parameters = new ArrayList<>();
    private final Map<AbstractInsnNode, ValueOrigin> parameterMarks = new HashMap<>();
    private final Map<AbstractInsnNode, Set<AbstractInsnNode>> successors = new HashMap<>();
    private @Nullable List<Frame<SourceValue>> frames;

    MethodBytecode(ClassFileReader classes, ClassNode owner, MethodNode method) {
        this.classes = classes;
        this.owner = owner;
        this.method = method;
        Stream.concat(
                        Stream.of(Type.getObjectType(owner.name)).filter(self -> !is(Opcodes.ACC_STATIC)),
                        Stream.of(Type.getArgumentTypes(method.desc)))
                .forEach(type -> parameters.add(
                        new ValueOrigin(ValueOrigin.Kind.PARAMETER, result().name() + parameters.size(), type)));
    }

    boolean is(int access) {
        return (method.access & access) != 0;
    }

    boolean isHarmless() {
        return ClassFileReader.isHarmless(method.visibleAnnotations)
                || ClassFileReader.isHarmless(owner.visibleAnnotations);
    }

    /** Whether it wins over a method of the same signature that was found later in a class's lineage. */
    boolean overrides(MethodBytecode later) {
        return (owner.access & Opcodes.ACC_INTERFACE) == 0 || !classes.isA(later.owner.name, owner.name);
    }

    /** The receiver, if there is one, comes first. */
    List<ValueOrigin> parameters() {
        return parameters;
    }

    ValueOrigin result() {
        return ValueOrigin.result(owner.name, method.name, method.desc);
    }

    /** The instructions that can be reached. */
    List<AbstractInsnNode> instructions() {
        return Stream.of(method.instructions.toArray())
                .filter(instruction -> frame(instruction) != null)
                .toList();
    }

    /** What can run next, if nothing is thrown. */
    Set<AbstractInsnNode> after(AbstractInsnNode instruction) {
        return successors.getOrDefault(instruction, Set.of());
    }

    /** As a line of a stack trace. */
    String place(AbstractInsnNode instruction) {
        AbstractInsnNode before = instruction;
        while (before != null && !(before instanceof LineNumberNode)) {
            before = before.getPrevious();
        }
        return owner.name.replace('/', '.') + "." + method.name + "("
                + Objects.requireNonNullElse(owner.sourceFile, "Unknown Source")
                + (before instanceof LineNumberNode number ? ":" + number.line : "") + ")";
    }

    /** What a call is given, the receiver first. */
    List<Set<ValueOrigin>> arguments(AbstractInsnNode call) {
        int count = call instanceof MethodInsnNode named
                ? Type.getArgumentCount(named.desc) + (call.getOpcode() == Opcodes.INVOKESTATIC ? 0 : 1)
                : Type.getArgumentCount(((InvokeDynamicInsnNode) call).desc);
        return IntStream.range(0, count)
                .mapToObj(i -> operand(call, count - 1 - i))
                .toList();
    }

    /** Where the operand that lies {@code depth} below the top of the stack comes from. */
    Set<ValueOrigin> operand(AbstractInsnNode instruction, int depth) {
        return operand(instruction, depth, new HashSet<>());
    }

    /** The instructions that may have made an operand. */
    List<AbstractInsnNode> makers(AbstractInsnNode instruction, int depth) {
        Frame<SourceValue> frame = requireNonNull(frame(instruction));
        return frame.getStack(frame.getStackSize() - 1 - depth).insns.stream()
                .sorted(Comparator.comparingInt(maker -> parameterMarks.containsKey(maker) ? -1 : index(maker)))
                .toList();
    }

    private Set<ValueOrigin> operand(AbstractInsnNode instruction, int depth, Set<AbstractInsnNode> seen) {
        var origins = new LinkedHashSet<ValueOrigin>();
        for (AbstractInsnNode maker : makers(instruction, depth)) {
            if (seen.add(maker)) {
                made(maker, below -> operand(maker, below, seen).stream()).forEach(origins::add);
            }
        }
        return origins;
    }

    private Stream<ValueOrigin> made(AbstractInsnNode maker, IntFunction<Stream<ValueOrigin>> operands) {
        int opcode = maker.getOpcode();
        if (parameterMarks.containsKey(maker)) {
            return Stream.of(parameterMarks.get(maker));
        } else if (maker instanceof FieldInsnNode field) {
            return Stream.concat(
                    Stream.of(classes.field(field)),
                    opcode == Opcodes.GETFIELD ? operands.apply(0).map(ValueOrigin::member) : Stream.empty());
        } else if (maker instanceof TypeInsnNode named) {
            Type type = Type.getObjectType(named.desc);
            return switch (opcode) {
                case Opcodes.NEW -> Stream.of(created(maker, type));
                case Opcodes.ANEWARRAY -> Stream.of(created(maker, Type.getType("[" + type.getDescriptor())));
                case Opcodes.CHECKCAST ->
                    Stream.concat(operands.apply(0), Stream.of(new ValueOrigin(ValueOrigin.Kind.CAST, "", type)));
                default -> Stream.empty();
            };
        } else if (maker instanceof IntInsnNode array && opcode == Opcodes.NEWARRAY) {
            return Stream.of(created(maker, Type.getType("[" + "ZCFDBSIJ".charAt(array.operand - Opcodes.T_BOOLEAN))));
        } else if (maker instanceof MethodInsnNode call && TrustedMethods.gathers(call)) {
            return Stream.of(created(maker, Type.getReturnType(call.desc)));
        } else if (maker instanceof MethodInsnNode call) {
            return Stream.concat(
                    Stream.of(ValueOrigin.result(call.owner, call.name, call.desc)),
                    TrustedMethods.makesHashed(call)
                            ? Stream.of(created(maker, Type.getType(HashSet.class)))
                            : TrustedMethods.result(call, operands));
        } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
            return operands.apply(1).map(ValueOrigin::element);
        } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.I2S && opcode != Opcodes.IINC) {
            boolean unary = opcode > Opcodes.IINC || (opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG);
            return Stream.concat(operands.apply(0), unary ? Stream.empty() : operands.apply(1));
        }
        // A lambda stands for what it returns, which is what becomes of a supplier that the JDK is given.
        return body(maker).stream()
                .map(body -> body.getTag() == Opcodes.H_NEWINVOKESPECIAL
                        ? created(maker, Type.getObjectType(body.getOwner()))
                        : ValueOrigin.result(body.getOwner(), body.getName(), body.getDesc()));
    }

    /** The method behind an instruction that makes a lambda or a method reference. */
    static Optional<Handle> body(AbstractInsnNode instruction) {
        return instruction instanceof InvokeDynamicInsnNode made
                        && made.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                ? Optional.of((Handle) made.bsmArgs[1])
                : Optional.empty();
    }

    ValueOrigin created(AbstractInsnNode maker, Type type) {
        return new ValueOrigin(ValueOrigin.Kind.NEW, result().name() + index(maker), type);
    }

    private int index(AbstractInsnNode instruction) {
        return method.instructions.indexOf(instruction);
    }

    private @Nullable Frame<SourceValue> frame(AbstractInsnNode instruction) {
        if (frames == null) {
            frames = analyze();
        }
        return frames.get(index(instruction));
    }

    private List<Frame<SourceValue>> analyze() {
        var analyzer = new Analyzer<>(new Tracer()) {
            @Override
            protected void newControlFlowEdge(int from, int to) {
                successors
                        .computeIfAbsent(method.instructions.get(from), any -> new LinkedHashSet<>())
                        .add(method.instructions.get(to));
            }
        };
        try {
            return Arrays.asList(analyzer.analyze(owner.name, method));
        } catch (AnalyzerException e) {
            throw new IllegalArgumentException("The bytecode of " + result().name() + " cannot be read.", e);
        }
    }

    /** Follows a value through locals and copies, to the instruction or parameter that it began as. */
    private final class Tracer extends SourceInterpreter {
        Tracer() {
            super(Opcodes.ASM9);
        }

        @Override
        public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
            var mark = new VarInsnNode(Opcodes.ALOAD, local);
            parameterMarks.put(mark, parameters.get(parameterMarks.size()));
            return new SourceValue(type.getSize(), mark);
        }

        @Override
        public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
            return value;
        }
    }
}
