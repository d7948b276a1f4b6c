package dev.evenstep.weaver;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_TRANSIENT;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;

import dev.evenstep.Entity;
import dev.evenstep.Sent;
import dev.evenstep.SentFields;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;

/** Writes an {@link Entity}'s {@code sent} from the marks on its fields, and its position and radius from the fields that have those names. */
final class EntityCode {
    static final String ENTITY = Type.getInternalName(Entity.class);

    private static final Type FIELDS = Type.getType(SentFields.class);
    private static final Type AUDIENCE = Type.getType(Sent.Audience.class);
    private static final Method SENT = new Method("sent", Type.VOID_TYPE, new Type[] {FIELDS});
    private static final List<String> COMPONENTS = List.of("x", "y", "z", "w");

    private final ClassHierarchy classes;
    private final ClassNode node;
    private final Type owner;

    private EntityCode(ClassHierarchy classes, ClassNode node) {
        this.classes = classes;
        this.node = node;
        owner = Type.getObjectType(node.name);
    }

    static void addToAll(ClassHierarchy classes, Set<String> stateClasses) {
        for (String name : stateClasses) {
            List<MarkedField> fields = MarkedField.of(classes.get(name));
            if (classes.isA(name, ENTITY)) {
                new EntityCode(classes, classes.get(name)).add(fields);
            } else if (!fields.isEmpty()) {
                throw fields.get(0).mistake("is @Sent, but its class does not extend dev.evenstep.Entity");
            }
        }
    }

    /** The fields x, y and perhaps z and w of a vector or a quaternion. Any other type has none. */
    private static List<DeclaredField> components(ClassHierarchy classes, Type type) {
        if (type.getSort() != Type.OBJECT || classes.isA(type.getInternalName(), ENTITY)) {
            return List.of();
        }
        List<DeclaredField> found = COMPONENTS.stream()
                .map(name -> classes.resolve(new FieldInsnNode(GETFIELD, type.getInternalName(), name, "")))
                .takeWhile(field -> field.filter(
                                each -> isReal(each.type()) && !each.is(ACC_PRIVATE | ACC_FINAL | ACC_STATIC))
                        .isPresent())
                .map(Optional::orElseThrow)
                .toList();
        return found.size() < 2 ? List.of() : found;
    }

    private static boolean isReal(Type type) {
        return type.equals(Type.FLOAT_TYPE) || type.equals(Type.DOUBLE_TYPE);
    }

    private void add(List<MarkedField> fields) {
        if ((node.access & ACC_ABSTRACT) == 0
                && classes.declared(node.name, "<init>", "()V").isEmpty()) {
            throw new WeavingException(
                    node.name.replace('/', '.')
                            + " needs a constructor without arguments, by which a member makes its copy. If it is an inner class, make it static.");
        }
        if (classes.declared(node.name, SENT.getName(), SENT.getDescriptor()).isEmpty()) {
            addSent(fields);
        } else if (!fields.isEmpty()) {
            throw fields.get(0).mistake("is @Sent, but its class has a sent() of its own");
        }
        Stream.of("x", "y", "z", "radius").filter(name -> !hasOwn(name)).forEach(this::addAccessor);
    }

    private boolean hasOwn(String accessor) {
        return classes.superclasses(node.name).stream()
                .takeWhile(classes::isWeavable)
                .anyMatch(name -> classes.declared(name, accessor, "()D").isPresent());
    }

    private void addAccessor(String name) {
        for (FieldNode field : node.fields) {
            Type type = Type.getType(field.desc);
            Optional<DeclaredField> component = components(classes, type).stream()
                    .filter(each -> each.node().name.equals(name) && field.name.matches("pos|position|location"))
                    .findFirst();
            boolean isNumber = field.name.equals(name) && type.getSort() >= Type.BYTE && type.getSort() <= Type.DOUBLE;
            if ((isNumber || component.isPresent()) && (field.access & ACC_STATIC) == 0) {
                GeneratorAdapter code = DeclaredMethod.addTo(node, 0, name, "()D");
                code.loadThis();
                code.getField(owner, field.name, type);
                component.ifPresent(each -> code.getField(type, name, each.type()));
                code.cast(component.map(DeclaredField::type).orElse(type), Type.DOUBLE_TYPE);
                code.returnValue();
                return;
            }
        }
    }

    private void addSent(List<MarkedField> fields) {
        GeneratorAdapter code = DeclaredMethod.addTo(node, 0, SENT.getName(), SENT.getDescriptor());
        if (!node.superName.equals(ENTITY)) {
            code.loadThis();
            code.loadArg(0);
            code.visitMethodInsn(INVOKESPECIAL, node.superName, SENT.getName(), SENT.getDescriptor(), false);
        }
        for (MarkedField field : fields) {
            List<DeclaredField> components = components(classes, field.field().type());
            if (field.field().is(ACC_STATIC | ACC_TRANSIENT)) {
                throw field.mistake("is @Sent, so it can be neither static nor transient");
            } else if (field.smooth() != null && !(field.precision() > 0)) {
                throw field.mistake("is @Smooth, so it needs a precision, as in @Sent(precision = 0.01)");
            } else if (components.size() == COMPONENTS.size() && field.smooth() != null) {
                visitRotation(code, field, components);
            } else if (components.isEmpty()) {
                visit(code, field, field.name(), field.field(), code::loadThis);
            } else {
                components.forEach(each ->
                        visit(code, field, field.name() + "." + each.node().name, each, () -> loadVector(code, field)));
            }
        }
        code.returnValue();
    }

    private void loadVector(GeneratorAdapter code, MarkedField field) {
        code.loadThis();
        code.getField(owner, field.name(), field.field().type());
    }

    /** Pushes the visitor and the name. */
    private static void beginCall(GeneratorAdapter code, MarkedField field, String name) {
        code.loadArg(0);
        if (!field.audience().equals(Sent.Audience.EVERYONE.name())) {
            code.getStatic(AUDIENCE, field.audience(), AUDIENCE);
            code.invokeInterface(FIELDS, new Method("to", FIELDS, new Type[] {AUDIENCE}));
        }
        code.push(name);
    }

    /** Writes {@code holder.target = f.method(name, holder.target, ...)}. */
    private void visit(
            GeneratorAdapter code, MarkedField field, String name, DeclaredField target, Runnable loadHolder) {
        Type type = target.type();
        Type holder = Type.getObjectType(target.owner().name);
        loadHolder.run();
        beginCall(code, field, name);
        loadHolder.run();
        code.getField(holder, target.node().name, type);
        if (isReal(type)) {
            callForReal(code, field, type);
        } else if (field.smooth() != null) {
            throw field.mistake("is @Smooth, which only a float, a double, a vector or a quaternion can be");
        } else if (LambdaClasses.isReference(type)) {
            callForReference(code, field, type);
        } else if (type.equals(Type.BOOLEAN_TYPE) || type.equals(Type.LONG_TYPE)) {
            call(code, type.equals(Type.LONG_TYPE) ? "long int64(String, long)" : "boolean bool(String, boolean)");
        } else {
            call(code, "int int32(String, int)");
            code.cast(Type.INT_TYPE, type);
        }
        code.putField(holder, target.node().name, type);
    }

    private static void callForReal(GeneratorAdapter code, MarkedField field, Type type) {
        code.cast(type, Type.DOUBLE_TYPE);
        code.push(field.precision());
        if (field.smooth() == null) {
            call(code, "double real(String, double, double)");
        } else {
            code.push(field.fullTurn() > 0 ? field.fullTurn() : field.fastest());
            call(code, "double " + (field.fullTurn() > 0 ? "angle" : "smooth") + "(String, double, double, double)");
        }
        code.cast(Type.DOUBLE_TYPE, type);
    }

    private void callForReference(GeneratorAdapter code, MarkedField field, Type type) {
        code.push(type);
        if (type.getSort() == Type.OBJECT && classes.isA(type.getInternalName(), "java/lang/Enum")) {
            call(code, "Enum choice(String, Enum, Class)");
        } else if (type.getSort() == Type.OBJECT && classes.isA(type.getInternalName(), ENTITY)) {
            call(code, "dev.evenstep.Entity entity(String, dev.evenstep.Entity, Class)");
        } else {
            throw field.mistake("is a " + type.getClassName()
                    + ". A @Sent field must be a primitive, an enum, an entity, a vector or a quaternion");
        }
        code.checkCast(type);
    }

    private void visitRotation(GeneratorAdapter code, MarkedField field, List<DeclaredField> components) {
        Type quaternion = field.field().type();
        beginCall(code, field, field.name());
        for (DeclaredField component : components) {
            loadVector(code, field);
            code.getField(quaternion, component.node().name, component.type());
            code.cast(component.type(), Type.DOUBLE_TYPE);
        }
        code.push(field.precision());
        call(code, "double[] rotation(String, double, double, double, double, double)");
        int result = code.newLocal(Type.getType(double[].class));
        code.storeLocal(result);
        for (int i = 0; i < components.size(); i++) {
            loadVector(code, field);
            code.loadLocal(result);
            code.push(i);
            code.arrayLoad(Type.DOUBLE_TYPE);
            code.cast(Type.DOUBLE_TYPE, components.get(i).type());
            code.putField(
                    quaternion, components.get(i).node().name, components.get(i).type());
        }
    }

    private static void call(GeneratorAdapter code, String method) {
        code.invokeInterface(FIELDS, Method.getMethod(method));
    }
}
