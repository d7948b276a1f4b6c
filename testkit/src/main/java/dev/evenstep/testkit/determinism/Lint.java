package dev.evenstep.testkit.determinism;

import static java.util.Objects.requireNonNull;

import dev.evenstep.Tick;
import dev.evenstep.testkit.determinism.Fault.Kind;
import dev.evenstep.testkit.determinism.Use.Phase;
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
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** Judges each instruction that a game can reach. */
final class Lint {
    private static final Map<Kind, String> ADVICE = Map.of(
            Kind.CLOCK, "reads a clock. Count ticks instead.",
            Kind.RANDOMNESS, "is random without a seed. Use Tick.random, or Dice made from the setup's seed.",
            Kind.THREADS, "depends on threads, which run in no fixed order. Do the work on the calling thread.",
            Kind.IO, "reaches outside the game, and does so again on each rollback. Emit an effect instead.",
            Kind.HASH_CODE, "differs between JVMs. Use an ordinal, an index or an id.",
            Kind.LOCALE, "depends on the machine's language. Give it Locale.ROOT.",
            Kind.MATH, "may round differently on another machine. Use StrictMath.");

    private final Reach reach;
    private final Classes classes;
    private final Consumer<Fault> faults;
    private final Map<Origin, List<Origin>> statics = new HashMap<>();

    Lint(Reach reach, Consumer<Fault> faults) {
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
        for (Use use : reach.uses()) {
            if (use.instruction() instanceof MethodInsnNode call
                    && Jdk.exits(call)
                    && !use.visit().harmless()
                    && !isLoading(use)) {
                String what = Fault.shorten(call.owner + "." + call.name);
                add(use, Kind.IO, what, "ends the JVM, so the game was not played. Use Tick.finish.");
                found = true;
            }
        }
        return found;
    }

    private static boolean isLoading(Use use) {
        return use.phase() == Phase.CREATION || use.phase() == Phase.STATIC_INITIALIZER;
    }

    private void judge(Use use) {
        if (use.instruction() instanceof MethodInsnNode call) {
            hazard(use, call.owner + "." + call.name, call.desc);
            List<Set<Origin>> arguments = use.code().arguments(call);
            hashCodes(use, Jdk.hashed(call, arguments).collect(Collectors.toCollection(LinkedHashSet::new)));
            order(use, iterated(use, call, arguments));
            printed(use, Jdk.printed(call, arguments));
            if (reach.callees(call).stream().anyMatch(code -> code.is(Opcodes.ACC_NATIVE) && !code.isHarmless())) {
                add(
                        use,
                        Kind.IO,
                        Fault.shorten(call.owner + "." + call.name),
                        "is native code, which cannot be checked.");
            }
        } else if (use.instruction() instanceof FieldInsnNode field) {
            hazard(use, field.owner + "." + field.name, "");
        } else if (use.instruction() instanceof InvokeDynamicInsnNode made && made.name.startsWith("makeConcat")) {
            printed(use, use.code().arguments(made).stream().flatMap(Set::stream));
        }
        Code.body(use.instruction()).ifPresent(body -> reference(use, body));
        if (use.phase() != Phase.STATIC_INITIALIZER) {
            statics(use);
        }
    }

    private void reference(Use use, Handle body) {
        hazard(use, body.getOwner() + "." + body.getName(), body.getDesc());
        if (Jdk.iterates(asCall(body))) {
            order(use, use.code().arguments(use.instruction()).stream().limit(1).flatMap(Set::stream));
        }
        if (body.getName().equals("hashCode")) {
            Stream.of(Type.getArgumentTypes(Reach.signature(use.instruction())))
                    .forEach(type -> hashCodes(use, Set.of(new Origin(Origin.Kind.CAST, "", type))));
            use.code().arguments(use.instruction()).forEach(receiver -> hashCodes(use, receiver));
        }
    }

    private void hazard(Use use, String member, String descriptor) {
        // Content may be loaded before the match. The game's fingerprint answers for it.
        Jdk.hazard(member + descriptor)
                .filter(kind -> kind != Kind.IO || !isLoading(use))
                .filter(kind -> kind != Kind.LOCALE || !use.feedsAThrow())
                .ifPresent(kind -> add(
                        use,
                        kind,
                        Fault.shorten(member).replaceFirst("(.*)\\.<init>", "new $1"),
                        requireNonNull(ADVICE.get(kind))));
    }

    private void statics(Use use) {
        if (use.instruction() instanceof FieldInsnNode access && use.opcode() <= Opcodes.PUTSTATIC) {
            Origin field = classes.field(access);
            if (classes.suspect(field)
                    .filter(node -> (node.access & Opcodes.ACC_FINAL) == 0)
                    .isPresent()) {
                mutable(use, field, "is a static that is not final");
            }
        }
        for (Origin changed : use.changed()) {
            statics.computeIfAbsent(
                            changed,
                            any -> reach.flow.owners(Set.of(changed)).stream()
                                    .filter(owner -> owner.kind() == Origin.Kind.STATIC
                                            && classes.suspect(owner).isPresent())
                                    .toList())
                    .forEach(field -> mutable(use, field, "is a static whose content is changed"));
        }
    }

    private void mutable(Use use, Origin field, String how) {
        faults.accept(new Fault(
                Kind.MUTABLE_STATIC,
                field.name(),
                Fault.shorten(field.name()) + " " + how + ". No rollback restores it, so keep it in the game.",
                use.chain()));
    }

    private static MethodInsnNode asCall(Handle body) {
        return new MethodInsnNode(Opcodes.INVOKEVIRTUAL, body.getOwner(), body.getName(), body.getDesc());
    }

    private void printed(Use use, Stream<Origin> values) {
        if (use.feedsAThrow()) {
            return;
        }
        Set<Origin> printed = values.collect(Collectors.toCollection(LinkedHashSet::new));
        order(use, printed.stream());
        for (Origin value : reach.flow.history(printed)) {
            boolean plain = value.kind() == Origin.Kind.NEW
                    && unstableHash(value).equals(Optional.of("identity"))
                    && classes.type(value.type().getInternalName()).stream()
                            .flatMap(type -> Stream.of(type.getMethods()))
                            .noneMatch(method ->
                                    method.getName().equals("toString") && method.getDeclaringClass() != Object.class);
            if (plain) {
                String name = Fault.shorten(value.type().getClassName().replace('.', '/'));
                add(
                        use,
                        Kind.HASH_CODE,
                        "The identity toString of " + name,
                        requireNonNull(ADVICE.get(Kind.HASH_CODE)));
            }
        }
    }

    /** The values whose order can show in what a call does. */
    private Stream<Origin> iterated(Use use, MethodInsnNode call, List<Set<Origin>> arguments) {
        boolean intoOrderless = call.name.endsWith("All")
                && !arguments.isEmpty()
                && reach.flow.history(arguments.get(0)).stream()
                        .anyMatch(origin -> isHashed(origin)
                                || origin.type().getClassName().matches("java.util.(Tree|Enum|Sorted|Navigable).*"));
        Stream<Origin> given = intoOrderless ? Stream.empty() : Jdk.walked(call, arguments);
        if (use.opcode() == Opcodes.INVOKESTATIC) {
            return given;
        }
        List<AbstractInsnNode> last = use.code().makers(call, 0);
        if (call.name.equals("removeIf")
                && last.stream().allMatch(maker -> Code.body(maker).isPresent() && !acts(maker, new HashSet<>()))) {
            return given;
        }
        // As in flatMap(Set::stream).
        boolean eachElement = Jdk.keepsOrder(call)
                && last.stream()
                        .anyMatch(maker -> Code.body(maker)
                                        .map(Lint::asCall)
                                        .filter(Jdk::iterates)
                                        .isPresent()
                                && use.code().arguments(maker).isEmpty());
        return Stream.of(
                        given,
                        arguments.get(0).stream().filter(any -> Jdk.iterates(call)),
                        arguments.get(0).stream().filter(any -> eachElement).map(Origin::element))
                .flatMap(each -> each);
    }

    /** Whether an instruction, or what it calls, may change anything. */
    private boolean acts(AbstractInsnNode instruction, Set<Code> seen) {
        int opcode = instruction.getOpcode();
        MethodInsnNode call = instruction instanceof MethodInsnNode made
                ? made
                : Code.body(instruction).map(Lint::asCall).orElse(null);
        return opcode == Opcodes.PUTFIELD
                || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE)
                || (call != null && (Jdk.changed(call).isPresent() || classes.isA(call.owner, Tick.class)))
                || reach.callees(instruction).stream()
                        .filter(seen::add)
                        .flatMap(code -> code.instructions().stream())
                        .anyMatch(inner -> acts(inner, seen));
    }

    private void order(Use use, Stream<Origin> iterated) {
        Set<Origin> history = reach.flow.history(iterated.collect(Collectors.toCollection(LinkedHashSet::new)));
        if (history.stream().anyMatch(this::isHashed) && history.stream().noneMatch(classes::isHarmless)) {
            String what = history.stream()
                    .filter(origin -> classes.suspect(origin).isPresent())
                    .map(field -> Fault.shorten(field.name()))
                    .findFirst()
                    .orElse("A set or map");
            add(
                    use,
                    Kind.HASH_ORDER,
                    what,
                    "is iterated in hash order. Use a list, or a linked, tree or enum set or map.");
        }
    }

    private boolean isHashed(Origin origin) {
        String type = origin.type().getInternalName();
        return origin.kind() == Origin.Kind.NEW
                && !classes.isA(type, LinkedHashMap.class)
                && !classes.isA(type, LinkedHashSet.class)
                && Stream.of(
                                "HashMap",
                                "HashSet",
                                "Hashtable",
                                "IdentityHashMap",
                                "WeakHashMap",
                                "concurrent/ConcurrentHashMap")
                        .anyMatch(hashed -> classes.isA(type, "java/util/" + hashed));
    }

    private void hashCodes(Use use, Set<Origin> values) {
        for (Origin value : reach.flow.history(values)) {
            unstableHash(value)
                    .ifPresent(sort -> add(
                            use,
                            Kind.HASH_CODE,
                            "The " + sort + " hashCode of "
                                    + Fault.shorten(value.type().getClassName().replace('.', '/')),
                            requireNonNull(ADVICE.get(Kind.HASH_CODE))));
        }
    }

    private Optional<String> unstableHash(Origin value) {
        String type = value.type().getInternalName();
        if (value.type().getSort() != Type.OBJECT) {
            return Optional.of("identity").filter(any -> value.type().getSort() == Type.ARRAY);
        } else if (classes.isA(type, Enum.class)) {
            return Optional.of("enum");
        }
        Optional<Code> own = classes.resolve(type, "hashCode", "()I");
        if (own.isPresent()) {
            // Its formula is unspecified, and takes in the components' own.
            return Optional.of("record")
                    .filter(any -> own.get().instructions().stream()
                            .anyMatch(made ->
                                    made instanceof InvokeDynamicInsnNode call && call.name.equals("hashCode")));
        }
        // What is merely declared as Object, or as an abstract type, may be anything.
        boolean exact = value.kind() == Origin.Kind.NEW || !value.type().equals(Origin.OBJECT);
        return classes.type(type)
                .filter(known -> exact && !Modifier.isAbstract(known.getModifiers()))
                .filter(known -> Stream.of(known.getMethods())
                        .anyMatch(method ->
                                method.getName().equals("hashCode") && method.getDeclaringClass() == Object.class))
                .map(any -> "identity");
    }

    private void add(Use use, Kind kind, String what, String advice) {
        faults.accept(new Fault(kind, use.code().result().name() + what, what + " " + advice, use.chain()));
    }
}
