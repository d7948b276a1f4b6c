package dev.evenstep;

/** How a note travels. */
public enum Delivery {
    /** Once and in order, even across a reconnection. 20 leave at once, and the rest wait their turn at about 5 a second. */
    RELIABLE,
    /** At once, and perhaps not at all or out of order. Any beyond 60 a second are dropped. */
    UNRELIABLE
}
