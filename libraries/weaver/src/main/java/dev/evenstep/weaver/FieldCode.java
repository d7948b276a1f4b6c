package dev.evenstep.weaver;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;

import dev.evenstep.graph.Checkpoint;
import dev.evenstep.graph.FieldVisitor;
import dev.evenstep.graph.Woven;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** Writes the three methods of {@link Woven} that go through one class's own fields. */
final class FieldCode {
    private static final Type CHECKPOINT = Type.getType(Checkpoint.class);
    private static final Type VISITOR = Type.getType(FieldVisitor.class);
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type STRING = Type.getType(String.class);
    private static final Type CONSTRUCTORS = Type.getObjectType(SubstituteClasses.PACKAGE + "SavedConstructors");
    private static final String CONSTRUCTOR = "Ljava/lang/reflect/Constructor;";
    private static final String TAKES_WOVEN = "(" + Type.getDescriptor(Woven.class) + ")V";

    private final ClassNode node;
    private final Type owner;
    private final List<FieldNode> fields;
    private final boolean callsSuper;

    // Those that a checkpoint stores.
    private final List<FieldNode> numbers;
    private final List<FieldNode> references;

    /** {@code callsSuper} is whether its superclass has these methods too. */
    FieldCode(ClassNode node, List<FieldNode> fields, boolean callsSuper, Predicate<FieldNode> canChange) {
        this.node = node;
        this.fields = fields;
        this.callsSuper = callsSuper;
        owner = Type.getObjectType(node.name);
        Map<Boolean, List<FieldNode>> changing =
                fields.stream().filter(canChange).collect(Collectors.partitioningBy(FieldCode::isReference));
        numbers = requireNonNull(changing.get(false));
        references = requireNonNull(changing.get(true));
    }

    static boolean holdsAConstructor(FieldNode field) {
        return field.desc.equals(CONSTRUCTOR);
    }

    private static boolean isReference(FieldNode field) {
        return LambdaClasses.isReference(Type.getType(field.desc));
    }

    private GeneratorAdapter begin(String name, Type argument, boolean withSuperCall) {
        String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, argument);
        GeneratorAdapter code = DeclaredMethod.addTo(node, 0, name, descriptor);
        if (withSuperCall) {
            code.loadThis();
            code.loadArg(0);
            code.visitMethodInsn(INVOKESPECIAL, node.superName, name, descriptor, false);
        }
        return code;
    }

    void addHandWrittenSaveAndRestore() {
        GeneratorAdapter code = begin("wovenSave", CHECKPOINT, false);
        passThis(code, "saveAsHandWritten");
        code.returnValue();
        begin("wovenRestore", CHECKPOINT, false).returnValue();
    }

    private static void passThis(GeneratorAdapter code, String method) {
        code.loadArg(0);
        code.loadThis();
        code.invokeVirtual(CHECKPOINT, new Method(method, TAKES_WOVEN));
    }

    /** {@code enqueue} writes the code that enqueues an object of a declared type. */
    void addSave(boolean extendsAContainer, BiConsumer<GeneratorAdapter, Type> enqueue) {
        GeneratorAdapter code = begin("wovenSave", CHECKPOINT, callsSuper);
        if (extendsAContainer) {
            passThis(code, "saveAsContainer");
        }
        forEachSlot(code, numbers, Type.LONG_TYPE, (field, slot) -> {
            slot.run();
            load(code, field);
            toBits(code, Type.getType(field.desc));
            code.arrayStore(Type.LONG_TYPE);
        });
        forEachSlot(code, references, OBJECT, (field, slot) -> {
            slot.run();
            load(code, field);
            code.arrayStore(OBJECT);
        });
        fields.stream().filter(FieldCode::isReference).forEach(field -> {
            load(code, field);
            enqueue.accept(code, Type.getType(field.desc));
        });
        code.returnValue();
    }

    void addRestore() {
        GeneratorAdapter code = begin("wovenRestore", CHECKPOINT, callsSuper);
        forEachSlot(code, numbers, Type.LONG_TYPE, (field, slot) -> {
            code.loadThis();
            slot.run();
            code.arrayLoad(Type.LONG_TYPE);
            fromBits(code, Type.getType(field.desc));
            store(code, field);
        });
        forEachSlot(code, references, OBJECT, (field, slot) -> {
            code.loadThis();
            slot.run();
            code.arrayLoad(OBJECT);
            code.checkCast(Type.getType(field.desc));
            store(code, field);
        });
        code.returnValue();
    }

    /** Takes a slot for each field from the checkpoint's array of that element. {@code each} gets what pushes the array and the index. */
    private static void forEachSlot(
            GeneratorAdapter code, List<FieldNode> fields, Type element, BiConsumer<FieldNode, Runnable> each) {
        if (fields.isEmpty()) {
            return;
        }
        Type arrayType = Type.getType("[" + element.getDescriptor());
        boolean ofNumbers = element.equals(Type.LONG_TYPE);
        int first = code.newLocal(Type.INT_TYPE);
        int array = code.newLocal(arrayType);
        code.loadArg(0);
        code.push(fields.size());
        code.invokeVirtual(CHECKPOINT, new Method(ofNumbers ? "nextNumbers" : "nextReferences", "(I)I"));
        code.storeLocal(first);
        code.loadArg(0);
        code.invokeVirtual(CHECKPOINT, new Method(ofNumbers ? "numbers" : "references", arrayType, new Type[0]));
        code.storeLocal(array);
        IntStream.range(0, fields.size())
                .forEach(index -> each.accept(fields.get(index), () -> {
                    code.loadLocal(array);
                    code.loadLocal(first);
                    code.push(index);
                    code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
                }));
    }

    private static void toBits(GeneratorAdapter code, Type type) {
        if (type.equals(Type.DOUBLE_TYPE)) {
            code.invokeStatic(Type.getType(Double.class), new Method("doubleToRawLongBits", "(D)J"));
        } else if (type.equals(Type.FLOAT_TYPE)) {
            code.invokeStatic(Type.getType(Float.class), new Method("floatToRawIntBits", "(F)I"));
        }
        code.cast(type.getSize() == 2 ? Type.LONG_TYPE : Type.INT_TYPE, Type.LONG_TYPE);
    }

    private static void fromBits(GeneratorAdapter code, Type type) {
        code.cast(Type.LONG_TYPE, type.getSize() == 2 ? Type.LONG_TYPE : Type.INT_TYPE);
        if (type.equals(Type.DOUBLE_TYPE)) {
            code.invokeStatic(Type.getType(Double.class), new Method("longBitsToDouble", "(J)D"));
        } else if (type.equals(Type.FLOAT_TYPE)) {
            code.invokeStatic(Type.getType(Float.class), new Method("intBitsToFloat", "(I)F"));
        }
    }

    void addVisit(Predicate<FieldNode> isAsset) {
        GeneratorAdapter code = begin("wovenVisit", VISITOR, callsSuper);
        for (FieldNode field : fields) {
            Type type = Type.getType(field.desc);
            code.loadThis();
            code.loadArg(0);
            code.push(StateMethods.isIdentityHash(field) ? FieldVisitor.IDENTITY_HASH : field.name);
            load(code, field);
            if (holdsAConstructor(field)) {
                code.invokeStatic(CONSTRUCTORS, new Method("classOf", "(" + CONSTRUCTOR + ")Ljava/lang/Object;"));
                visit(code, "reference", OBJECT);
                load(code, field);
                code.invokeStatic(
                        CONSTRUCTORS,
                        new Method("constructorOf", "(Ljava/lang/Object;" + CONSTRUCTOR + ")" + CONSTRUCTOR));
            } else if (isAsset.test(field)) {
                visit(code, "asset", OBJECT);
                code.checkCast(type);
            } else {
                visit(code, type);
            }
            store(code, field);
        }
        code.returnValue();
    }

    private static void visit(GeneratorAdapter code, Type type) {
        switch (type.getSort()) {
            case Type.BOOLEAN -> visit(code, "bool", type);
            case Type.LONG -> visit(code, "int64", type);
            case Type.FLOAT -> visit(code, "float32", type);
            case Type.DOUBLE -> visit(code, "float64", type);
            case Type.ARRAY, Type.OBJECT -> {
                visit(code, "reference", OBJECT);
                code.checkCast(type);
            }
            default -> {
                visit(code, "int32", Type.INT_TYPE);
                code.cast(Type.INT_TYPE, type);
            }
        }
    }

    private static void visit(GeneratorAdapter code, String method, Type type) {
        code.invokeInterface(VISITOR, new Method(method, type, new Type[] {STRING, type}));
    }

    private void load(GeneratorAdapter code, FieldNode field) {
        code.loadThis();
        code.getField(owner, field.name, Type.getType(field.desc));
    }

    private void store(GeneratorAdapter code, FieldNode field) {
        code.putField(owner, field.name, Type.getType(field.desc));
    }
}
