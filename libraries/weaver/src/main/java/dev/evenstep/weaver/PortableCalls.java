package dev.evenstep.weaver;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.DREM;
import static org.objectweb.asm.Opcodes.DUP_X1;
import static org.objectweb.asm.Opcodes.FREM;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_5;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.SWAP;

import dev.evenstep.graph.StableHashes;
import dev.evenstep.graph.StepContext;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Replaces, in code that a game can run, whatever differs between machines or hides state inside the JDK. */
final class PortableCalls {
    /** Of a libGDX collection: whether a game has made it. See {@link StableHashes#hashCode(Object, boolean)}. */
    static final String MADE_IN_GAME = "wovenMadeInGame";

    private static final String CONTEXT = Type.getInternalName(StepContext.class);
    private static final String HASHES = Type.getInternalName(StableHashes.class);
    private static final String MATH = SubstituteClasses.PACKAGE + "PortableMath";
    private static final String COLLECTIONS = SubstituteClasses.PACKAGE + "OrderedCollections";

    private static final String HEAP = SubstituteClasses.PACKAGE + "BinaryHeap";
    private static final String OBJECT = "Ljava/lang/Object;";

    /** Each is a subclass of what it replaces, with the same constructors. */
    private static final Map<String, String> CLASSES = Map.of(
            "java/util/HashMap",
            "java/util/LinkedHashMap",
            "java/util/HashSet",
            "java/util/LinkedHashSet",
            "java/util/IdentityHashMap",
            SubstituteClasses.PACKAGE + "LinkedIdentityMap",
            "java/util/PriorityQueue",
            HEAP,
            "java/util/Random",
            SubstituteClasses.PACKAGE + "SavedRandom");

    /** A call goes to the substitute's method of the same name and arguments, if it has one. */
    private static final Map<String, String> METHOD_OWNERS = Map.of(
            "java/lang/Math",
            MATH,
            "java/lang/StrictMath",
            MATH,
            "java/lang/String",
            SubstituteClasses.PACKAGE + "PortableText",
            "java/util/Arrays",
            COLLECTIONS,
            "java/util/Collections",
            COLLECTIONS,
            "java/util/Set",
            COLLECTIONS,
            "java/util/Map",
            COLLECTIONS,
            "java/util/stream/Collectors",
            COLLECTIONS,
            "java/util/Comparator",
            SubstituteClasses.PACKAGE + "SavedComparators",
            "com/badlogic/gdx/Input",
            SubstituteClasses.PACKAGE + "StepKeyboard");

    private static final Map<String, String> HASH_METHODS = Map.of(
            "java/util/Objects.hashCode(" + OBJECT + ")I", "hashCodeOrZero",
            "java/util/Objects.hash([" + OBJECT + ")I", "hashAll",
            "java/util/Arrays.hashCode([" + OBJECT + ")I", "hashAll");

    private static final Pattern TRANSCENDENTAL = Pattern.compile(
            "java/lang/(Strict)?Math\\.(a?(sin|cos|tan)h?|atan2|exp|expm1|log|log10|log1p|pow|cbrt|hypot)");

    private final ClassHierarchy classes;
    private boolean hasMetIdentityHashCode;

    PortableCalls(ClassHierarchy classes) {
        this.classes = classes;
    }

    boolean hasMetIdentityHashCode() {
        return hasMetIdentityHashCode;
    }

    /** Returns whether it had one that is replaced. */
    boolean replaceSuperclass(ClassNode node) {
        String substitute = CLASSES.get(node.superName);
        if (substitute == null || SubstituteClasses.isRelocated(node.name)) {
            return false;
        }
        classes.changeSuperclass(node, substitute);
        node.methods.stream()
                .filter(method -> method.name.equals("<init>"))
                .forEach(method -> method.instructions.forEach(each -> replaceClass(node, each)));
        return true;
    }

    void rewrite(DeclaredMethod method) {
        if (SubstituteClasses.isRelocated(method.owner().name)) {
            return;
        }
        if (replaceNegations(method.node().instructions)) {
            classes.markChanged(method.owner());
        }
        if (method.isStaticInitializer()) {
            runOutsideAnyGame(method);
        }
        InsnList instructions = method.node().instructions;
        for (AbstractInsnNode instruction : instructions.toArray()) {
            replaceClass(method.owner(), instruction);
            InsnList replacement = replacement(method, instruction);
            if (replacement.size() > 0) {
                instructions.insertBefore(instruction, replacement);
                instructions.remove(instruction);
                classes.markChanged(method.owner());
            }
        }
    }

    /** Which step first uses a class differs between processes. Its initializer must not draw that step's random numbers. */
    private void runOutsideAnyGame(DeclaredMethod initializer) {
        ClassNode owner = initializer.owner();
        int visibility = (owner.access & Opcodes.ACC_INTERFACE) == 0 ? ACC_PRIVATE : Opcodes.ACC_PUBLIC;
        // A local variable would have to be in each of the method's frames.
        var outer = new FieldNode(
                visibility | ACC_STATIC | Opcodes.ACC_FINAL | ACC_SYNTHETIC, "wovenOuterContext", "J", null, null);
        owner.fields.add(outer);
        InsnList instructions = initializer.node().instructions;
        for (AbstractInsnNode instruction : instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.RETURN) {
                instructions.insertBefore(
                        instruction, new FieldInsnNode(Opcodes.GETSTATIC, owner.name, outer.name, outer.desc));
                instructions.insertBefore(instruction, staticCall(CONTEXT, "leave", "(J)V"));
            }
        }
        instructions.insert(new FieldInsnNode(Opcodes.PUTSTATIC, owner.name, outer.name, outer.desc));
        instructions.insert(staticCall(CONTEXT, "enterNoGame", "()J"));
        classes.markChanged(owner);
    }

    private void replaceClass(ClassNode owner, AbstractInsnNode instruction) {
        if (instruction instanceof TypeInsnNode made && made.getOpcode() == NEW && isReplacedIn(owner, made.desc)) {
            made.desc = CLASSES.get(made.desc);
        } else if (instruction instanceof MethodInsnNode call
                && call.name.equals("<init>")
                && isReplacedIn(owner, call.owner)) {
            call.owner = CLASSES.get(call.owner);
            classes.markChanged(owner);
        }
    }

    /** A class that still extends the original must go on calling its constructors. */
    private static boolean isReplacedIn(ClassNode owner, String type) {
        return CLASSES.containsKey(type) && !type.equals(owner.superName);
    }

    /** Empty if the instruction stays. */
    private InsnList replacement(DeclaredMethod method, AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return call.name.matches("hashCode|hash|identityHashCode|clone")
                    ? identityCall(method, call)
                    : libraryCall(call);
        } else if (instruction instanceof InvokeDynamicInsnNode site && site.name.equals("hashCode")) {
            return recordHash(method.owner(), site);
        } else if (instruction instanceof FieldInsnNode read
                && read.getOpcode() == Opcodes.GETSTATIC
                && (read.owner + "." + read.name).equals("com/badlogic/gdx/math/MathUtils.random")) {
            InsnList code = staticCall(
                    SubstituteClasses.PACKAGE + "UnseededRandom", "orElse", "(" + read.desc + ")" + read.desc);
            code.insert(read.clone(Map.of()));
            return code;
        }
        // WebAssembly stops at a division by zero, and has no remainder of floats.
        boolean mayDivideByZero = !isNonZeroConstant(instruction.getPrevious());
        return switch (instruction.getOpcode()) {
            case IDIV -> mayDivideByZero ? staticCall(MATH, "divide", "(II)I") : new InsnList();
            case IREM -> mayDivideByZero ? staticCall(MATH, "remainder", "(II)I") : new InsnList();
            case LDIV -> mayDivideByZero ? staticCall(MATH, "divide", "(JJ)J") : new InsnList();
            case LREM -> mayDivideByZero ? staticCall(MATH, "remainder", "(JJ)J") : new InsnList();

            case FREM -> staticCall(MATH, "remainder", "(FF)F");
            case DREM -> staticCall(MATH, "remainder", "(DD)D");
            default -> new InsnList();
        };
    }

    /** TeaVM negates by subtracting from zero, which never gives -0. Returns whether there were any. */
    static boolean replaceNegations(InsnList instructions) {
        int before = instructions.size();
        for (AbstractInsnNode instruction : instructions.toArray()) {
            boolean isFloat = instruction.getOpcode() == Opcodes.FNEG;
            if (isFloat || instruction.getOpcode() == Opcodes.DNEG) {
                instructions.insertBefore(instruction, isFloat ? new LdcInsnNode(-1f) : new LdcInsnNode(-1d));
                instructions.set(instruction, new InsnNode(isFloat ? Opcodes.FMUL : Opcodes.DMUL));
            }
        }
        return instructions.size() > before;
    }

    private static boolean isNonZeroConstant(@Nullable AbstractInsnNode instruction) {
        if (instruction instanceof LdcInsnNode constant) {
            return constant.cst instanceof Number number && number.longValue() > 0;
        } else if (instruction instanceof IntInsnNode constant) {
            return constant.operand > 0;
        }
        return instruction != null && instruction.getOpcode() >= ICONST_1 && instruction.getOpcode() <= ICONST_5;
    }

    private InsnList libraryCall(MethodInsnNode call) {
        if (call.name.equals("spliterator")
                && call.getOpcode() != INVOKESPECIAL
                && call.owner.matches("java/(lang/Iterable|util/(Collection|\\w*Queue))")) {
            return staticCall(HEAP, call.name, "(Ljava/lang/Iterable;)Ljava/util/Spliterator;");
        }
        String substitute = METHOD_OWNERS.get(call.owner);
        if (substitute == null || call.getOpcode() == INVOKESPECIAL) {
            return new InsnList();
        } else if (TRANSCENDENTAL.matcher(call.owner + "." + call.name).matches()
                && classes.declared(MATH, call.name, call.desc).isEmpty()) {
            return staticCall(classes.get(SubstituteClasses.FAST_MATH).name, call.name, call.desc);
        } else if (call.name.equals("of")) {
            return literal(call);
        }
        String descriptor =
                call.getOpcode() == INVOKESTATIC ? call.desc : "(L" + call.owner + ";" + call.desc.substring(1);
        return classes.declared(substitute, call.name, descriptor).isPresent()
                ? staticCall(substitute, call.name, descriptor)
                : new InsnList();
    }

    /** {@code Set.of} and {@code Map.of} have a form for each count, so their arguments are first packed into one array. */
    private static InsnList literal(MethodInsnNode call) {
        var code = new InsnList();
        if (!call.desc.startsWith("([")) {
            int count = Type.getArgumentCount(call.desc);
            code.add(new IntInsnNode(BIPUSH, count));
            code.add(new TypeInsnNode(ANEWARRAY, "java/lang/Object"));
            for (int index = count - 1; index >= 0; index--) {
                // From "element, array" to "array, array, index, element".
                code.add(new InsnNode(DUP_X1));
                code.add(new InsnNode(SWAP));
                code.add(new IntInsnNode(BIPUSH, index));
                code.add(new InsnNode(SWAP));
                code.add(new InsnNode(AASTORE));
            }
        }
        code.add(staticCall(
                COLLECTIONS, call.owner.endsWith("Set") ? "setOf" : "mapOf", "([" + OBJECT + ")L" + call.owner + ";"));
        return code;
    }

    private InsnList identityCall(DeclaredMethod method, MethodInsnNode call) {
        String signature = call.name + call.desc;
        String staticSubstitute = HASH_METHODS.get(call.owner + "." + signature);
        boolean isSuperCall = call.getOpcode() == INVOKESPECIAL;
        boolean callsObjectsOwn = classes.resolve(call.owner, call.name, call.desc).stream()
                .allMatch(target -> target.owner().superName == null);
        if (staticSubstitute != null) {
            return staticCall(HASHES, staticSubstitute, call.desc);
        } else if (signature.equals("clone()" + OBJECT) && callsObjectsOwn && !call.owner.startsWith("[")) {
            var code = new InsnList();
            code.add(call.clone(Map.of()));
            code.add(staticCall(HASHES, "cloned", "(" + OBJECT + ")" + OBJECT));
            return code;
        } else if ((call.owner.equals("java/lang/System") && call.name.equals("identityHashCode"))
                || (signature.equals("hashCode()I") && isSuperCall && callsObjectsOwn)) {
            hasMetIdentityHashCode = true;
            return hashCall(method, "identityHashCode");
        }
        boolean isVirtual = call.getOpcode() == INVOKEVIRTUAL || call.getOpcode() == INVOKEINTERFACE;
        return signature.equals("hashCode()I") && isVirtual && !call.owner.equals("java/lang/String")
                ? hashCall(method, "hashCode")
                : new InsnList();
    }

    private InsnList hashCall(DeclaredMethod method, String name) {
        ClassNode owner = method.owner();
        if (!owner.name.startsWith("com/badlogic/gdx/utils/")
                || !method.node().name.equals("place")) {
            return staticCall(HASHES, name, "(" + OBJECT + ")I");
        } else if (owner.fields.stream().noneMatch(field -> field.name.equals(MADE_IN_GAME))) {
            addMadeInGame(owner);
        }
        var code = new InsnList();
        code.add(new VarInsnNode(ALOAD, 0));
        code.add(new FieldInsnNode(GETFIELD, owner.name, MADE_IN_GAME, "Z"));
        code.add(staticCall(HASHES, name, "(" + OBJECT + "Z)I"));
        return code;
    }

    private static void addMadeInGame(ClassNode owner) {
        owner.fields.add(new FieldNode(ACC_PRIVATE | ACC_TRANSIENT | ACC_SYNTHETIC, MADE_IN_GAME, "Z", null, null));
        owner.methods.stream().filter(method -> method.name.equals("<init>")).forEach(constructor -> {
            var code = new InsnList();
            code.add(new VarInsnNode(ALOAD, 0));
            code.add(staticCall(CONTEXT, "isInGame", "()Z"));
            code.add(new FieldInsnNode(PUTFIELD, owner.name, MADE_IN_GAME, "Z"));
            constructor.instructions.insert(code);
        });
    }

    /** The JDK's formula, on stable hashes. */
    private static InsnList recordHash(ClassNode record, InvokeDynamicInsnNode site) {
        GeneratorAdapter code = DeclaredMethod.addTo(record, ACC_STATIC, "wovenHashOfComponents", site.desc);
        code.push(0);
        for (Object argument : site.bsmArgs) {
            if (argument instanceof Handle component) {
                Type type = Type.getType(component.getDesc());
                code.push(31);
                code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
                code.loadArg(0);
                code.getField(Type.getObjectType(record.name), component.getName(), type);
                code.valueOf(type);
                code.visitMethodInsn(INVOKESTATIC, HASHES, "hashCodeOrZero", "(" + OBJECT + ")I", false);
                code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
            }
        }
        code.returnValue();
        return staticCall(record.name, "wovenHashOfComponents", site.desc);
    }

    static InsnList staticCall(String owner, String name, String descriptor) {
        var code = new InsnList();
        code.add(new MethodInsnNode(INVOKESTATIC, owner, name, descriptor));
        return code;
    }
}
