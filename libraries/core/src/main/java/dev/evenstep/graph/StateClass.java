package dev.evenstep.graph;

import org.jspecify.annotations.Nullable;

/**
 * How the objects of one class are saved.
 *
 * @param number by which a snapshot names it, or the elements of an array; {@link #NO_NUMBER} if it cannot
 * @param container for a class of the JDK's that holds other objects, or a woven subclass of one
 */
record StateClass(Kind kind, int number, @Nullable JdkContainer container) {
    static final int NO_NUMBER = -1;

    enum Kind {
        /** Immutable and without identity, as a string is. See {@link ValueCodec}. */
        VALUE,
        ARRAY,
        WOVEN,
        CONTAINER,
        /** See {@link HandWrittenObjects}. */
        HAND_WRITTEN,
        /** No part of the state, as a texture is. A hash counts it as null. See {@link AssetNames}. */
        OUTSIDE,
        /** It does not change, but cannot be made again. So it must be an initial object. */
        OPAQUE,
        /** It may change in ways that cannot be saved. */
        UNSUPPORTED
    }
}
