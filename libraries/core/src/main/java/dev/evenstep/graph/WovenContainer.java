package dev.evenstep.graph;

import org.jspecify.annotations.Nullable;

/** What the weaver adds to a subclass of one of the JDK's collections: the superclass's own methods, so that a load runs no override. */
public interface WovenContainer extends Woven {
    void wovenClear();

    /** A map takes both, and any other collection only the first. */
    void wovenAdd(@Nullable Object elementOrKey, @Nullable Object value);
}
