package dev.evenstep.testkit;

/** Which way on a member's link. */
public enum Direction {
    /** From the member to the room. */
    UP,
    DOWN,
    BOTH;

    boolean includes(Direction way) {
        return this == BOTH || this == way;
    }
}
