package dev.evenstep.weaver;

import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Tells whether a method uses an object only as scratch, as in {@code tmp.set(target).sub(position)}. */
final class ScratchUse {
    /** One of libGDX's hash tables would not do: its order depends on how large it has ever been. */
    private static final Pattern CLASSES = Pattern.compile(
            "com/badlogic/gdx/(math/(?!Random).*|graphics/Color|utils/\\w*Array)|java/util/(Array|Linked)\\w+");

    private ScratchUse() {}

    /** Whether it knows which of that class's methods overwrite an object. */
    static boolean knows(String className) {
        return CLASSES.matcher(className).matches();
    }

    /** Whether on every path through the method the object is overwritten before anything else is done with it. {@code reads} push it. */
    static boolean overwritesFirst(DeclaredMethod method, Set<AbstractInsnNode> reads) {
        InsnList instructions = method.node().instructions;
        var successors = new HashMap<Integer, Set<Integer>>();
        Frame<SourceValue>[] frames = analyze(method, successors);
        var overwrites = new HashSet<Integer>();
        var readsToOverwrite = new HashSet<AbstractInsnNode>();
        for (int index = 0; index < frames.length; index++) {
            if (frames[index] != null
                    && instructions.get(index) instanceof MethodInsnNode call
                    && (overwrites(call) || fillsItsArgument(call))) {
                int depth = overwrites(call) ? Type.getArgumentCount(call.desc) : 0;
                Set<AbstractInsnNode> sources = frames[index].getStack(frames[index].getStackSize() - 1 - depth).insns;
                if (reads.containsAll(sources) && !sources.isEmpty()) {
                    overwrites.add(index);
                    readsToOverwrite.addAll(sources);
                }
            }
        }
        var beforeAnOverwrite = new ArrayList<>(List.of(0));
        var seen = new HashSet<>(overwrites);
        for (int i = 0; i < beforeAnOverwrite.size(); i++) {
            successors.getOrDefault(beforeAnOverwrite.get(i), Set.of()).stream()
                    .filter(seen::add)
                    .forEach(beforeAnOverwrite::add);
        }
        return beforeAnOverwrite.stream()
                .map(instructions::get)
                .filter(reads::contains)
                .allMatch(readsToOverwrite::contains);
    }

    /** The {@code set} of a vector overwrites it, but that of a list changes one element. */
    private static boolean overwrites(MethodInsnNode call) {
        boolean isCollection = call.owner.matches("java/.*|com/badlogic/gdx/utils/.*");
        return call.getOpcode() != INVOKESTATIC && call.name.matches(isCollection ? "clear" : "set|setZero|idt");
    }

    /** As {@code rectangle.getCenter(tmp)} does. */
    private static boolean fillsItsArgument(MethodInsnNode call) {
        return (call.owner + "." + call.name + call.desc)
                .matches("com/badlogic/gdx/math/.*\\.get\\w+\\((L[^;]+;)\\)\\1");
    }

    private static Frame<SourceValue>[] analyze(DeclaredMethod method, Map<Integer, Set<Integer>> successors) {
        var analyzer = new Analyzer<>(new SourceInterpreter()) {
            @Override
            protected void newControlFlowEdge(int from, int to) {
                successors.computeIfAbsent(from, any -> new HashSet<>()).add(to);
            }

            @Override
            protected boolean newControlFlowExceptionEdge(int from, int to) {
                newControlFlowEdge(from, to);
                return true;
            }
        };
        try {
            return analyzer.analyzeAndComputeMaxs(method.owner().name, method.node());
        } catch (AnalyzerException e) {
            throw new WeavingException(
                    "The bytecode of " + method.owner().name + "." + method.node().name + " cannot be read.");
        }
    }
}
