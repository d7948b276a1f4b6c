package dev.evenstep;

/** What the room does when a seat's input is late. */
public enum Late {
    /** Everyone waits for it. No input is ever moved. */
    WAIT,
    /** The room confirms the prediction at a deadline, and the late input applies from the next open tick. */
    FILL
}
