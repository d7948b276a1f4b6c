package dev.evenstep.testkit.determinism;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Tick;
import dev.evenstep.graph.EffectivelyFinal;
import dev.evenstep.testkit.determinism.DeterminismFault.Kind;
import dev.evenstep.testkit.determinism.ReachableInstruction.Phase;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Judges each instruction that a game can reach. */
final class BytecodeLint {
    private static final Map<Kind, String> ADVICE = Map.of(
            Kind.CLOCK,
            "reads a clock. Count ticks instead.",
            Kind.RANDOMNESS,
            "is random without a seed. Use Tick.random, or a generator made from the setup's seed.",
            Kind.THREADS,
            "depends on threads, which run in no fixed order. Do the work on the calling thread.",
            Kind.IO,
            "reaches outside the game, and does so again on each rollback. Emit an effect instead.",
            Kind.HASH_CODE,
            "differs between JVMs. Use an ordinal, an index or an id.",
            Kind.MUTABLE_STATIC,
            "keeps objects in a static, which no rollback restores. Keep a Pool in the game.",
            Kind.LOCALE,
            "depends on the machine's language. Give it Locale.ROOT.",
            Kind.MATH,
            "may round differently on another machine. Use StrictMath.");

    private final ReachabilityAnalysis reach;
    private final ClassFileReader classes;
    private final Consumer<DeterminismFault> faults;
    private final Map<ValueOrigin, List<ValueOrigin>> statics = new HashMap<>();

    BytecodeLint(ReachabilityAnalysis reach, Consumer<DeterminismFault> faults) {
        this.reach = reach;
        this.faults = faults;
        classes = reach.classes;
    }

    void run() {
        reach.uses().stream().filter(use -> !use.visit().harmless()).forEach(this::judge);
    }

    /** Reports the calls by which play could end the JVM, and returns whether there are any. */
    boolean findsExit() {
        boolean found = false;
        for (ReachableInstruction use : reach.uses()) {
            if (use.instruction() instanceof MethodInsnNode call
                    && TrustedMethods.exits(call)
                    && !use.visit().harmless()
                    && !isLoading(use)) {
                String what = DeterminismFault.shorten(call.owner + "." + call.name);
                add(use, Kind.IO, what, "ends the JVM, so the game was not played. Use Tick.finish.");
                found = true;
            }
        }
        return found;
    }

    private static boolean isLoading(ReachableInstruction use) {
        return use.phase() == Phase.CREATION || use.phase() == Phase.STATIC_INITIALIZER;
    }

    private void judge(ReachableInstruction use) {
        if (use.instruction() instanceof MethodInsnNode call) {
            hazard(use, call.owner + "." + call.name, call.desc);
            List<Set<ValueOrigin>> arguments = use.code().arguments(call);
            hashCodes(use, TrustedMethods.hashed(call, arguments).collect(Collectors.toCollection(LinkedHashSet::new)));
            order(use, iterated(use, call, arguments));
            printed(use, TrustedMethods.printed(call, arguments));
            if (reach.callees(call).stream().anyMatch(code -> code.is(Opcodes.ACC_NATIVE) && !code.isHarmless())) {
                add(
                        use,
                        Kind.IO,
                        DeterminismFault.shorten(call.owner + "." + call.name),
                        "is native code, which cannot be checked.");
            }
        } else if (use.instruction() instanceof FieldInsnNode field) {
            hazard(use, field.owner + "." + field.name, "");
        } else if (use.instruction() instanceof InvokeDynamicInsnNode made && made.name.startsWith("makeConcat")) {
            printed(use, use.code().arguments(made).stream().flatMap(Set::stream));
        }
        MethodBytecode.body(use.instruction()).ifPresent(body -> reference(use, body));
        if (use.phase() != Phase.STATIC_INITIALIZER) {
            statics(use);
        }
    }

    private void reference(ReachableInstruction use, Handle body) {
        hazard(use, body.getOwner() + "." + body.getName(), body.getDesc());
        if (TrustedMethods.iterates(asCall(body))) {
            order(use, use.code().arguments(use.instruction()).stream().limit(1).flatMap(Set::stream));
        }
        if (body.getName().equals("hashCode")) {
            Stream.of(Type.getArgumentTypes(ReachabilityAnalysis.signature(use.instruction())))
                    .forEach(type -> hashCodes(use, Set.of(new ValueOrigin(ValueOrigin.Kind.CAST, "", type))));
            use.code().arguments(use.instruction()).forEach(receiver -> hashCodes(use, receiver));
        }
    }

    private void hazard(ReachableInstruction use, String member, String descriptor) {
        // Content may be loaded before the match. The game's fingerprint answers for it.
        TrustedMethods.hazard(member + descriptor)
                .filter(kind -> kind != Kind.IO || !isLoading(use))
                // The weaver has redirected its questions about keys. Any other call of it is reported by itself.
                .filter(kind -> !reach.isWoven || !member.equals("com/badlogic/gdx/Gdx.input"))
                .filter(kind -> kind != Kind.RANDOMNESS || !isSeededByTheWeaver(use, member))
                .filter(kind -> kind != Kind.LOCALE || !use.feedsAThrow())
                .ifPresent(kind -> add(
                        use,
                        kind,
                        DeterminismFault.shorten(member)
                                .replace("SavedRandom", "Random")
                                .replaceFirst("(.*)\\.<init>", "new $1"),
                        advice(kind, member)));
    }

    private static String advice(Kind kind, String member) {
        if (TrustedMethods.findsAnAsset(member)) {
            return "gives an asset that a late joiner could not find. Get it before the match, and keep it in a static field.";
        }
        if (member.matches("com/badlogic/gdx/(Gdx\\.input|Input\\..*)")) {
            return "reads this machine's own devices. Read them in the Controls, and the result from tick.input(seat).";
        }
        return member.startsWith("com/badlogic/gdx/graphics/")
                ? "is for drawing, and no rollback or late joiner repeats it. Call it in the renderer, with values from your own fields."
                : requireNonNull(ADVICE.get(kind));
    }

    private boolean isSeededByTheWeaver(ReachableInstruction use, String member) {
        return reach.isWoven
                && use.phase() != Phase.STATIC_INITIALIZER
                && member.matches("(dev/evenstep/woven|com/badlogic/gdx)/.*");
    }

    private void statics(ReachableInstruction use) {
        if (use.instruction() instanceof FieldInsnNode access && use.opcode() <= Opcodes.PUTSTATIC) {
            ValueOrigin field = classes.field(access);
            if (classes.suspect(field)
                    .filter(node -> (node.access & Opcodes.ACC_FINAL) == 0 && !isEffectivelyFinal(node))
                    .isPresent()) {
                mutable(use, field, "is a static that is not final");
            }
        }
        for (ValueOrigin changed : use.changed()) {
            statics.computeIfAbsent(
                            changed,
                            any -> reach.flow.owners(Set.of(changed)).stream()
                                    .filter(owner -> owner.kind() == ValueOrigin.Kind.STATIC
                                            && classes.suspect(owner).isPresent()
                                            && !hasNoContent(owner))
                                    .toList())
                    .forEach(field -> mutable(use, field, "is a static whose content is changed"));
        }
    }

    private static boolean isEffectivelyFinal(FieldNode field) {
        return field.visibleAnnotations != null
                && field.visibleAnnotations.stream()
                        .anyMatch(annotation -> annotation.desc.equals(Type.getDescriptor(EffectivelyFinal.class)));
    }

    /** As a Kotlin {@code object} of a sealed type has none, though it flows to the same places as its siblings that do. */
    private boolean hasNoContent(ValueOrigin field) {
        return classes.type(field.type().getInternalName())
                .filter(type -> Modifier.isFinal(type.getModifiers())
                        && type.getSuperclass() == Object.class
                        && !type.isArray())
                .filter(type -> Stream.of(type.getDeclaredFields())
                        .allMatch(each -> each.isSynthetic() || Modifier.isStatic(each.getModifiers())))
                .isPresent();
    }

    private void mutable(ReachableInstruction use, ValueOrigin field, String how) {
        faults.accept(new DeterminismFault(
                Kind.MUTABLE_STATIC,
                field.name(),
                DeterminismFault.shorten(field.name()) + " " + how
                        + ". No rollback restores it, so keep it in the game.",
                use.chain()));
    }

    private static MethodInsnNode asCall(Handle body) {
        return new MethodInsnNode(Opcodes.INVOKEVIRTUAL, body.getOwner(), body.getName(), body.getDesc());
    }

    private void printed(ReachableInstruction use, Stream<ValueOrigin> values) {
        if (use.feedsAThrow()) {
            return;
        }
        Set<ValueOrigin> printed = values.collect(Collectors.toCollection(LinkedHashSet::new));
        order(use, printed.stream());
        for (ValueOrigin value : reach.flow.history(printed)) {
            boolean plain = value.kind() == ValueOrigin.Kind.NEW
                    && unstableHash(value).equals(Optional.of("identity"))
                    && classes.type(value.type().getInternalName()).stream()
                            .flatMap(type -> Stream.of(type.getMethods()))
                            .noneMatch(method ->
                                    method.getName().equals("toString") && method.getDeclaringClass() != Object.class);
            if (plain) {
                String name =
                        DeterminismFault.shorten(value.type().getClassName().replace('.', '/'));
                add(
                        use,
                        Kind.HASH_CODE,
                        "The identity toString of " + name,
                        requireNonNull(ADVICE.get(Kind.HASH_CODE)));
            }
        }
    }

    /** The values whose order can show in what a call does. */
    private Stream<ValueOrigin> iterated(
            ReachableInstruction use, MethodInsnNode call, List<Set<ValueOrigin>> arguments) {
        boolean intoOrderless = call.name.endsWith("All")
                && !arguments.isEmpty()
                && reach.flow.history(arguments.get(0)).stream()
                        .anyMatch(origin -> isHashed(origin)
                                || origin.type().getClassName().matches("java.util.(Tree|Enum|Sorted|Navigable).*"));
        Stream<ValueOrigin> given = intoOrderless ? Stream.empty() : TrustedMethods.walked(call, arguments);
        if (use.opcode() == Opcodes.INVOKESTATIC) {
            return given;
        }
        List<AbstractInsnNode> last = use.code().makers(call, 0);
        if (call.name.equals("removeIf")
                && last.stream()
                        .allMatch(maker -> MethodBytecode.body(maker).isPresent() && !acts(maker, new HashSet<>()))) {
            return given;
        }
        // As in flatMap(Set::stream).
        boolean eachElement = TrustedMethods.keepsOrder(call)
                && last.stream()
                        .anyMatch(maker -> MethodBytecode.body(maker)
                                        .map(BytecodeLint::asCall)
                                        .filter(TrustedMethods::iterates)
                                        .isPresent()
                                && use.code().arguments(maker).isEmpty());
        return Stream.of(
                        given,
                        arguments.get(0).stream().filter(any -> TrustedMethods.iterates(call)),
                        arguments.get(0).stream().filter(any -> eachElement).map(ValueOrigin::element))
                .flatMap(each -> each);
    }

    /** Whether an instruction, or what it calls, may change anything. */
    private boolean acts(AbstractInsnNode instruction, Set<MethodBytecode> seen) {
        int opcode = instruction.getOpcode();
        MethodInsnNode call = instruction instanceof MethodInsnNode made
                ? made
                : MethodBytecode.body(instruction).map(BytecodeLint::asCall).orElse(null);
        return opcode == Opcodes.PUTFIELD
                || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)
                || (call != null && (TrustedMethods.changed(call).isPresent() || classes.isA(call.owner, Tick.class)))
                || reach.callees(instruction).stream()
                        .filter(seen::add)
                        .flatMap(code -> code.instructions().stream())
                        .anyMatch(inner -> acts(inner, seen));
    }

    private void order(ReachableInstruction use, Stream<ValueOrigin> iterated) {
        Set<ValueOrigin> history = reach.flow.history(iterated.collect(Collectors.toCollection(LinkedHashSet::new)));
        if (history.stream().anyMatch(this::isHashed) && history.stream().noneMatch(classes::isHarmless)) {
            String what = history.stream()
                    .filter(origin -> classes.suspect(origin).isPresent())
                    .map(field -> DeterminismFault.shorten(field.name()))
                    .findFirst()
                    .orElse("A set or map");
            add(
                    use,
                    Kind.HASH_ORDER,
                    what,
                    "is iterated in hash order. Use a list, or a linked, tree or enum set or map.");
        }
    }

    private boolean isHashed(ValueOrigin origin) {
        String type = origin.type().getInternalName();
        return origin.kind() == ValueOrigin.Kind.NEW
                && !classes.isA(type, LinkedHashMap.class)
                && !classes.isA(type, LinkedHashSet.class)
                && !classes.isA(type, "dev/evenstep/woven/LinkedIdentityMap")
                && Stream.of(
                                "HashMap",
                                "HashSet",
                                "Hashtable",
                                "IdentityHashMap",
                                "WeakHashMap",
                                "concurrent/ConcurrentHashMap")
                        .anyMatch(hashed -> classes.isA(type, "java/util/" + hashed));
    }

    private void hashCodes(ReachableInstruction use, Set<ValueOrigin> values) {
        for (ValueOrigin value : reach.isWoven ? Set.<ValueOrigin>of() : reach.flow.history(values)) {
            unstableHash(value)
                    .ifPresent(sort -> add(
                            use,
                            Kind.HASH_CODE,
                            "The " + sort + " hashCode of "
                                    + DeterminismFault.shorten(
                                            value.type().getClassName().replace('.', '/')),
                            requireNonNull(ADVICE.get(Kind.HASH_CODE))));
        }
    }

    private Optional<String> unstableHash(ValueOrigin value) {
        String type = value.type().getInternalName();
        if (value.type().getSort() != Type.OBJECT) {
            return Optional.of("identity").filter(any -> value.type().getSort() == Type.ARRAY);
        } else if (classes.isA(type, Enum.class)) {
            return Optional.of("enum");
        }
        Optional<MethodBytecode> own = classes.resolve(type, "hashCode", "()I");
        if (own.isPresent()) {
            // Its formula is unspecified, and takes in the components' own.
            return Optional.of("record")
                    .filter(any -> own.get().instructions().stream()
                            .anyMatch(made ->
                                    made instanceof InvokeDynamicInsnNode call && call.name.equals("hashCode")));
        }
        // What is merely declared as Object, or as an abstract type, may be anything.
        boolean exact = value.kind() == ValueOrigin.Kind.NEW || !value.type().equals(ValueOrigin.OBJECT);
        return classes.type(type)
                .filter(known -> exact && !Modifier.isAbstract(known.getModifiers()))
                .filter(known -> Stream.of(known.getMethods())
                        .anyMatch(method ->
                                method.getName().equals("hashCode") && method.getDeclaringClass() == Object.class))
                .map(any -> "identity");
    }

    private void add(ReachableInstruction use, Kind kind, String what, String advice) {
        faults.accept(new DeterminismFault(kind, use.code().result().name() + what, what + " " + advice, use.chain()));
    }
}
