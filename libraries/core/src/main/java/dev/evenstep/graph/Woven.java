package dev.evenstep.graph;

import org.jspecify.annotations.Nullable;

/** What the weaver adds to each class of the state. The methods on fields call the superclass's first. */
public interface Woven {
    /** Stores each field that can change, and enqueues the objects that it refers to. */
    void wovenSave(Checkpoint checkpoint);

    /** Takes back what {@link #wovenSave} stored, in the same order. */
    void wovenRestore(Checkpoint checkpoint);

    /** Shows every field by name, the final ones too, and assigns what the visitor returns. */
    void wovenVisit(FieldVisitor visitor);

    /** Enqueues itself, unless its {@link #wovenMark} shows that this checkpoint has it already. */
    void wovenEnqueue(Checkpoint checkpoint);

    /** The number of the latest checkpoint that has saved it, or {@link Checkpoint#NEVER_SAVED}. */
    int wovenMark();

    void wovenMark(int mark);

    /** What stands in for its identity hash; 0 until a step has needed one. See {@link StableHashes}. The weaver spares a class the field where it can. */
    default int wovenHash() {
        return 0;
    }

    default void wovenHash(int hash) {}

    /** Another object of its class for a load to fill, as {@link WovenProgram#blank} makes it. A class that a load cannot make has none. */
    default @Nullable Woven wovenNew() {
        return null;
    }

    /** Its class's own {@code hashCode}, or else a stable one from {@link StableHashes}. */
    int wovenHashCode();
}
