package dev.evenstep.testkit.determinism;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * A place that a value can come from.
 *
 * @param type as declared there
 * @param of for an element or a member, where its container comes from
 */
record ValueOrigin(
        Kind kind, String name, Type type, @Nullable ValueOrigin of) {
    static final Type OBJECT = Type.getType(Object.class);

    // Code that walks a linked structure would otherwise nest origins without end.
    private static final int MAX_NESTING = 3;

    enum Kind {
        FIELD,
        STATIC,
        PARAMETER,
        RESULT,
        NEW,
        CAST,
        /** What an array, collection or map holds. */
        ELEMENT,
        /** What any field of an object holds. */
        MEMBER
    }

    ValueOrigin(Kind kind, String name, Type type) {
        this(kind, name, type, null);
    }

    static ValueOrigin result(String owner, String name, String descriptor) {
        return new ValueOrigin(Kind.RESULT, owner + "." + name + descriptor, Type.getReturnType(descriptor));
    }

    ValueOrigin element() {
        Type held =
                type.getSort() == Type.ARRAY ? Type.getType(type.getDescriptor().substring(1)) : OBJECT;
        return depth() < MAX_NESTING ? new ValueOrigin(Kind.ELEMENT, "", held, this) : this;
    }

    ValueOrigin member() {
        return new ValueOrigin(Kind.MEMBER, "", OBJECT, outermost());
    }

    /** The container that is no element or member of another. */
    ValueOrigin outermost() {
        return of == null ? this : of.outermost();
    }

    /** Whether it is, or is inside, an unnamed field of some object. */
    boolean isMember() {
        return kind == Kind.MEMBER || (of != null && of.isMember());
    }

    private int depth() {
        return of == null ? 0 : of.depth() + 1;
    }
}
