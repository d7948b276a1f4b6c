package dev.evenstep.testkit.determinism;

import dev.evenstep.Fields;
import dev.evenstep.Setup;
import dev.evenstep.State;
import dev.evenstep.Tick;
import dev.evenstep.graph.Woven;
import dev.evenstep.testkit.determinism.ReachableInstruction.Phase;
import dev.evenstep.testkit.determinism.ReachableInstruction.Visit;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Finds the code that a game's creation, {@code step} and {@code fields} can run. A virtual call goes to every class
 * that such code creates or that the game was seen to hold, and a lambda also counts as called where it is made.
 */
final class ReachabilityAnalysis {
    private static final String FIELDS = "(" + Type.getDescriptor(Fields.class) + ")V";
    private static final String SETUP = "(" + Type.getDescriptor(Setup.class);

    private record Entry(Visit visit, @Nullable ReachableInstruction caller) {}

    private record Call(
            ReachableInstruction use, String owner, String name, String descriptor, List<Set<ValueOrigin>> arguments) {}

    private record Lambda(String type, String name, Handle body, List<Set<ValueOrigin>> captured) {}

    final ClassFileReader classes;
    final ValueFlowAnalysis flow = new ValueFlowAnalysis();
    final MethodBytecode step;
    /** The weaver has then made every hash code stable. */
    final boolean isWoven;

    private final List<ReachableInstruction> uses = new ArrayList<>();
    private final Map<AbstractInsnNode, Set<MethodBytecode>> callees = new HashMap<>();
    private final Set<Visit> visited = new HashSet<>();
    private final Queue<Entry> queue = new ArrayDeque<>();
    private final Set<String> created = new LinkedHashSet<>();
    private final Set<Lambda> lambdas = new LinkedHashSet<>();
    private final List<Call> virtualCalls = new ArrayList<>();

    /** The game's factory is looked for in {@code neighbours}. */
    ReachabilityAnalysis(Class<?> game, List<Class<?>> neighbours, List<String> trustedPackages) {
        classes = new ClassFileReader(game.getClassLoader(), TrustedLibraries.of(game, trustedPackages));
        isWoven = Woven.class.isAssignableFrom(game);
        String name = Type.getInternalName(game);
        created.add(name);
        step = classes.resolve(name, "step", "(" + Type.getDescriptor(Tick.class) + ")V")
                .orElseThrow(() -> new IllegalArgumentException("The class file of " + game + " cannot be found."));
        enter(step, Phase.STEP);
        classes.resolve(name, "canBeSaved", "()Z").ifPresent(code -> enter(code, Phase.STEP));
        classes.resolve(name, "fields", FIELDS).ifPresent(code -> enter(code, Phase.FIELDS));
        List<MethodBytecode> factories = factories(game, neighbours);
        (factories.isEmpty()
                        ? classes.methods(name).filter(code -> code.method.name.equals("<init>"))
                        : factories.stream())
                .forEach(code -> enter(code, Phase.CREATION));
        follow();
    }

    /** Takes in the classes of the objects that the game was seen to hold. */
    void include(Set<Class<?>> held) {
        held.stream().map(Type::getInternalName).sorted().forEach(this::include);
        follow();
    }

    private void include(String type) {
        if (created.add(type)) {
            virtualCalls.forEach(call -> offer(call, type));
        }
    }

    private void follow() {
        while (!queue.isEmpty()) {
            Entry entry = queue.remove();
            instructions(entry.visit())
                    .forEach(instruction -> scan(new ReachableInstruction(entry.visit(), instruction, entry.caller())));
        }
        uses.sort(Comparator.comparing(ReachableInstruction::phase));
    }

    /** Those of {@code step} come first, and within a phase the shorter chains. */
    List<ReachableInstruction> uses() {
        return uses;
    }

    Set<MethodBytecode> callees(AbstractInsnNode instruction) {
        return callees.getOrDefault(instruction, Set.of());
    }

    private List<MethodBytecode> factories(Class<?> game, List<Class<?>> neighbours) {
        return neighbours.stream()
                .flatMap(type -> classes.methods(Type.getInternalName(type)))
                .flatMap(code -> Stream.of(code.method.instructions.toArray()))
                .filter(made -> signature(made).equals(SETUP + ")" + Type.getDescriptor(game)))
                .flatMap(made -> MethodBytecode.body(made).stream())
                .flatMap(body -> classes.resolve(body.getOwner(), body.getName(), body.getDesc()).stream())
                .toList();
    }

    /** What a lambda takes and gives; empty for another instruction. */
    static String signature(AbstractInsnNode made) {
        return MethodBytecode.body(made).isPresent() ? ((InvokeDynamicInsnNode) made).bsmArgs[2].toString() : "";
    }

    private void enter(MethodBytecode code, Phase phase) {
        enter(new Visit(code, phase, code.isHarmless(), null), null);
    }

    private void enter(Visit visit, @Nullable ReachableInstruction caller) {
        if (visited.add(visit)) {
            queue.add(new Entry(visit, caller));
        }
    }

    /** A class's other statics, such as its logger, are none of the game's business. */
    private List<AbstractInsnNode> instructions(Visit visit) {
        List<AbstractInsnNode> all = visit.code().instructions();
        if (visit.initialized() == null) {
            return all;
        }
        var wanted = new ArrayList<AbstractInsnNode>();
        boolean mentioned = false;
        for (int start = 0, i = 0; i < all.size(); i++) {
            mentioned |= all.get(i) instanceof FieldInsnNode use
                    && classes.field(use).equals(visit.initialized());
            if (all.get(i).getOpcode() == Opcodes.PUTSTATIC || i == all.size() - 1) {
                wanted.addAll(all.subList(mentioned ? start : i + 1, i + 1));
                start = i + 1;
                mentioned = false;
            }
        }
        return wanted;
    }

    private void scan(ReachableInstruction use) {
        uses.add(use);
        AbstractInsnNode instruction = use.instruction();
        if (instruction instanceof FieldInsnNode field) {
            access(use, classes.field(field));
        } else if (instruction instanceof MethodInsnNode call) {
            call(use, call);
        } else if (instruction instanceof TypeInsnNode made && use.opcode() == Opcodes.NEW) {
            create(use, made.desc);
        } else if (use.opcode() == Opcodes.ARETURN) {
            flow.add(use.code().result(), use.operand(0));
        } else if (use.opcode() == Opcodes.AASTORE) {
            use.operand(2).forEach(array -> flow.add(array.element(), use.operand(0)));
        } else if (instruction instanceof InvokeDynamicInsnNode made
                && !signature(made).startsWith(SETUP)) {
            // What takes a setup is a factory of games or of bots, and bots may do as they like.
            MethodBytecode.body(made).ifPresent(body -> lambda(use, made, body));
        }
    }

    private void access(ReachableInstruction use, ValueOrigin field) {
        if (use.opcode() == Opcodes.GETSTATIC) {
            boolean harmless = use.visit().harmless() || classes.isHarmless(field);
            classes.methods(ClassFileReader.owner(field))
                    .filter(code -> code.method.name.equals("<clinit>"))
                    .forEach(code -> enter(new Visit(code, Phase.STATIC_INITIALIZER, harmless, field), use));
        } else if (use.opcode() != Opcodes.GETFIELD && field.type().getSort() >= Type.ARRAY) {
            flow.add(field, use.operand(0));
        }
    }

    private void call(ReachableInstruction use, MethodInsnNode call) {
        List<Set<ValueOrigin>> arguments = use.code().arguments(call);
        if (TrustedMethods.storesLast(call)) {
            arguments.get(0).forEach(container -> flow.add(container.element(), use.operand(0)));
        }
        if (TrustedMethods.gathers(call)) {
            flow.add(
                    use.code().created(call, Type.getReturnType(call.desc)).element(),
                    arguments.stream()
                            .flatMap(Set::stream)
                            .map(given -> call.desc.startsWith("([") ? given.element() : given)
                            .collect(Collectors.toCollection(LinkedHashSet::new)));
        }
        TrustedMethods.hashed(call, arguments)
                .flatMap(value -> Stream.concat(Stream.of(value), flow.sources(value).stream()))
                .toList()
                .forEach(value -> callBack(use, value.type(), "hashCode", "()I"));
        if (classes.isA(call.owner, Fields.class) && call.name.matches("objects?|list")) {
            use.operand(0).forEach(state -> callBack(use, state.type(), "fields", FIELDS));
        }
        var site = new Call(use, call.owner, call.name, call.desc, arguments);
        if (use.opcode() == Opcodes.INVOKESTATIC || use.opcode() == Opcodes.INVOKESPECIAL) {
            link(site, call.owner);
        } else if (!call.owner.equals(ValueOrigin.OBJECT.getInternalName())) {
            dispatch(site);
        }
    }

    /** Trusted code calls a method of a value that was declared as {@code type}, or as an array of that. */
    private void callBack(ReachableInstruction use, Type type, String name, String descriptor) {
        Type single = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        if (single.equals(Type.getType(State.class))
                || classes.node(single.getInternalName()).isPresent()) {
            dispatch(new Call(use, single.getInternalName(), name, descriptor, List.of(Set.of())));
        }
    }

    private void dispatch(Call call) {
        virtualCalls.add(call);
        link(call, call.owner());
        created.forEach(type -> offer(call, type));
        List.copyOf(lambdas).forEach(lambda -> offer(call, lambda));
    }

    private void create(ReachableInstruction use, String type) {
        if (classes.node(type).isEmpty()) {
            return;
        }
        include(type);
        // The JDK may call whatever implements its interfaces, as a sort calls a comparator, and a library whatever
        // overrides its methods.
        supertypes(classes.type(type).orElseThrow())
                .filter(parent -> (parent.isInterface() && parent.getName().startsWith("java."))
                        || classes.isTrustedLibrary(parent))
                .flatMap(parent -> Stream.of(parent.getDeclaredMethods()))
                .filter(method -> Modifier.isAbstract(method.getModifiers())
                        || classes.isTrustedLibrary(method.getDeclaringClass()))
                .filter(method -> !method.isSynthetic() && !method.getName().matches("equals|hashCode|toString"))
                .forEach(method ->
                        link(new Call(use, type, method.getName(), Type.getMethodDescriptor(method), List.of()), type));
    }

    private static Stream<Class<?>> supertypes(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .flatMap(parent -> Stream.concat(Stream.of(parent), supertypes(parent)));
    }

    private void lambda(ReachableInstruction use, InvokeDynamicInsnNode made, Handle body) {
        var lambda = new Lambda(
                Type.getReturnType(made.desc).getInternalName(),
                made.name,
                body,
                use.code().arguments(made));
        if (body.getTag() == Opcodes.H_NEWINVOKESPECIAL) {
            create(use, body.getOwner());
        }
        run(use, lambda, List.of());
        if (lambdas.add(lambda)) {
            List.copyOf(virtualCalls).forEach(call -> offer(call, lambda));
        }
    }

    private void offer(Call call, String type) {
        if (classes.isA(type, call.owner())) {
            link(call, type);
        }
    }

    private void offer(Call call, Lambda lambda) {
        if (call.name().equals(lambda.name())
                && !call.arguments().isEmpty()
                && classes.isA(lambda.type(), call.owner())) {
            run(call.use(), lambda, call.arguments().subList(1, call.arguments().size()));
        }
    }

    private void run(ReachableInstruction use, Lambda lambda, List<Set<ValueOrigin>> arguments) {
        Handle body = lambda.body();
        var all = new ArrayList<Set<ValueOrigin>>(
                body.getTag() == Opcodes.H_NEWINVOKESPECIAL ? List.of(Set.of()) : List.of());
        all.addAll(lambda.captured());
        all.addAll(arguments);
        var call = new Call(use, body.getOwner(), body.getName(), body.getDesc(), all);
        boolean virtual = body.getTag() == Opcodes.H_INVOKEVIRTUAL || body.getTag() == Opcodes.H_INVOKEINTERFACE;
        if (!virtual) {
            link(call, body.getOwner());
        } else if (!body.getOwner().equals(ValueOrigin.OBJECT.getInternalName()) && !virtualCalls.contains(call)) {
            // It is offered no lambdas, since one that refers to its own interface's method would call itself.
            virtualCalls.add(call);
            link(call, body.getOwner());
            created.forEach(type -> offer(call, type));
        }
    }

    private void link(Call call, String type) {
        classes.resolve(type, call.name(), call.descriptor()).ifPresent(target -> {
            ReachableInstruction use = call.use();
            callees.computeIfAbsent(use.instruction(), any -> new LinkedHashSet<>())
                    .add(target);
            flow.add(ValueOrigin.result(call.owner(), call.name(), call.descriptor()), Set.of(target.result()));
            // An initializer may well change a constant while it builds it.
            int passed = use.phase() == Phase.STATIC_INITIALIZER && !call.name().equals("<init>")
                    ? 0
                    : call.arguments().size();
            for (int i = 0; i < Math.min(passed, target.parameters().size()); i++) {
                if (target.parameters().get(i).type().getSort() >= Type.ARRAY) {
                    flow.add(target.parameters().get(i), call.arguments().get(i));
                }
            }
            enter(new Visit(target, use.phase(), use.visit().harmless() || target.isHarmless(), null), use);
        });
    }
}
