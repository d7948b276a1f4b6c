package dev.evenstep.weaver;

import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.evenstep.graph.EffectivelyFinal;
import dev.evenstep.graph.WovenProgram;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Groups the static fields that a game uses by what they are for: constants, places where assets are kept, and scratch objects. */
final class StaticFields {
    /** Each static of this package that is not public, and starts as a new vector or the like, is a scratch object. */
    private static final String GDX_MATH = "com/badlogic/gdx/math/";

    private record Access(DeclaredMethod method, FieldInsnNode instruction) {
        boolean assigns() {
            return instruction.getOpcode() == PUTSTATIC;
        }
    }

    private final ClassHierarchy classes;
    private final CallGraph callGraph;
    private final Map<DeclaredField, List<Access>> accesses = new HashMap<>();
    private final List<DeclaredField> constants = new ArrayList<>();
    private final List<DeclaredField> assetHolders = new ArrayList<>();
    private final List<String> scratchClasses = new ArrayList<>();

    StaticFields(ClassHierarchy classes, CallGraph callGraph) {
        this.classes = classes;
        this.callGraph = callGraph;
    }

    /** Groups the fields, rewrites the uses of the scratch objects, and marks the fields that are {@link EffectivelyFinal}. */
    void classifyAndRewrite() {
        classes.inputNames()
                .filter(name -> classes.isGamesOwn(name) || name.startsWith(GDX_MATH))
                .map(classes::get)
                .forEach(owner -> owner.methods.forEach(method -> noteAccesses(new DeclaredMethod(owner, method))));
        callGraph.staticFields().stream()
                .filter(field -> classes.isComplete(field.owner().name) && !field.is(ACC_SYNTHETIC))
                .forEach(this::classify);
    }

    /** The fields whose objects never change, and that a state may refer to. */
    List<DeclaredField> constants() {
        return constants;
    }

    /** The game's own fields that may lead to a texture or the like. */
    List<DeclaredField> assetHolders() {
        return assetHolders;
    }

    /** The class of each object that {@link WovenProgram#scratchObject} gives. */
    List<String> scratchClasses() {
        return scratchClasses;
    }

    private void noteAccesses(DeclaredMethod method) {
        for (AbstractInsnNode instruction : method.node().instructions) {
            if (instruction instanceof FieldInsnNode access && access.getOpcode() <= PUTSTATIC) {
                classes.resolve(access)
                        .ifPresent(field -> accesses.computeIfAbsent(field, any -> new ArrayList<>())
                                .add(new Access(method, access)));
            }
        }
    }

    private Stream<Access> accesses(DeclaredField field) {
        return accesses.getOrDefault(field, List.of()).stream();
    }

    private void classify(DeclaredField field) {
        Optional<String> scratchClass = scratchClass(field);
        if (scratchClass.isPresent()) {
            giveEachThreadItsOwn(field, scratchClass.get());
            return;
        }
        boolean isOwn = classes.isGamesOwn(field.owner().name);
        boolean isAsset = classes.isOutside(field.type());
        boolean isEffectivelyFinal = isOwn
                && !field.is(ACC_FINAL)
                && accesses(field)
                        .filter(access -> access.assigns() && !access.method.isStaticInitializer())
                        .allMatch(access -> isAsset && !callGraph.reaches(access.method));
        if (isEffectivelyFinal) {
            field.node().visitAnnotation(Type.getDescriptor(EffectivelyFinal.class), true);
            classes.markChanged(field.owner());
        }
        if (!LambdaClasses.isReference(field.type()) || field.type().equals(Type.getType(String.class))) {
            return;
        }
        boolean isPublicEnum = field.is(ACC_ENUM) && (field.owner().access & ACC_PUBLIC) != 0;
        if ((field.is(ACC_FINAL) || isEffectivelyFinal)
                && !isAsset
                && (classes.isWeavable(field.owner().name) || isPublicEnum)) {
            constants.add(field);
        }
        if (isOwn) {
            assetHolders.add(field);
        }
    }

    /** Empty unless the field is only ever set to {@code new T()}, by its initializer, and nothing is kept in it from one use to the next. */
    private Optional<String> scratchClass(DeclaredField field) {
        List<Access> setUp = accesses(field)
                .filter(access -> access.assigns() || access.method.isStaticInitializer())
                .toList();
        if (setUp.size() != 1
                || !setUp.get(0).method.isStaticInitializer()
                || !(setUp.get(0).instruction.getPrevious() instanceof MethodInsnNode made)
                || !(made.name + made.desc).equals("<init>()V")
                || !ScratchUse.knows(made.owner)) {
            return Optional.empty();
        }
        List<DeclaredMethod> readers = accesses(field)
                .map(Access::method)
                .filter(method -> !method.isStaticInitializer() && callGraph.reaches(method))
                .distinct()
                .toList();
        boolean isScratch = field.owner().name.startsWith(GDX_MATH)
                ? !field.is(ACC_PUBLIC)
                : classes.isGamesOwn(field.owner().name)
                        && readers.stream()
                                .allMatch(method -> ScratchUse.overwritesFirst(method, readsIn(method, field)));
        return Optional.of(made.owner).filter(any -> isScratch && !readers.isEmpty());
    }

    private Set<AbstractInsnNode> readsIn(DeclaredMethod method, DeclaredField field) {
        return accesses(field)
                .filter(access -> access.method.equals(method))
                .map(Access::instruction)
                .collect(Collectors.toSet());
    }

    /** The renderer's uses are rewritten too, so that on one thread the program does just what it did. */
    private void giveEachThreadItsOwn(DeclaredField field, String scratchClass) {
        accesses(field).filter(access -> !access.assigns()).forEach(read -> {
            var code = new InsnList();
            code.add(ProgramClass.loadInstance());
            code.add(new LdcInsnNode(scratchClasses.size()));
            code.add(new MethodInsnNode(
                    INVOKEVIRTUAL, Type.getInternalName(WovenProgram.class), "scratchObject", "(I)Ljava/lang/Object;"));
            code.add(new TypeInsnNode(CHECKCAST, field.type().getInternalName()));
            read.method.node().instructions.insertBefore(read.instruction, code);
            read.method.node().instructions.remove(read.instruction);
            classes.markChanged(read.method.owner());
        });
        scratchClasses.add(scratchClass);
    }
}
