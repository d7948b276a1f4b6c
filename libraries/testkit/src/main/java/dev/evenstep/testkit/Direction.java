package dev.evenstep.testkit;

/** Which way on a member's link. */
public enum Direction {
    /** From the member to the room. */
    UP,
    /** From the room to a member. */
    DOWN,
    /** Up and down. */
    BOTH;

    boolean includes(Direction way) {
        return this == BOTH || this == way;
    }
}
