package dev.evenstep;

/** How a note travels. */
public enum Delivery {
    /** Once and in order, even across a reconnection. A member may send 20 at once, and then 5 a second. */
    RELIABLE,
    /** At once, and perhaps not at all or out of order. A member may send 60 a second. */
    UNRELIABLE
}
