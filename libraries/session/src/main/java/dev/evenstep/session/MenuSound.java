package dev.evenstep.session;

/** When the menus and the countdown make a sound. */
public enum MenuSound {
    /** The focus has moved, or a value has changed. */
    MOVE,
    /** A button was pressed. */
    CONFIRM,
    /** Esc was pressed. */
    BACK,
    /** A second of the countdown begins. */
    COUNT,
    /** The countdown is over. */
    GO
}
