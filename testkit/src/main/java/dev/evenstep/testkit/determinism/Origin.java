package dev.evenstep.testkit.determinism;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/**
 * A place that a value can come from.
 *
 * @param type as declared there
 * @param of for an element or a member, where its container comes from
 */
record Origin(Kind kind, String name, Type type, @Nullable Origin of) {
    static final Type OBJECT = Type.getType(Object.class);

    // Code that walks a linked structure would otherwise nest origins without end.
    private static final int MOST_NESTING = 3;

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

    Origin(Kind kind, String name, Type type) {
        this(kind, name, type, null);
    }

    static Origin result(String owner, String name, String descriptor) {
        return new Origin(Kind.RESULT, owner + "." + name + descriptor, Type.getReturnType(descriptor));
    }

    Origin element() {
        Type held =
                type.getSort() == Type.ARRAY ? Type.getType(type.getDescriptor().substring(1)) : OBJECT;
        return depth() < MOST_NESTING ? new Origin(Kind.ELEMENT, "", held, this) : this;
    }

    Origin member() {
        return new Origin(Kind.MEMBER, "", OBJECT, outermost());
    }

    /** The container that is no element or member of another. */
    Origin outermost() {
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
